package dev.wirelore.cli;

import dev.wirelore.analysis.NumberLesson;
import dev.wirelore.core.InputException;
import dev.wirelore.core.io.B64;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "b64",
    description = "Habbo's fixed-width numbers.",
    subcommands = {B64Command.Decode.class, B64Command.Encode.class, B64Command.Explain.class},
    footer = {"%nExample:", "  wirelore b64 decode Ct"})
final class B64Command {
  /** The words to work on, and the width of one number. */
  static final class Words {
    @Parameters(paramLabel = "VALUE", arity = "1..*")
    List<String> words = new ArrayList<>();

    @Option(
        names = "--width",
        description = "Bytes in one number: 2 unless told, or 3 for a string of three.")
    @Nullable
    Integer width;

    private int width(int usual) {
      if (width != null && (width < 1 || width > B64.MAX_WIDTH)) {
        throw new InputException("--width is 1 to " + B64.MAX_WIDTH);
      }
      return width == null ? usual : width;
    }

    byte[] encode(String number) {
      return B64.encode(NumberText.number(number), width(2));
    }

    List<byte[]> split(String word, Terminal terminal) {
      byte[] bytes = NumberText.bytes(word);
      int each = width(bytes.length == 1 || bytes.length == 3 ? bytes.length : 2);
      return NumberText.split(bytes, in -> in.b64(each), terminal);
    }
  }

  @Command(
      name = "decode",
      description = "Splits a string into its numbers.",
      footer = {"%nExample:", "  wirelore b64 decode @BK"})
  static final class Decode implements Action {
    @Mixin
    Words input = new Words();

    @Override
    public void run(Terminal terminal) {
      NumberText.printDecoded(
          input.words.stream()
              .flatMap(word -> input.split(word, terminal).stream())
              .toList(),
          piece -> B64.decode(piece, 0, piece.length),
          terminal);
    }
  }

  @Command(
      name = "encode",
      description = "Writes numbers one after another.",
      footer = {"%nExample:", "  wirelore b64 encode 244"})
  static final class Encode implements Action {
    @Mixin
    Words input = new Words();

    @Override
    public void run(Terminal terminal) {
      NumberText.printEncoded(input.words.stream().map(input::encode), terminal);
    }
  }

  @Command(
      name = "explain",
      description = "Shows bit by bit how the bytes make a number.",
      footer = {"%nExample:", "  wirelore b64 explain Ct"})
  static final class Explain implements Action {
    @Mixin
    Words input = new Words();

    @Override
    public void run(Terminal terminal) {
      for (String word : input.words) {
        NumberText.printLessons(
            NumberText.isNumber(word) ? List.of(input.encode(word)) : input.split(word, terminal),
            NumberLesson::b64,
            terminal);
      }
    }
  }
}
