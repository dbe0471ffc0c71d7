package dev.wirelore.cli;

import dev.wirelore.capture.JsonLinesEncoder;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.PacketSink;
import dev.wirelore.core.internal.choice.Hinted;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "encode",
    description = "Turns JSON Lines back into whole packets.",
    footer = {
      "%nExample:",
      "  wirelore decode --format jsonl examples/conquer.txt | wirelore encode -"
    })
final class EncodeCommand implements Action {
  enum Format {
    HEX,
    TEXT,
    RAW
  }

  @Parameters(
      paramLabel = "FILE",
      arity = "1..*",
      description = "JSON Lines; - for standard input.")
  List<String> files = new ArrayList<>();

  @Mixin
  LayoutArguments layouts = new LayoutArguments();

  @Option(
      names = "--format",
      description = "hex (the default), text (the game's own notation, or spaced hex) or raw.")
  Format format = Format.HEX;

  @Override
  public void run(Terminal terminal) {
    var encoder = new JsonLinesEncoder(layouts.options(terminal));
    PacketSink sink = new PacketSink() {
      @Override
      public void packet(Packet packet) {
        print(packet, terminal);
      }

      @Override
      public void problem(Origin origin, String message) {
        terminal.problem(origin.place(), message);
      }
    };
    for (String file : files) {
      try (InputStream in = file.equals("-") ? terminal.in() : new FileInputStream(file)) {
        encoder.encode(in, file.equals("-") ? "stdin" : file, sink);
      } catch (IOException e) {
        terminal.error("cannot read " + e.getMessage());
      }
    }
  }

  private void print(Packet packet, Terminal terminal) {
    if (packet.origin().tags().contains(Origin.Tag.MASKED)) {
      terminal.note(
          packet.origin().place()
              + ": warning: this record's secrets were masked, so the packet does not hold the real ones; decode with --show-secrets to keep them");
    }
    String suspicion = Hinted.of(packet).suspicion();
    if (suspicion != null) {
      terminal.note(packet.origin().place() + ": warning: " + suspicion);
    }
    byte[] wire = packet.framing().wire(packet);
    switch (format) {
      case HEX -> terminal.println(HexFormat.of().formatHex(wire));
      case TEXT ->
        terminal.println(Objects.requireNonNullElseGet(
            packet.game().notation(packet),
            () -> HexFormat.ofDelimiter(" ").withUpperCase().formatHex(wire)));
      case RAW -> terminal.write(wire);
    }
  }
}
