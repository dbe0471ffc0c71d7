package dev.wirelore.core.internal.memo;

import dev.wirelore.core.Codec;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Sender;
import dev.wirelore.core.layout.Layout;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Something that all readings with one codec, sender, id and layout share. An input can hold any
 * number of ids, so the oldest entries make way. Not safe to share between threads.
 */
public final class MessageMemo<T> {
  private static final int BUCKETS = 1024;
  private static final int LONGEST_CHAIN = 8;
  private final Function<Reading, T> maker;

  @SuppressWarnings({"unchecked", "rawtypes"})
  private final @Nullable Entry<T>[] buckets = new Entry[BUCKETS];

  private static final class Entry<T> {
    final Codec codec;
    final @Nullable Layout layout;
    final @Nullable Sender sender;
    final int id;
    final T value;

    @Nullable
    Entry<T> older;

    Entry(Reading reading, T value) {
      this.codec = reading.codec();
      this.layout = reading.layout();
      this.sender = reading.packet().sender();
      this.id = reading.packet().id();
      this.value = value;
    }
  }

  public MessageMemo(Function<Reading, T> maker) {
    this.maker = maker;
  }

  @SuppressWarnings("ReferenceEquality")
  public T get(Reading reading) {
    Packet packet = reading.packet();
    int bucket = (packet.id() * 2 + (packet.sender() == Sender.CLIENT ? 0 : 1)) & (BUCKETS - 1);
    for (Entry<T> entry = buckets[bucket]; entry != null; entry = entry.older) {
      if (entry.layout == reading.layout()
          && entry.id == packet.id()
          && entry.sender == packet.sender()
          && entry.codec == reading.codec()) {
        return entry.value;
      }
    }
    return add(reading, bucket);
  }

  private T add(Reading reading, int bucket) {
    var added = new Entry<>(reading, maker.apply(reading));
    added.older = buckets[bucket];
    buckets[bucket] = added;
    Entry<T> last = added;
    for (int length = 1; length < LONGEST_CHAIN && last.older != null; length++) {
      last = last.older;
    }
    last.older = null;
    return added.value;
  }
}
