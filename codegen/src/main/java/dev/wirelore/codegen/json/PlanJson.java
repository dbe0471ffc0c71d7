package dev.wirelore.codegen.json;

import static dev.wirelore.codegen.json.Nodes.ifTrue;
import static dev.wirelore.codegen.json.Nodes.object;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.wirelore.core.Codec;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.bundle.Resources;
import dev.wirelore.core.internal.check.CodecInternals;
import dev.wirelore.core.internal.check.Declared;
import dev.wirelore.core.internal.frame.Ports;
import dev.wirelore.core.internal.plan.ConnectionPlan;
import dev.wirelore.core.internal.plan.Term;
import dev.wirelore.core.layout.Layout;
import java.io.IOException;
import java.util.List;
import java.util.TreeSet;

/** The plan of one patch: its frames, variables and messages. */
public final class PlanJson {
  /** Later releases may add keys. A change that an older reader would misread needs a new version. */
  public static final String SCHEMA_FILE = "plan-1.schema.json";

  private static final int VERSION = 1;

  private final Codec codec;
  private final TypeJson types = new TypeJson();

  private PlanJson(Codec codec) {
    this.codec = codec;
  }

  public static String schema() {
    return Resources.text(PlanJson.class.getResourceAsStream(SCHEMA_FILE));
  }

  /** {@code comment} goes first. */
  public static String text(Codec codec, String comment) throws IOException {
    return JSON.std
            .with(JSON.Feature.PRETTY_PRINT_OUTPUT)
            .asString(new PlanJson(codec).plan(comment))
            .replace("\r\n", "\n")
        + "\n";
  }

  private Object plan(String comment) {
    Ports ports = CodecInternals.get().ports(codec);
    List<?> variables = CodecInternals.get().connection(codec, Sender.SERVER).variables().stream()
        .map(each -> object(
            "name",
            each.name(),
            "type",
            types.number(each.type(), false),
            "initial",
            Nodes.number(each.initial())))
        .toList();
    Object client = side(Sender.CLIENT);
    Object server = side(Sender.SERVER);
    return object(
        "$comment",
        comment,
        "$schema",
        SCHEMA_FILE,
        "version",
        VERSION,
        "protocol",
        codec.protocol().name(),
        "patch",
        codec.patch().name(),
        "tcp",
        new TreeSet<>(ports.tcp()),
        "udp",
        new TreeSet<>(ports.udp()),
        "variables",
        variables,
        "client",
        client,
        "server",
        server,
        "structs",
        types.structs(),
        "enums",
        types.enums());
  }

  private Object side(Sender sender) {
    ConnectionPlan connection = CodecInternals.get().connection(codec, sender);
    List<?> frames = connection.frames().stream()
        .map(frame -> {
          Term when = frame.when();
          return object(
              "when",
              when == null ? null : TermJson.of(when),
              "struct",
              types.struct(frame.plan()));
        })
        .toList();
    return object(
        "frames",
        frames,
        "messages",
        codec.layouts(sender).stream().map(this::message).toList());
  }

  private Object message(Layout layout) {
    Declared declared = CodecInternals.get().declared(codec, layout);
    Declared.When when = declared.when();
    return object(
        "name", layout.name(),
        "id", layout.id() == Packet.NO_ID ? null : layout.id(),
        "variant", layout.variant(),
        "aliases", layout.aliases().isEmpty() ? null : layout.aliases(),
        "dialects", declared.dialects().isEmpty() ? null : declared.dialects(),
        "borrowed", ifTrue(layout.known() && !declared.confirmed()),
        "when", when == null ? null : TermJson.of(when.condition()),
        "struct", layout.known() ? types.struct(declared.plan()) : null);
  }
}
