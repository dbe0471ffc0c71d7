package dev.wirelore.analysis;

import dev.wirelore.core.Node;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Tree;
import dev.wirelore.core.internal.frame.Headers;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Layout;
import dev.wirelore.core.layout.Type;
import java.io.ByteArrayOutputStream;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rebuilds packets without secrets, chat or players' names, so that a log is safe to post. */
public final class Redactor {
  private static final Pattern WORD = Pattern.compile("[^\\s/,\"'’]+");
  private static final Pattern PUNCTUATED = Pattern.compile("(\\p{Punct}*+)(.*[^\\p{Punct}])(.*)");
  private final boolean keepUnexplained;
  private final Map<String, String> aliases = new HashMap<>();
  private final Map<String, String> streams = new HashMap<>();
  private long bytesLeftOut;

  public Redactor(boolean keepUnexplained) {
    this.keepUnexplained = keepUnexplained;
  }

  /** How many bytes that no layout explains were dropped or zeroed. */
  public long bytesLeftOut() {
    return bytesLeftOut;
  }

  /** Notes the names in a packet, so that they are known in the text of earlier ones. */
  public void learn(Reading reading) {
    long before = bytesLeftOut;
    struct(reading.tree().root(), Field.Mark.NONE, false);
    bytesLeftOut = before;
  }

  /**
   * A safe copy of a packet, with no file name or address in its origin.
   *
   * @throws PacketException if none can be made, as from a damaged packet
   */
  public Reading redact(Reading reading) {
    Packet packet = reading.packet();
    Tree tree = reading.tree();
    Layout layout = reading.layout();
    if (tree.outcome().error() != null) {
      throw new PacketException(tree.outcome().error());
    }
    var body = new ByteArrayOutputStream();
    if (layout != null) {
      body.writeBytes(reading
          .codec()
          .encode(
              layout, struct(tree.root(), Field.Mark.NONE, false), keepUnexplained ? tree : null));
    }
    int rest = packet.bodyEnd() - tree.outcome().restStart();
    body.write(packet.bytes(), tree.outcome().restStart(), keepUnexplained ? rest : 0);
    bytesLeftOut += keepUnexplained ? 0 : rest;

    Origin old = packet.origin();
    String stream = old.stream() == null
        ? null
        : streams.computeIfAbsent(
            old.file() + old.stream(), fresh -> Integer.toString(streams.size() + 1));
    var origin = new Origin("", 0, old.time(), stream, old.tags(), null, null);
    return new Reading(
        reading.number(),
        packet
            .framing()
            .frame(packet.id(), packet.sender(), Headers.of(packet), body.toByteArray())
            .withOrigin(
                layout != null && layout.secrets() ? origin.with(Origin.Tag.MASKED) : origin),
        reading.codec(),
        layout);
  }

  /** A mark on a struct or array holds for all that is in it. */
  private Map<String, Object> struct(Node struct, Field.Mark outer, boolean unknown) {
    var values = new LinkedHashMap<String, Object>();
    for (Node child : struct.children()) {
      Field field = child.field();
      if (field != null) {
        values.put(
            child.name(),
            value(
                child,
                outer != Field.Mark.NONE ? outer : field.mark(),
                unknown || field.unknown()));
      }
    }
    return values;
  }

  /** Punctuation may be part of a name, or of the sentence around it. */
  private String aliased(String word) {
    String alias = aliases.get(word.toLowerCase(Locale.ROOT));
    Matcher parts = PUNCTUATED.matcher(word);
    return alias != null
        ? alias
        : !parts.matches()
            ? word
            : parts.group(1)
                + aliases.getOrDefault(parts.group(2).toLowerCase(Locale.ROOT), parts.group(2))
                + parts.group(3);
  }

  private Object value(Node node, Field.Mark mark, boolean unknown) {
    if (node.type() instanceof Type.Struct) {
      return struct(node, mark, unknown);
    }
    if (node.type() instanceof Type.Array) {
      return node.children().stream().map(entry -> value(entry, mark, unknown)).toList();
    }
    boolean unexplained = !keepUnexplained
        && mark == Field.Mark.NONE
        && (unknown || node.type() instanceof Type.Blob);
    bytesLeftOut += unexplained ? (node.valueEnd() - node.valueStart()) / 8 : 0;
    boolean blank = unexplained || mark != Field.Mark.NONE;
    if (node.type() instanceof Type.Text) {
      String text = node.value().toString();
      if (mark == Field.Mark.PLAYER && !text.isBlank()) {
        return aliases.computeIfAbsent(
            text.toLowerCase(Locale.ROOT), name -> "Player" + (aliases.size() + 1));
      }
      // A name can also stand in text that no layout marks, such as a friend's location.
      return blank
          ? ""
          : WORD.matcher(text).replaceAll(word -> Matcher.quoteReplacement(aliased(word.group())));
    }
    if (node.type() instanceof Type.Blob && blank) {
      return node.name().equals("unknownEntries")
          ? ""
          : "0".repeat(node.value().toString().length());
    }
    return blank ? (Object) 0L : node.value();
  }
}
