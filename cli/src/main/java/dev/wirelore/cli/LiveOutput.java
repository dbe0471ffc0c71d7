package dev.wirelore.cli;

import dev.wirelore.capture.JsonLinesWriter;
import dev.wirelore.core.Outcome;
import dev.wirelore.core.Reading;
import java.io.ByteArrayOutputStream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;

/** What the proxy prints. No method that prints ever waits for a reader, since traffic would wait too. */
final class LiveOutput implements AutoCloseable {
  private static final int PACKET_BYTES = 8 << 20;
  private static final int MESSAGE_BYTES = 1 << 20;
  private final Terminal terminal;
  private final ReportFormat format;
  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
  private final Terminal page;
  private final JsonLinesWriter lines;
  private final TextPrinter text;
  private final CompletableFuture<Terminal.OutputFailure> failure = new CompletableFuture<>();
  private final Spool messages;
  private final Spool packets;

  LiveOutput(Terminal terminal, ReportFormat format) {
    this.terminal = terminal;
    this.format = format;
    page = terminal.writingTo(printed);
    lines = new JsonLinesWriter(printed, false);
    text = new TextPrinter(page, false, false);
    messages = new Spool(
        MESSAGE_BYTES,
        count -> note(count + " messages were left out, since standard error was not read in time"),
        failure::complete);
    packets = new Spool(PACKET_BYTES, new Unprinted(), failure::complete);
  }

  private final class Unprinted implements Spool.Losses {
    @Override
    public void begin() {
      note(
          "standard output is not being read, so packets are not printed for now; forwarding and --record go on");
    }

    @Override
    public void end(long count) {
      note((count == 1 ? "1 packet was" : count + " packets were")
          + " not printed, since standard output was not read in time");
    }
  }

  void print(Reading reading) {
    Outcome outcome = format == ReportFormat.JSONL ? lines.write(reading) : text.print(reading);
    lines.flush();
    page.flush();
    byte[] bytes = printed.toByteArray();
    printed.reset();
    packets.add(bytes.length, () -> terminal.writeUnbuffered(bytes));
    if (outcome.error() != null) {
      problem(reading.describe(), outcome.error());
    }
  }

  void note(String message) {
    messages.add(message.length(), () -> terminal.note(message));
  }

  void problem(String place, String message) {
    messages.add(place.length() + message.length(), () -> terminal.problem(place, message));
  }

  void error(String message) {
    messages.add(message.length(), () -> terminal.error(message));
  }

  /** Blocks until standard output is closed or full. */
  Terminal.OutputFailure awaitFailure() throws InterruptedException, ExecutionException {
    return failure.get();
  }

  @Override
  public void close() {
    packets.close();
    messages.close();
  }
}
