package dev.wirelore.conformance;

import dev.wirelore.conformance.RandomBodies.Items;
import dev.wirelore.conformance.RandomTypes.Kind;
import dev.wirelore.core.Codec;
import dev.wirelore.core.Definitions;
import dev.wirelore.core.Game;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Protocol;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Sender;
import dev.wirelore.core.WireSource;
import dev.wirelore.core.internal.check.CodecInternals;
import dev.wirelore.core.internal.check.Declared;
import dev.wirelore.core.internal.frame.Framed;
import dev.wirelore.core.internal.frame.Frames;
import dev.wirelore.core.internal.frame.ProtocolFrames;
import dev.wirelore.core.layout.Layout;
import dev.wirelore.core.spi.Framing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes up a {@code .wire} file from a seed, and samples of each of its messages. */
final class RandomProtocol {
  private static final int FIRST_ID = 30_000;
  private static final int SAMPLES = 6;

  /** Where an id has several layouts, each has its place in its title. */
  private static final Pattern FORM = Pattern.compile("v(\\d)");

  private final Random random;
  private final Setting setting;
  private final List<Message> messages = new ArrayList<>();

  /** {@code forms} gives the items of each sender's layouts, in order. */
  private record Message(int id, String source, Function<Sender, List<Items>> forms) {}

  RandomProtocol(long seed, Setting setting, int messageCount) {
    this.random = new Random(seed);
    this.setting = setting;
    IntStream.range(FIRST_ID, FIRST_ID + messageCount).forEach(id -> messages.add(message(id)));
  }

  String text() {
    return setting.head()
        + messages.stream().map(Message::source).collect(Collectors.joining("\n"));
  }

  private Message message(int id) {
    var bodies = new RandomBodies(random, setting, id);
    String head = "message M" + id + " = " + id + " from ";
    return switch (id % 12) {
      case 0 -> twins(id, head, bodies);
      case 1 -> variants(id, head, bodies);
      case 2 ->
        plain(
            id,
            head + "both may end early",
            id / 12 % 4 == 3 ? closed(bodies) : fixed(bodies),
            bodies);
      case 3 ->
        plain(
            id,
            head + "server",
            bodies
                .field(bodies.types.sized(32))
                .and(Items.plain("@" + (setting.origin() + 6)))
                .and(bodies.body(List.of(), 1, true)),
            bodies);
      case 4 -> setting.framed() ? conditional(id, bodies) : twins(id, head, bodies);
      case 5, 6 -> plain(id, head + "both", bodies.body(surroundings(), 0, true), bodies);
      default ->
        plain(
            id,
            head + bodies.types.oneOf("client", "server"),
            bodies.body(List.of(), 0, true),
            bodies);
    };
  }

  private static Message plain(int id, String head, Items items, RandomBodies bodies) {
    return new Message(
        id, bodies.declarations + head + " " + items.braced(), sender -> List.of(items));
  }

  /** Short fields with closing bytes, so that a body is often cut between two. */
  private static Items closed(RandomBodies bodies) {
    Kind nonZero = new Kind("u8", drawing -> 1L + drawing.random.nextInt(255));
    return bodies
        .field(nonZero)
        .and(bodies.field(nonZero.array("until 0", drawing -> drawing.random.nextInt(2))))
        .and(bodies.field(RandomTypes.letters("until 0", drawing -> drawing.random.nextInt(2))))
        .and(bodies.field(
            bodies.struct(bodies.field(RandomTypes.letters("until 0", drawing -> 1)))));
  }

  private static Items fixed(RandomBodies bodies) {
    RandomTypes types = bodies.types;
    return bodies
        .field(types.number())
        .and(types.oneOf(bodies.bits(""), Items.plain("pad 2")))
        .and(bodies.field(types.oneOf(
            types.sized(64).array("3", drawing -> 3), types.text("12"), types.delimited())))
        .and(bodies.field(
            bodies.struct(bodies.field(types.sized(16)).and(bodies.field(types.real())))));
  }

  /** Layouts of the two senders that differ only in byte order or character set. */
  private Message twins(int id, String head, RandomBodies bodies) {
    int round = id / 12;
    List<Kind> pair = switch (round % 3) {
      case 0 ->
        List.of(RandomTypes.whole("u32le", 32, false), RandomTypes.whole("u32be", 32, false));
      case 1 ->
        List.of(RandomTypes.text("prefix u8", "UTF-8"), RandomTypes.text("prefix u8", "GBK"));
      default ->
        List.of(
            RandomTypes.bytes("prefix u16le", RandomTypes::few),
            RandomTypes.bytes("prefix u16be", RandomTypes::few));
    };
    Items client = Items.field("twin", pair.get(0));
    Items server = Items.field("twin", pair.get(1));
    if (round % 2 == 0) {
      String source =
          head + "client " + client.braced() + "\n" + head + "server " + server.braced();
      return new Message(id, source, sender -> List.of(sender == Sender.CLIENT ? client : server));
    }
    String type = bodies.typeName();
    return new Message(
        id,
        "struct %s from client %s\nstruct %s from server %s\n%sboth { inner: %s }"
            .formatted(type, client.braced(), type, server.braced(), head, type),
        sender -> List.of(Items.field(
            "inner", RandomBodies.drawnAs(type, sender == Sender.CLIENT ? client : server))));
  }

