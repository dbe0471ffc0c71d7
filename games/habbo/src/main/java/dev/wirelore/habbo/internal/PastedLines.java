package dev.wirelore.habbo.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Patch;
import dev.wirelore.core.Sender;
import dev.wirelore.core.io.B64;
import dev.wirelore.core.io.Bytes;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.spi.LogContext;
import dev.wirelore.core.spi.LogFormat;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Packets as people paste them, one or more to a line, with whatever framing they happened to copy. */
final class PastedLines implements LogFormat {
  @Override
  public String name() {
    return "text";
  }

  @Override
  public boolean lastResort() {
    return true;
  }

  @Override
  public boolean recognises(List<String> head) {
    return PasteEvidence.inAny(head);
  }

  @Override
  public Lines open(LogContext context) {
    return (text, number) -> read(text, context, context.origin(number));
  }

  /** The character set for characters that stand for no single byte. */
  static Charset wide(LogContext context) {
    return context.options().charset() == null
        ? UTF_8
        : Charset.forName(context.options().charset());
  }

  private static void read(String line, LogContext context, Origin origin) {
    if (line.isBlank()) {
      return;
    }
    try {
      if (context.options().id() != Packet.NO_ID) {
        context.body(Escapes.any(line, wide(context)), origin);
      } else if (Expression.startsIn(line)) {
        context.sink().packet(Expression.parse(line, context).withOrigin(origin));
      } else if (PasteEvidence.isProse(
          line, !context.file().isEmpty() && context.options().form() == null)) {
        context
            .sink()
            .problem(
                origin,
                "this line looks like words and not a packet, so it is left out"
                    + (context.file().isEmpty()
                        ? ""
                        : "; --input text reads it if its id is known"));
      } else {
        packets(
            bytes(line.stripLeading(), context), context.options().sender(), true, context, origin);
      }
    } catch (PacketException e) {
      context.sink().problem(origin, e.getMessage());
    }
  }

  private static byte[] bytes(String line, LogContext context) {
    String bare = withoutTrailingBlanks(line);
    if (LoggedBytes.isFlash(line)) {
      byte[] bytes = LoggedBytes.flash(line, wide(context));
      // Tanji leaves braces as they are, so a length that adds up outranks a token.
      return LoggedBytes.framesEnd(bytes) < bytes.length && Expression.hasValues(line)
          ? Expression.withoutHead(line, context)
          : bytes;
    }
    return Expression.hasValues(line) && !Escapes.appearIn(line.replaceAll("\\[\\d]", ""))
        ? Expression.withoutHead(line, context)
        : Escapes.any(bare, wide(context));
  }

  /** Blanks after a closing byte are not part of any message; elsewhere they may be. */
  static String withoutTrailingBlanks(String line) {
    String bare = line.stripTrailing();
    return bare.endsWith("[1]") || bare.endsWith("{1}") || bare.endsWith("\u0001") ? bare : line;
  }

  /** A client's lengths say whether blanks at the end of the line belong to its last message. */
  private static byte[] withoutBlanksAfterFrames(byte[] bytes) {
    int end = bytes.length;
    while (end > 0 && (bytes[end - 1] == ' ' || bytes[end - 1] == '\t')) {
      end--;
    }
    int framed = ShockwaveFraming.clientFramesEnd(bytes, 0, end);
    return framed >= end && framed < bytes.length ? Arrays.copyOf(bytes, framed) : bytes;
  }

  /** Reads bytes that may lack the closing byte or, unless they are Flash, the length. */
  static void packets(
      byte[] bytes,
      @Nullable Sender shown,
      boolean mayHaveLength,
      LogContext context,
      Origin origin) {
    Patch patch = context.options().patch(context.game());
    int length = bytes.length;
    if (length == 0) {
      context.sink().problem(origin, "this line shows no bytes of its packet");
      return;
    }
    if (length < ShockwaveFraming.ID
        || mayHaveLength && HabboFramer.isHexText(bytes, 0, length)
        || (patch == null ? bytes[0] == 0 : FlashFraming.covers(patch))) {
      context.packets(bytes, shown, origin);
      return;
    }
    boolean serverBytes =
        Bytes.indexOf(bytes, 0, length, 1) >= 0 || Bytes.indexOf(bytes, 0, length, 2) >= 0;
    // Header 0 is "@@" too, but no client sends it.
    boolean hasLength = mayHaveLength
        && shown != Sender.SERVER
        && (ShockwaveFraming.holdsClientFrames(bytes, 0, length, true)
            || bytes[0] == '@'
                && bytes[1] == '@'
                && (shown == Sender.CLIENT || !serverBytes && length > 2));
    if (hasLength) {
      context.packets(withoutBlanksAfterFrames(bytes), Sender.CLIENT, origin);
    } else if (shown == Sender.SERVER || shown == null && serverBytes) {
      byte[] closed =
          Arrays.copyOf(bytes, bytes[length - 1] == ShockwaveFraming.END ? length : length + 1);
      closed[closed.length - 1] = ShockwaveFraming.END;
      context.packets(closed, Sender.SERVER, origin);
    } else if (B64.isValid(bytes, 0, ShockwaveFraming.ID)) {
      context
          .sink()
          .packet(new ShockwaveFraming(context.game()).withoutLength(shown, bytes, length, origin));
    } else {
      context
          .sink()
          .packet(Packet.junk(
              new ShockwaveFraming(context.game()),
              shown,
              bytes,
              origin,
              "a message must start with two B64 bytes (40 to 7F)"));
    }
  }
}
