package dev.wirelore.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.wirelore.core.InputException;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.io.WireReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the two number commands share: reading their arguments, and printing pieces. */
final class NumberText {
  private static final Pattern DELETE = Pattern.compile("\\[127]|\\{127}");

  private NumberText() {}

  /** Byte 127 is invisible, so loggers write it as [127]. Dashes and blanks are no part of any number. */
  static byte[] bytes(String text) {
    return DELETE.matcher(text).replaceAll("\u007F").replaceAll("[\\s-]", "").getBytes(ISO_8859_1);
  }

  static String text(byte[] bytes) {
    return new String(bytes, ISO_8859_1).replace("\u007F", "[127]");
  }

  static boolean isNumber(String text) {
    return text.matches("[-+]?\\d+");
  }

  static long number(String text) {
    try {
      return Long.parseLong(text);
    } catch (NumberFormatException e) {
      throw new InputException("'" + text + "' is not a whole number that can be encoded");
    }
  }

  /** The numbers in some bytes, up to the first that is broken, which is reported. */
  static List<byte[]> split(byte[] bytes, Consumer<WireReader> readOne, Terminal terminal) {
    var pieces = new ArrayList<byte[]>();
    var in = new WireReader(bytes, 0, bytes.length);
    for (int start = 0; start < bytes.length; start = in.position()) {
      try {
        readOne.accept(in);
      } catch (PacketException e) {
        terminal.problem(
            "at offset " + start + " (character " + (start + 1) + ")",
            e.getMessage() + "; what is left is "
                + text(Arrays.copyOfRange(bytes, start, bytes.length)));
        break;
      }
      pieces.add(Arrays.copyOfRange(bytes, start, in.position()));
    }
    return pieces;
  }

  static void printDecoded(List<byte[]> pieces, ToLongFunction<byte[]> value, Terminal terminal) {
    pieces.forEach(
        piece -> terminal.println("# " + text(piece) + " = " + value.applyAsLong(piece)));
    terminal.println(pieces.stream().map(NumberText::text).collect(Collectors.joining("-")));
  }

  /** On a screen, byte 127 is shown as its escape; a pipe gets the byte. */
  static void printEncoded(Stream<byte[]> numbers, Terminal terminal) {
    terminal.println(numbers
        .map(bytes -> terminal.colour() ? text(bytes) : new String(bytes, ISO_8859_1))
        .collect(Collectors.joining()));
  }

  static void printLessons(
      List<byte[]> pieces, Function<byte[], List<String>> lesson, Terminal terminal) {
    pieces.forEach(piece -> terminal.println(String.join("\n", lesson.apply(piece)) + "\n"));
  }
}