  /** Two fit the same bytes, so that only their plausible values tell them apart. */
  private Message variants(int id, String head, RandomBodies bodies) {
    List<Items> forms = List.of(
        Items.field(bodies.name(), RandomTypes.whole("u8", 8, false), " likely 2..99")
            .and(bodies.field(RandomTypes.letters("1", drawing -> 1))),
        bodies
            .field(RandomTypes.truth("bool(u8)"))
            .and(bodies.types.oneOf(Items.plain("pad 1"), bodies.field(bodies.types.sized(8)))),
        Items.plain("require remaining > 2")
            .and(bodies.field(RandomTypes.whole("u16", 16, false)))
            .and(bodies.body(List.of(), 1, true)));
    String source = IntStream.range(0, forms.size())
        .mapToObj(i -> head + "server variant v" + i + " " + forms.get(i).braced())
        .collect(Collectors.joining("\n"));
    return new Message(id, bodies.declarations + source, sender -> forms);
  }

  private List<Formula> surroundings() {
    return setting.framed() ? List.of(Formula.field("kind"), Formula.field("level")) : List.of();
  }

  /** Two messages of one id, between which the connection's state decides. */
  private Message conditional(int id, RandomBodies bodies) {
    List<Items> forms =
        List.of(bodies.body(surroundings(), 1, true), bodies.body(List.of(), 1, true));
    String source =
        "message M%dv0 = %d from server when level < 2 %s%nmessage M%dv1 = %d from server when level >= 2 %s"
            .formatted(id, id, forms.get(0).braced(), id, id, forms.get(1).braced());
    return new Message(id, bodies.declarations + source, sender -> forms);
  }

  Suite suite() {
    Definitions definitions = Definitions.with(List.of(new WireSource("random.wire", text())));
    Protocol protocol = definitions.protocol(setting.protocol());
    Codec codec = protocol.codec(protocol.patch(setting.patch()));
    var samples = new ArrayList<Sample>();
    for (Message message : messages) {
      for (Sender sender : Sender.values()) {
        for (int i = 0; i < SAMPLES; i++) {
          Connection connection = connect(definitions.game(setting.protocol()), codec);
          long[] context =
              Framed.context(connection.frame(message.id(), sender, new byte[0]), codec);
          for (Declared declared :
              CodecInternals.get().messages(codec, sender, message.id(), context)) {
            samples.addAll(samples(message, declared.layout(), connection, context));
          }
        }
      }
    }
    return new Suite(codec, false, samples);
  }

  /** A connection that some packets have brought into a state, and the header of its next frame. */
  private record Connection(
      Codec codec, Framing framing, List<Packet> before, long level, Map<String, Long> header) {
    Packet frame(int id, Sender sender, byte[] body) {
      return framing.frame(id, sender, header, body);
    }
  }

  private Connection connect(Game game, Codec codec) {
    if (!setting.framed()) {
      return new Connection(codec, game.framing(codec.patch()), List.of(), 0, Map.of());
    }
    Frames frames = ProtocolFrames.of(codec);
    int level = random.nextInt(4);
    Packet setLevel = frames
        .framing(game, frames.initialState())
        .frame(1, Sender.CLIENT, Map.of(), new byte[] {(byte) level});
    return new Connection(
        codec,
        frames.framing(game, frames.stateAfter(setLevel)),
        List.of(setLevel),
        level,
        Map.of("kind", (long) random.nextInt(256)));
  }

  /** A whole body, and the same cut short, which every target must refuse or read alike. */
  private List<Sample> samples(
      Message message, Layout layout, Connection connection, long @Nullable [] context) {
    Matcher form = FORM.matcher(layout.title());
    var drawing = new Drawing(random, null);
    drawing.derived.putAll(connection.header());
    drawing.derived.put("level", connection.level());
    message
        .forms()
        .apply(layout.sender())
        .get(form.find() ? Integer.parseInt(form.group(1)) : 0)
        .draw()
        .accept(drawing);
    Map<String, Object> values = drawing.values;
    byte[] body;
    try {
      body = CodecInternals.get().encode(connection.codec(), layout, values, null, context);
    } catch (RuntimeException e) {
      throw new AssertionError("cannot encode " + values + " as\n" + message.source(), e);
    }
    var meant =
        new Sample.Meant(values, root -> values.equals(withoutLengths(root.fields())), context);
    byte[] cut = Arrays.copyOf(body, random.nextInt(body.length));
    Function<byte[], Reading> read =
        bytes -> connection.codec().read(connection.frame(message.id(), layout.sender(), bytes));
    return List.of(
        new Sample(message.source(), layout, body, meant, read.apply(body), connection.before()),
        new Sample(message.source(), layout, cut, null, read.apply(cut), connection.before()));
  }

  private static Object withoutLengths(Object value) {
    if (value instanceof Map<?, ?> struct) {
      return struct.entrySet().stream()
          .filter(field -> !field.getKey().toString().startsWith(RandomBodies.LENGTH))
          .collect(Collectors.toMap(Map.Entry::getKey, field -> withoutLengths(field.getValue())));
    }
    return value instanceof List<?> list
        ? list.stream().map(RandomProtocol::withoutLengths).toList()
        : value;
  }
}
