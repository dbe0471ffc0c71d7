package dev.wirelore.bench;

import dev.wirelore.core.io.Bytes;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.stream.LongStream;

/** Fixed records of mixed integers and floats whose values move as those of games do. */
record MadeRecords(List<byte[]> rows, Set<Integer> starts, ByteOrder order) {
  private static final int[] SIZES = {1, 1, 2, 2, 4, 4, 4, 4, 8};

  /** Odd seeds are big-endian, and every other pair is packed with no alignment. */
  static MadeRecords of(int seed) {
    var random = new Random(seed * 7919L);
    ByteOrder order = seed % 2 == 0 ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
    var fields = new LinkedHashMap<Integer, LongSupplier>();
    var sizes = new HashMap<Integer, Integer>();
    int length = 0;
    for (int left = 5 + random.nextInt(8); left > 0; left--) {
      int size = SIZES[random.nextInt(SIZES.length)];
      while (seed / 2 % 2 == 0 && length % Math.min(size, 4) != 0) {
        size = SIZES[random.nextInt(SIZES.length)];
      }
      fields.put(
          length,
          size >= 4 && random.nextInt(3) == 0 ? reals(size, random) : integers(size, random));
      sizes.put(length, size);
      length += size;
    }
    var rows = new ArrayList<byte[]>();
    for (int left = 100 + random.nextInt(400); left > 0; left--) {
      byte[] row = new byte[length];
      fields.forEach((at, values) -> Bytes.put(
          row, at, sizes.getOrDefault(at, 0), order == ByteOrder.BIG_ENDIAN, values.getAsLong()));
      rows.add(row);
    }
    return new MadeRecords(rows, fields.keySet(), order);
  }

  private static long below(long bound, Random random) {
    return 1 + (long) (random.nextDouble() * bound);
  }

  private static LongSupplier integers(int size, Random random) {
    long top = 1L << Math.min(size * 8 - 1, 44);
    long scale = (long) Math.pow((double) top, 0.45 + 0.55 * random.nextDouble());
    long[] now = {below(scale, random)};
    long[] pool = LongStream.generate(() -> scale / 2 + below(scale / 2, random))
        .limit(3 + random.nextInt(30))
        .toArray();
    int choices = 2 + random.nextInt(7);
    long step = size < 4 ? 3 : below(600, random);
    long price = size == 1 ? 1 : 10;
    return switch (random.nextInt(9)) {
      case 0 -> () -> now[0]++;
      case 1 -> () -> now[0] += step + below(step / 4 + 1, random);
      case 2 -> () -> now[0] += Math.round(random.nextGaussian() * step);
      case 3 -> () -> pool[random.nextInt(pool.length)];
      case 4 -> () -> random.nextInt(choices);
      case 5 -> () -> below(scale, random);
      case 6 -> () -> price * (long) Math.pow((double) scale, random.nextDouble());
      case 7 -> () -> now[0] = random.nextInt(8) == 0 ? below(scale, random) : now[0];
      default ->
        () -> random.nextInt(3) == 0 ? now[0] - below(Math.min(now[0], 500), random) : now[0];
    };
  }

  private static LongSupplier reals(int size, Random random) {
    double scale = Math.pow(10, random.nextInt(4));
    double[] now = {random.nextGaussian() * scale};
    int kind = random.nextInt(4);
    return () -> {
      now[0] = kind < 2 ? now[0] + random.nextGaussian() * scale / 30 : random.nextDouble() * scale;
      double value = kind % 2 == 1 ? Math.round(now[0] * 100) / 100.0 : now[0];
      return size == 4 ? Float.floatToIntBits((float) value) : Double.doubleToLongBits(value);
    };
  }
}
