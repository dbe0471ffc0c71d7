package dev.wirelore.capture.internal.input;

import dev.wirelore.capture.internal.net.CaptureFile;
import dev.wirelore.capture.internal.net.ForeignPorts;
import dev.wirelore.capture.internal.net.Traffic;
import dev.wirelore.core.PacketSink;
import dev.wirelore.core.ReadOptions;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Looks at the start of one input, and hands all of it to the first reader that it suits. */
public final class ReaderChoice {
  /** A form that allows any text log or notation, but not hex. */
  public static final String PASTED_TEXT = "pasted text";

  /** From the kinds that are known by sure signs to those that take almost anything. */
  private static final List<InputReader> READERS = List.of(
      RawStreams::named,
      Archives::read,
      ReaderChoice::database,
      ReaderChoice::capture,
      ForeignFiles::read,
      TextInputs::records,
      TextInputs::log,
      FollowedStream::read,
      FrameDump::read,
      RawStreams::guessed,
      TextInputs::hex,
      Notations::read);

  private final String name;
  private final @Nullable String form;
  private final ReadOptions options;
  private final PacketSink sink;
  private final @Nullable Bulk bulk;

  /** {@code bulk} says how the input came, if it is one of many in a folder or archive. */
  public ReaderChoice(
      String name,
      @Nullable String form,
      ReadOptions options,
      PacketSink sink,
      @Nullable Bulk bulk) {
    this.name = name;
    this.form = form;
    this.options = options;
    this.sink = sink;
    this.bulk = bulk;
  }

  /** Returns false if the input is of no kind that can hold packets. */
  public boolean read(InputStream source) throws IOException {
    var input = new Input(source, name, form, options, sink, bulk);
    for (InputReader reader : READERS) {
      Verdict verdict = reader.read(input);
      if (verdict != Verdict.NOT_MINE) {
        return verdict == Verdict.READ;
      }
    }
    return input.nothingFound() == Verdict.READ;
  }

  private static Verdict database(Input input) throws IOException {
    return input.form == null && Database.recognises(input.head)
        ? Verdict.of(
            new Database(input.name, input.options, input.games, input.sink).read(input.stream))
        : Verdict.NOT_MINE;
  }

  private static Verdict capture(Input input) throws IOException {
    if (input.form != null || !CaptureFile.recognises(input.head)) {
      return Verdict.NOT_MINE;
    }
    new Traffic(input.name, input.options, input.games, input.sink, ForeignPorts.of(input.sink))
        .read(CaptureFile.open(input.stream));
    return Verdict.READ;
  }
}
