package dev.wirelore.capture.internal.input;

import dev.wirelore.core.Games;
import dev.wirelore.core.InputException;
import dev.wirelore.core.Origin;
import dev.wirelore.core.PacketSink;
import dev.wirelore.core.ReadOptions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the files of one folder or archive. One that cannot be read is reported, and the others still are. */
final class Members implements AutoCloseable {
  /** Where entries can only be unpacked in order, those up to this size are parsed in parallel. */
  private static final int SMALL_ENTRY = 2 << 20;

  private final ReadOptions options;
  private final Bulk bulk;
  private final OrderedReads reads;

  @FunctionalInterface
  interface Opener {
    InputStream open() throws IOException;
  }

  Members(ReadOptions options, PacketSink sink, Bulk bulk) {
    this.options = options;
    this.bulk = bulk;
    reads = new OrderedReads(sink, bulk.takeThreads());
  }

  /** False if the file only repeats another among {@code all}. */
  boolean isNew(String name, String path, Set<String> all) {
    boolean repeat = Games.all().stream().anyMatch(game -> game.repeatsAnother(path, all));
    if (repeat) {
      bulk.skipped.repeats().add(name, 1);
    }
    return !repeat;
  }

  void add(String name, Opener opener) {
    reads.add(into -> {
      try (InputStream in = opener.open()) {
        read(name, in, into);
      } catch (IOException e) {
        into.problem(Origin.of(name, 0), Failures.cause(e));
      }
    });
  }

  /** An entry of an archive that can be opened at any time. */
  void addPacked(String name, Opener opener) {
    reads.add(into -> {
      try (InputStream in = opener.open()) {
        var content = new CutShort(bulk.expanded(in));
        read(name, content, into);
        String cause = content.cause();
        if (cause != null) {
          into.problem(Origin.of(name, 0), cause);
        }
      } catch (IOException e) {
        into.problem(Origin.of(name, 0), Failures.cause(e));
      }
    });
  }

  private void read(String name, InputStream in, PacketSink into) throws IOException {
    try {
      if (!new ReaderChoice(name, options.form(), options, into, bulk).read(in)) {
        bulk.skipped.withoutPackets().add(name, 1);
      }
    } catch (InputException e) {
      into.problem(Origin.NONE, Failures.naming(name, e.getMessage()));
    }
  }

  /** The entry at which an archive stands. False if the archive is damaged inside it. */
  boolean addNext(String name, InputStream entry) throws IOException {
    var content = new CutShort(bulk.expanded(entry));
    byte[] start = content.readNBytes(SMALL_ENTRY);
    if (start.length < SMALL_ENTRY) {
      add(name, () -> new ByteArrayInputStream(start));
    } else {
      add(name, () -> new SequenceInputStream(new ByteArrayInputStream(start), content));
      reads.finish();
    }
    return !problem(name, content.cause());
  }

  /** Reports a cause, if there is one, after all that was added before. */
  boolean problem(String name, @Nullable String cause) {
    if (cause != null) {
      reads.add(into -> into.problem(Origin.of(name, 0), cause));
    }
    return cause != null;
  }

  void finish() {
    reads.finish();
  }

  @Override
  public void close() {
    reads.close();
  }
}
