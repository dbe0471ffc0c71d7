package dev.wirelore.habbo.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.limits.Limits;
import dev.wirelore.core.internal.text.HexDigits;
import dev.wirelore.core.io.B64;
import dev.wirelore.core.io.Bytes;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.spi.LogContext;
import java.io.ByteArrayOutputStream;
import java.time.Instant;
import java.util.Arrays;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What G-Earth or Tanji prints for one packet: some marks, and the packet in any number of views. */
final class LoggerEntry {
  static final Pattern DUMP_ROW = Pattern.compile(
      "(\\p{XDigit}{8})(?:\\h++((?:\\p{XDigit}{2}\\h++){1,16}+)\\|.*)?\\h*", Pattern.DOTALL);

  /** No packet starts with a digit in the text view. */
  private static final Pattern RAW_HEX = Pattern.compile("\\d\\p{XDigit}[\\p{XDigit} ]{2,}+\\h*");

  @Nullable
  Instant time;

  @Nullable
  Sender sender;

  @Nullable
  String name;

  @Nullable
  String expression;

  int id = Packet.NO_ID;
  boolean blocked;
  boolean skipped;

  /** The line to cite: that of the packet if there is one, else that of the first mark. */
  long line;

  private final ByteArrayOutputStream dump = new ByteArrayOutputStream();
  private @Nullable String text;
  private @Nullable String rawHex;
  private @Nullable String dumpFault;

  boolean hasBytes() {
    return text != null || rawHex != null || dump.size() > 0 || dumpFault != null;
  }

  /** Takes what follows the arrow. */
  void firstView(String shown) {
    if (!shown.isBlank() && !hexView(shown)) {
      text = shown;
    }
  }

  /** Takes a row of the hex dump or a line of raw hex, unless it is neither or has no place here. */
  boolean hexView(String shown) {
    Matcher row = DUMP_ROW.matcher(shown);
    if (row.matches() && (row.group(2) != null || dump.size() > 0 && shown.startsWith("00"))) {
      long offset = Long.parseLong(row.group(1), 16);
      if (offset != dump.size() && dumpFault == null) {
        dumpFault = "the hex dump jumps from offset %x to %x".formatted(dump.size(), offset);
      }
      if (row.group(2) != null && dump.size() <= Limits.PACKET_BYTES) {
        dump.writeBytes(
            Objects.requireNonNull(HexDigits.bytes(row.group(2).replaceAll("\\h", ""))));
      }
      return true;
    }
    return rawHex == null && rawHexView(shown);
  }

  boolean rawHexView(String shown) {
    boolean hex = RAW_HEX.matcher(shown).matches();
    rawHex = hex ? shown.replaceAll("\\h", "") : rawHex;
    return hex;
  }

  /** Whether a row at offset 0 would be that of another packet. */
  boolean hasDump() {
    return dump.size() > 0;
  }

  /** Gives the sink one packet or one problem, unless the entry is empty. */
  void emit(LogContext context) {
    if (line == 0) {
      return;
    }
    Origin place = context.origin(line).at(time);
    Origin origin = blocked ? place.with(Origin.Tag.BLOCKED) : place;
    try {
      if (hasBytes()) {
        packet(bytes(context, origin), context, origin);
      } else if (expression != null) {
        context
            .sink()
            .packet(Expression.logged(expression, id, sender, context).withOrigin(origin));
      } else {
        context
            .sink()
            .problem(
                origin,
                "the logger left this packet's bytes out"
                    + (skipped ? "; turn off its \"Skip big packets\"" : ""));
      }
    } catch (PacketException e) {
      context.sink().problem(origin, e.getMessage());
    }
  }

  /** Hex outranks text, which an editor or a character set may have changed. */
  private byte[] bytes(LogContext context, Origin origin) {
    byte[] raw = rawHex == null ? null : HexDigits.bytes(rawHex);
    byte[] dumped = dumpFault == null && dump.size() > 0 ? dump.toByteArray() : null;
    byte[] shown = text == null
        ? null
        : LoggedBytes.isFlash(text)
            ? LoggedBytes.flash(text, PastedLines.wide(context))
            : Escapes.bytes(Escapes.numbered(Escapes.BRACKETS, text), PastedLines.wide(context));
    String fault = rawHex != null && raw == null ? "an odd number of hex digits" : dumpFault;
    byte[] best = dumped != null ? dumped : raw != null ? raw : shown;
    if (best == null) {
      throw new PacketException(Objects.requireNonNull(fault));
    }
    if (fault != null) {
      context.sink().problem(origin, fault + "; another view of the packet was read");
    } else if (raw != null && !Arrays.equals(raw, best) || shown != null && !agree(shown, best)) {
      context.sink().problem(origin, "the views of this packet differ; its hex was read");
    }
    return best;
  }

  private static boolean agree(byte[] shown, byte[] hex) {
    return new String(shown, ISO_8859_1).strip().equals(new String(hex, ISO_8859_1).strip());
  }

  private void packet(byte[] bytes, LogContext context, Origin origin) {
    Sender from =
        sender != null ? sender : expression == null ? null : Expression.sender(expression);
    from = from == null ? context.options().sender() : from;
    boolean flash = bytes.length >= FlashFraming.HEADER && bytes[0] == 0;
    int found = flash
        ? (int) Bytes.unsigned(bytes, Integer.BYTES, ShockwaveFraming.ID, true)
        : bytes.length >= ShockwaveFraming.ID && B64.isValid(bytes, 0, ShockwaveFraming.ID)
            ? B64.decode(bytes, 0, ShockwaveFraming.ID)
            : id;
    if (id != Packet.NO_ID && found != id) {
      context
          .sink()
          .problem(origin, "the log gives the id " + id + ", but the bytes give " + found);
    }
    // The logger prints one packet, so what lies past its length is not a second.
    if (flash
        && LoggedBytes.framesEnd(bytes) > 0
        && Bytes.i32be(bytes, 0) < bytes.length - Integer.BYTES) {
      context
          .sink()
          .packet(new Packet(
              new FlashFraming(context.game()),
              from,
              found,
              bytes,
              FlashFraming.HEADER,
              bytes.length,
              origin,
              "the length says " + Bytes.i32be(bytes, 0) + " bytes, but "
                  + (bytes.length - Integer.BYTES)
                  + " are present; if the logger used another code page, name it with --charset"));
    } else {
      PastedLines.packets(bytes, from, false, context, origin);
    }
  }
}
