package dev.wirelore.ffxi.internal;

import dev.wirelore.core.Game;
import dev.wirelore.core.PacketSink;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.internal.cipher.Md5;
import dev.wirelore.core.spi.Transport;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the key of each zone connection in a capture. */
final class ZoneTransport implements Transport {
  /** LandSandBoat adds to one byte of the key, which may wrap; each zone then adds 2. */
  private static final int LOWEST_OFFSET = -96;

  private static final int HIGHEST_OFFSET = 640;
  private static final int RECENT_KEYS = 32;

  /** Flows with no sign of the game share the wide searches: so many at first, then one in so many tries. */
  private static final int SPARE_SEARCHES = 256;

  private final Game game;
  private final ReadOptions options;
  private final PacketSink sink;
  private final Deque<ZoneKey> recent = new ArrayDeque<>();
  private final List<ZoneKey> guesses = new ArrayList<>();
  private long credit = SPARE_SEARCHES * SPARE_SEARCHES;

  /** A datagram's packets, and the key that opened it. */
  record Opened(byte[] packets, ZoneKey key) {}

  ZoneTransport(Game game, ReadOptions options, PacketSink sink) {
    this.game = game;
    this.options = options;
    this.sink = sink;
  }

  @Override
  public Set<Integer> ports() {
    return Set.of(54230);
  }

  @Override
  public boolean datagrams() {
    return true;
  }

  @Override
  public Flow flow() {
    return new ZoneFlow(this, game, options, sink);
  }

  /** Whether a wide search can be spared for a datagram that is most likely foreign. */
  boolean sparesSearch() {
    boolean spared = ++credit >= SPARE_SEARCHES;
    credit -= spared ? SPARE_SEARCHES : 0;
    return spared;
  }

  /** Tries the keys of this capture's other zones and, if {@code widely}, all the guesses. */
  @Nullable
  Opened open(byte[] datagram, boolean widely) {
    Opened opened = open(datagram, recent);
    return opened == null && widely ? open(datagram, guesses()) : opened;
  }

  private @Nullable Opened open(byte[] datagram, Iterable<ZoneKey> keys) {
    for (ZoneKey key : keys) {
      byte[] packets = Datagram.open(datagram, key);
      if (packets != null) {
        remember(key.plus(ZoneKey.ZONING));
        remember(key);
        return new Opened(packets, key);
      }
    }
    return null;
  }

  private void remember(ZoneKey key) {
    recent.remove(key);
    recent.addFirst(key);
    if (recent.size() > RECENT_KEYS) {
      recent.removeLast();
    }
  }

  private List<ZoneKey> guesses() {
    if (guesses.isEmpty()) {
      List<ZoneKey> bases = Stream.concat(
              options.keys().stream(), Stream.of(ZoneKey.EMULATOR_DEFAULT))
          .filter(key -> key.length == ZoneKey.LENGTH || key.length == Md5.LENGTH)
          .map(ZoneKey::new)
          .toList();
      for (int offset = 0; offset <= HIGHEST_OFFSET - LOWEST_OFFSET; offset++) {
        for (ZoneKey base : bases) {
          guesses.add(base.plus(offset <= HIGHEST_OFFSET ? offset : HIGHEST_OFFSET - offset));
        }
      }
    }
    return guesses;
  }
}
