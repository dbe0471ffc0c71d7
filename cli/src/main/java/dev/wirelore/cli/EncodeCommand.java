package dev.wirelore.cli;

import dev.wirelore.capture.JsonLinesEncoder;
import dev.wirelore.capture.internal.net.PlainCaptureWriter;
import dev.wirelore.core.InputException;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.PacketSink;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.internal.choice.Hinted;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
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
    RAW,
    PCAP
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
      description =
          "hex (the default), text (the game's own notation, or spaced hex), raw, or pcap (a plain capture for Wireshark).")
  Format format = Format.HEX;

  @Option(
      names = "--port",
      paramLabel = "N",
      description = "For pcap: the server's port, in place of the usual one.")
  @Nullable
  Integer port;

  @Override
  public void run(Terminal terminal) {
    if (port != null && (format != Format.PCAP || port < 1 || port > 0xFFFF)) {
      throw new InputException("--port takes 1 to 65535, and goes with --format pcap");
    }
    ReadOptions options = layouts.options(terminal);
    var encoder = new JsonLinesEncoder(options);
    Consumer<Packet> output = output(options, terminal);
    PacketSink sink = new PacketSink() {
      @Override
      public void packet(Packet packet) {
        warn(packet, terminal);
        output.accept(packet);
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

  private static void warn(Packet packet, Terminal terminal) {
    if (packet.origin().tags().contains(Origin.Tag.MASKED)) {
      terminal.note(
          packet.origin().place()
              + ": warning: this record's secrets were masked, so the packet does not hold the real ones; decode with --show-secrets to keep them");
    }
    String suspicion = Hinted.of(packet).suspicion();
    if (suspicion != null) {
      terminal.note(packet.origin().place() + ": warning: " + suspicion);
    }
  }

  private Consumer<Packet> output(ReadOptions options, Terminal terminal) {
    return switch (format) {
      case HEX -> packet -> terminal.println(HexFormat.of().formatHex(wire(packet)));
      case TEXT ->
        packet -> terminal.println(Objects.requireNonNullElseGet(
            packet.game().notation(packet),
            () -> HexFormat.ofDelimiter(" ").withUpperCase().formatHex(wire(packet))));
      case RAW -> packet -> terminal.write(wire(packet));
      case PCAP -> new PlainCaptureWriter(terminal::write, options, port, terminal::note)::write;
    };
  }

  private static byte[] wire(Packet packet) {
    return packet.framing().wire(packet);
  }
}
