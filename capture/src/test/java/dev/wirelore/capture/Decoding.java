package dev.wirelore.capture;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wirelore.core.Games;
import dev.wirelore.core.InputException;
import dev.wirelore.core.Interpreter;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.PacketSink;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Sender;
import dev.wirelore.testing.PacketFile;
import dev.wirelore.testing.Pcap;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Reads an input into JSON Lines through this module's API. */
public final class Decoding {
  private final ReadOptions options;
  private Predicate<Reading> filter = reading -> true;

  public Decoding(ReadOptions options) {
    this.options = options;
  }

  public Decoding() {
    this(new ReadOptions());
  }

  public static Decoded of(PacketFile file) {
    return new Decoding(file.options()).file(file.path());
  }

  public Decoding game(String name) {
    options.game(Games.named(name));
    return this;
  }

  public Decoding patch(String name) {
    options.patch(name);
    return this;
  }

  public Decoding from(String side) {
    options.sender(Sender.named(side));
    return this;
  }

  public Decoding id(int id) {
    options.id(id);
    return this;
  }

  public Decoding form(String name) {
    options.form(name);
    return this;
  }

  public Decoding key(String hex) {
    options.keys(List.of(HexFormat.of().parseHex(hex)));
    return this;
  }

  public Decoding showSecrets() {
    options.showSecrets(true);
    return this;
  }

  public Decoding where(String expression) {
    filter = Filter.parse(expression);
    return this;
  }

  public Decoded hex(String paste) {
    return read(reader -> reader.readHex(paste), false);
  }

  public Decoded text(String paste) {
    return read(reader -> reader.readText(paste), false);
  }

  public Decoded input(String text) {
    return input(text.getBytes(UTF_8));
  }

  public Decoded input(byte[] bytes) {
    return read(reader -> reader.read(new ByteArrayInputStream(bytes), "stdin"), false);
  }

  public Decoded capture(Pcap pcap) {
    return showSecrets().input(pcap.bytes());
  }

  public Decoded file(Path file) {
    boolean many = Files.isDirectory(file) || file.toString().matches(".*\\.(gz|tgz|tar|zip|7z)");
    return read(reader -> reader.read(file), many);
  }

  private Decoded read(Consumer<PacketReader> source, boolean namesFiles) {
    var out = new ByteArrayOutputStream();
    var transcript = new Transcript(new JsonLinesWriter(out, namesFiles));
    try {
      source.accept(new PacketReader(options, new Interpreter(options, transcript)));
    } catch (InputException e) {
      transcript.status = 2;
      transcript.note(e.getMessage());
    }
    transcript.flush();
    return new Decoded(transcript.status, out.toByteArray(), transcript.said.toString());
  }

  private final class Transcript implements Interpreter.Listener {
    private final JsonLinesWriter writer;
    private final StringBuilder said = new StringBuilder();
    private int status;

    Transcript(JsonLinesWriter writer) {
      this.writer = writer;
    }

    @Override
    public void reading(Reading reading) {
      String error = filter.test(reading) ? writer.write(reading).error() : null;
      if (error != null) {
        damaged(reading.describe(), error);
      }
    }

    @Override
    public void problem(Origin origin, String message) {
      damaged(origin.place(), message);
    }

    private void damaged(String place, String message) {
      status = 1;
      note(place.isEmpty() ? message : place + ": " + message);
    }

    @Override
    public void note(String message) {
      said.append(message).append('\n');
    }

    @Override
    public void flush() {
      writer.flush();
    }
  }

  /** The packets that records encode to, as lines of hex. */
  public Decoded encode(String records) {
    var hex = new StringBuilder();
    var said = new StringBuilder();
    PacketSink sink = new PacketSink() {
      @Override
      public void packet(Packet packet) {
        hex.append(HexFormat.of().formatHex(packet.bytes())).append('\n');
      }

      @Override
      public void problem(Origin origin, String message) {
        said.append(origin.place()).append(": ").append(message).append('\n');
      }
    };
    try {
      new JsonLinesEncoder(options)
          .encode(new ByteArrayInputStream(records.getBytes(UTF_8)), "stdin", sink);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new Decoded(said.isEmpty() ? 0 : 1, hex.toString().getBytes(UTF_8), said.toString());
  }
}
