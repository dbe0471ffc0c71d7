package dev.wirelore.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wirelore.core.Outcome;
import dev.wirelore.core.Reading;
import dev.wirelore.core.WireException;
import dev.wirelore.core.internal.text.Printable;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.io.output.ProxyOutputStream;

/** The three standard streams, and the exit status that what was said on them adds up to. */
final class Terminal {
  static final int DAMAGED = 1;
  static final int UNUSABLE = 2;
  private final InputStream in;
  private final OutputStream out;
  private final OutputStream unbuffered;
  private final PrintWriter err;
  private final boolean colour;
  private final ProgressBar progress;
  private int status;

  /** The output cannot be written. It is unchecked, so that no reader takes it for a fault of its input. */
  static final class OutputFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    OutputFailure(IOException cause) {
      super(cause.getMessage(), cause);
    }

    boolean isClosedPipe() {
      return String.valueOf(getMessage()).toLowerCase(Locale.ROOT).contains("pipe");
    }
  }

  Terminal(InputStream in, OutputStream out, OutputStream err, boolean colour) {
    this(in, out, err, colour, false, false);
  }

  private Terminal(
      InputStream in,
      OutputStream out,
      OutputStream err,
      boolean colour,
      boolean outOnScreen,
      boolean errOnScreen) {
    this.in = in;
    this.unbuffered = out;
    this.out = new BufferedOutputStream(
        new ProxyOutputStream(out) {
          @Override
          protected void handleIOException(IOException e) {
            throw new OutputFailure(e);
          }
        },
        1 << 16);
    this.err = new PrintWriter(new OutputStreamWriter(err, UTF_8), true);
    this.colour = colour;
    this.progress = new ProgressBar(this.err, errOnScreen, outOnScreen);
  }

  static Terminal system() {
    return new Terminal(
        new FileInputStream(FileDescriptor.in),
        new FileOutputStream(FileDescriptor.out),
        new FileOutputStream(FileDescriptor.err),
        isTerminal("out") && showsColour(System.getProperty("os.name", ""), System.getenv()),
        isTerminal("out"),
        isTerminal("err"));
  }

  /** The classic Windows console prints colour codes as text; the terminals that obey them say who they are. */
  static boolean showsColour(String system, Map<String, String> environment) {
    return environment.getOrDefault("NO_COLOR", "").isEmpty()
        && (!system.startsWith("Windows")
            || environment.containsKey("WT_SESSION")
            || environment.containsKey("TERM_PROGRAM")
            || environment.containsKey("TERM")
            || "ON".equals(environment.get("ConEmuANSI")));
  }

  /** Java cannot tell for one stream alone, so the launcher does; from 22 to 24 it cannot tell at all. */
  @SuppressWarnings("SystemConsoleNull")
  private static boolean isTerminal(String stream) {
    String told = System.getProperty("wirelore.terminal");
    int java = Runtime.version().feature();
    return !"dumb".equals(System.getenv("TERM"))
        && (told != null
            ? told.contains(stream)
            : (java < 22 || java > 24) && System.console() != null);
  }

  /** A terminal like this one whose results go elsewhere. */
  Terminal writingTo(OutputStream target) {
    return new Terminal(in, target, OutputStream.nullOutputStream(), colour);
  }

  InputStream in() {
    return in;
  }

  OutputStream out() {
    return out;
  }

  PrintWriter err() {
    return err;
  }

  boolean colour() {
    return colour;
  }

  ProgressBar progress() {
    return progress;
  }

  int status() {
    return status;
  }

  /** Text in an ANSI style, if colour is on. */
  String styled(String style, String text) {
    return colour ? "\u001B[" + style + "m" + text + "\u001B[0m" : text;
  }

  void write(byte[] bytes) {
    try {
      out.write(bytes);
    } catch (IOException e) {
      throw new OutputFailure(e);
    }
  }

  /** Takes no lock, so a write that never returns cannot keep the command from ending. */
  void writeUnbuffered(byte[] bytes) {
    try {
      unbuffered.write(bytes);
      unbuffered.flush();
    } catch (IOException e) {
      throw new OutputFailure(e);
    }
  }

  void println(String line) {
    write((line + "\n").getBytes(UTF_8));
  }

  void flush() {
    try {
      out.flush();
    } catch (IOException e) {
      throw new OutputFailure(e);
    }
  }

  void note(String message) {
    progress.clear();
    err.print("wirelore: " + Printable.escape(message) + "\n");
    err.flush();
  }

  /** Some input was damaged. */
  void problem(String place, String message) {
    status = Math.max(status, DAMAGED);
    note(place.isEmpty() ? message : place + ": " + message);
  }

  /** Says what was wrong with a packet, if anything was. */
  void outcome(Reading reading, Outcome outcome) {
    if (outcome.error() != null) {
      problem(reading.describe(), outcome.error());
    }
  }

  /** Wrong usage or unreadable input. */
  void error(String message) {
    status = UNUSABLE;
    note(message);
  }

  void report(WireException mistake) {
    status = UNUSABLE;
    mistake.getMessage().lines().map(Printable::escape).forEach(err::println);
  }
}
