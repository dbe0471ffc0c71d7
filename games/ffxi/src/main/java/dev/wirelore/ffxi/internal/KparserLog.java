package dev.wirelore.ffxi.internal;

import dev.wirelore.core.Origin;
import dev.wirelore.core.Sender;
import dev.wirelore.core.spi.LogContext;
import dev.wirelore.core.spi.LogFormat;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The session files of kparser2: a JSON object a line, with the packet in Base64. */
final class KparserLog implements LogFormat {
  private static final Pattern DATA = Pattern.compile("\"data_b64\"\\s*:\\s*\"([^\"]*)\"");
  private static final Pattern ESCAPE = Pattern.compile("\\\\u00(\\p{XDigit}{2})|\\\\([/\"])");
  private static final Pattern SIDE =
      Pattern.compile("\\.(s2c|c2s)\\.|\"direction\"\\s*:\\s*\"(incoming|outgoing)");
  private static final Pattern TIME = Pattern.compile("\"timestamp\"\\s*:\\s*(\\d{1,15})");
  private static final Pattern TAG = Pattern.compile("\"(injected|blocked)\"\\s*:\\s*true");

  @Override
  public String name() {
    return "kparser2";
  }

  @Override
  public boolean recognises(List<String> head) {
    return head.stream()
        .anyMatch(line -> line.contains("\"data_b64\"") || line.contains("\"kparser2.session\""));
  }

  @Override
  public Lines open(LogContext context) {
    return (text, number) -> read(text, context, context.origin(number));
  }

  private static void read(String line, LogContext context, Origin place) {
    // The details are JSON inside a JSON string. Without the escapes, one search finds both levels.
    String text = ESCAPE
        .matcher(line)
        .replaceAll(escape -> Matcher.quoteReplacement(
            escape.group(1) == null
                ? escape.group(2)
                : Character.toString(Integer.parseInt(escape.group(1), 16))));
    Matcher data = DATA.matcher(text);
    if (!data.find()) {
      if (text.contains("world.")
          || text.strip().startsWith("{") && !text.strip().endsWith("}")) {
        context.sink().problem(place, "this line is cut off or has no data_b64");
      } else if (!text.contains("kparser2.")) {
        context.skip(line, place.line());
      }
      return;
    }
    Matcher time = TIME.matcher(text);
    Origin origin =
        time.find() ? place.at(Instant.ofEpochMilli(Long.parseLong(time.group(1)))) : place;
    for (Matcher tag = TAG.matcher(text); tag.find(); ) {
      origin =
          origin.with(tag.group(1).equals("injected") ? Origin.Tag.INJECTED : Origin.Tag.BLOCKED);
    }
    Matcher side = SIDE.matcher(text);
    Sender sender = !side.find()
        ? null
        : side.group().contains("s2c") || side.group().contains("incoming")
            ? Sender.SERVER
            : Sender.CLIENT;
    byte[] bytes;
    try {
      bytes = Base64.getDecoder().decode(data.group(1));
    } catch (IllegalArgumentException e) {
      context.sink().problem(place, "data_b64 is not Base64");
      return;
    }
    context.packets(bytes, sender, origin);
    if (data.find() || !line.stripLeading().startsWith("{")) {
      context
          .sink()
          .problem(place, "this line holds more than its record, and the rest is left out");
    }
  }
}
