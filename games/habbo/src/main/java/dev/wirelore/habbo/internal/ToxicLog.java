package dev.wirelore.habbo.internal;

import dev.wirelore.core.Sender;
import dev.wirelore.core.spi.Framer;
import dev.wirelore.core.spi.LogContext;
import dev.wirelore.core.spi.LogFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The toxic proxy's log: one TCP read a line, so a message may run over several. */
final class ToxicLog implements LogFormat {
  private static final Pattern READ = Pattern.compile("\\s*\\[(INCOMING|OUTGOING)]: ");
  private static final Pattern CIPHER_TEXT = Pattern.compile("[A-Za-z0-9+/]+\\s*");

  @Override
  public String name() {
    return "toxic";
  }

  @Override
  public boolean recognises(List<String> head) {
    return head.stream().anyMatch(line -> READ.matcher(line).lookingAt());
  }

  @Override
  public Lines open(LogContext context) {
    return new Lines() {
      @Override
      public void line(String text, long number) {
        Matcher read = READ.matcher(text);
        if (!read.lookingAt()) {
          context.skip(text, number);
          return;
        }
        Sender sender = read.group(1).equals("INCOMING") ? Sender.SERVER : Sender.CLIENT;
        Framer framer = context.framer(sender);
        String shown = text.substring(read.end());
        // A plain client frame starts with "@", which is not among the cipher's letters.
        if (sender == Sender.CLIENT
            && framer.pending() == 0
            && CIPHER_TEXT.matcher(shown).matches()) {
          context
              .sink()
              .problem(
                  context.origin(number),
                  "enciphered client data (" + shown.strip().length()
                      + " characters); its Diffie-Hellman key is not in the log");
        } else {
          String bare = shown.replaceFirst("(?<![ \t])[ \t]++$", "");
          framer.feed(
              Escapes.bytes(Escapes.numbered(Escapes.BRACKETS, bare), PastedLines.wide(context)),
              context.origin(number));
          // Blanks at the end of a line count only while a message is waiting for more.
          for (int i = bare.length(); i < shown.length() && framer.pending() > 0; i++) {
            framer.feed(new byte[] {(byte) shown.charAt(i)}, context.origin(number));
          }
        }
      }

      @Override
      public void finish() {
        for (Sender sender : Sender.values()) {
          context.framer(sender).finish();
        }
      }
    };
  }
}
