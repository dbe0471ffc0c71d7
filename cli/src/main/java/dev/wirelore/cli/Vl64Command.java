package dev.wirelore.cli;

import dev.wirelore.analysis.NumberLesson;
import dev.wirelore.core.io.Vl64;
import dev.wirelore.core.io.WireReader;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "vl64",
    description = "Habbo's variable-width numbers.",
    subcommands = {Vl64Command.Decode.class, Vl64Command.Encode.class, Vl64Command.Explain.class},
    footer = {"%nExample:", "  wirelore vl64 decode 'RBSI[RCSA'"})
final class Vl64Command {
  private static List<byte[]> split(String text, Terminal terminal) {
    return NumberText.split(NumberText.bytes(text), WireReader::vl64, terminal);
  }

  @Command(
      name = "decode",
      description = "Splits a string into its numbers.",
      footer = {"%nExample:", "  wirelore vl64 decode hUuoG"})
  static final class Decode implements Action {
    @Parameters(paramLabel = "STRING", arity = "1..*")
    List<String> strings = new ArrayList<>();

    @Override
    public void run(Terminal terminal) {
      NumberText.printDecoded(
          split(String.join("", strings), terminal),
          piece -> Vl64.decode(piece, 0, piece.length),
          terminal);
    }
  }

  @Command(
      name = "encode",
      description = "Writes numbers one after another.",
      footer = {"%nExample:", "  wirelore vl64 encode 10 39 843 -1"})
  static final class Encode implements Action {
    @Parameters(paramLabel = "N", arity = "1..*")
    List<String> numbers = new ArrayList<>();

    @Override
    public void run(Terminal terminal) {
      NumberText.printEncoded(
          numbers.stream().map(number -> Vl64.encode(NumberText.number(number))), terminal);
    }
  }

  @Command(
      name = "explain",
      description = "Shows bit by bit how the bytes make a number.",
      footer = {"%nExample:", "  wirelore vl64 explain '[RC'"})
  static final class Explain implements Action {
    @Parameters(paramLabel = "STRING|N", arity = "1..*")
    List<String> words = new ArrayList<>();

    @Override
    public void run(Terminal terminal) {
      for (String word : words) {
        NumberText.printLessons(
            NumberText.isNumber(word)
                ? List.of(Vl64.encode(NumberText.number(word)))
                : split(word, terminal),
            NumberLesson::vl64,
            terminal);
      }
    }
  }
}
