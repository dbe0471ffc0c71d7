package dev.wirelore.scout;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.wirelore.core.Definitions;
import dev.wirelore.core.Node;
import dev.wirelore.core.Protocol;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Sender;
import dev.wirelore.core.Tree;
import dev.wirelore.core.WireSource;
import dev.wirelore.core.internal.catalogue.OffsetTable;
import dev.wirelore.core.internal.text.Paths;
import dev.wirelore.core.layout.Layout;
import dev.wirelore.core.layout.Type;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A layout for binary records: fixed fields, and perhaps one part whose size varies. */
final class BinaryProposal implements Proposal {
  private static final int MOST_ENTRIES = 100_000;
  private static final int MOST_COLUMNS = 2048;
  private final List<Reading> samples;
  private final SharedValues shared;
  private final int distinct;
  private final List<Supplier<Part>> parts = new ArrayList<>();
  private @Nullable Layout layout;

  BinaryProposal(List<Reading> samples, @Nullable ByteOrder order, SharedValues shared) {
    this.samples = samples;
    this.shared = shared;
    // Repeats say nothing new, and the order of the rest shows counters and clocks.
    List<byte[]> rows = samples.stream()
        .map(sample -> ByteBuffer.wrap(sample.packet().body()))
        .distinct()
        .map(ByteBuffer::array)
        .toList();
    distinct = rows.size();
    int origin = samples.get(0).codec().origin();
    boolean bigEndian = order == null
        ? bits(rows, true, origin) < bits(rows, false, origin)
        : order == ByteOrder.BIG_ENDIAN;
    Tail tail = Tail.find(rows, bigEndian, origin);
    tail = tail.start() > MOST_COLUMNS ? new Tail(Tail.Kind.BYTES, MOST_COLUMNS, null, 0, 0) : tail;
    Columns columns = columns(rows, tail.start(), bigEndian);
    List<Segmenter.Cut> cuts = head(columns, tail, origin).cuts();
    // Noise runs on into a tail of plain bytes: where the shortest sample happens to end is no
    // border.
    boolean noisyEnd = tail.kind() == Tail.Kind.BYTES
        && !cuts.isEmpty()
        && cuts.get(cuts.size() - 1).kind() == Segmenter.Kind.NOISE;
    for (Segmenter.Cut cut : cuts.subList(0, cuts.size() - (noisyEnd ? 1 : 0))) {
      parts.addAll(
          cut.equals(tail.counter())
              ? List.of(counter(columns, cut, tail))
              : fields(columns, cut, "unknown" + (origin + cut.at())));
    }
    addTail(rows, tail, bigEndian);
  }

  private static Columns columns(List<byte[]> rows, int width, boolean bigEndian) {
    return new Columns(rows, Math.min(width, MOST_COLUMNS), bigEndian);
  }

  /** What the fixed fields cost in one byte order. */
  private static double bits(List<byte[]> rows, boolean bigEndian, int origin) {
    Tail tail = Tail.find(rows, bigEndian, origin);
    return head(columns(rows, tail.start(), bigEndian), tail, origin).bits();
  }

  private static Segmenter head(Columns columns, Tail tail, int origin) {
    return new Segmenter(
        columns.thinned(), origin, tail.counter() == null ? List.of() : List.of(tail.counter()));
  }

  private Supplier<Part> counter(Columns columns, Segmenter.Cut cut, Tail tail) {
    boolean counts = tail.kind() == Tail.Kind.ARRAY;
    return () -> Part.of(
        counts ? "count" : "length",
        "u" + cut.size() * 8 + columns.suffix(cut.size()),
        counts
            ? "each one more adds " + tail.stride() + " bytes to the packet"
            : "follows the packet's length",
        Part.grade(distinct, 1));
  }

  private void addTail(List<byte[]> rows, Tail tail, boolean bigEndian) {
    double grade = Part.grade(distinct, 0.95);
    if (tail.kind() == Tail.Kind.ARRAY) {
      List<byte[]> entries = rows.stream()
          .flatMap(row -> IntStream.iterate(
                  tail.start(), at -> at < row.length, at -> at + tail.stride())
              .mapToObj(at -> Arrays.copyOfRange(row, at, at + tail.stride())))
          .limit(MOST_ENTRIES)
          .toList();
      List<Supplier<Part>> members = tail.stride() > MOST_COLUMNS
          ? List.of(() -> Part.of("unknown0", "bytes(" + tail.stride() + ")", "", 0))
          : fixed(entries, bigEndian, "unknown");
      parts.add(() -> Part.array(
          "unknownEntries",
          "count",
          members.stream().map(Supplier::get).toList(),
          "entries of " + tail.stride() + " bytes",
          grade));
    } else if (tail.kind() == Tail.Kind.STRINGS) {
      if (tail.stride() == Tail.COUNTED) {
        parts.add(() -> Part.of("count", "u8", "counts the strings that follow", grade));
      }
      parts.add(() -> new Part(
          "unknownText",
          "text(prefix u8)",
          tail.stride() == 1
              ? null
              : tail.stride() == Tail.COUNTED
                  ? "count"
                  : tail.stride() == Tail.TO_THE_END ? ".." : Integer.toString(tail.stride()),
          List.of(),
          false,
          "each size is followed by that much text",
          grade));
      parts.addAll(fixed(
          rows.stream()
              .map(row -> Arrays.copyOfRange(row, row.length - tail.trailer(), row.length))
              .toList(),
          bigEndian,
          "unknownEnd"));
    } else if (tail.kind() != Tail.Kind.NONE) {
      parts.add(() -> tail.kind() == Tail.Kind.TEXT
          ? Part.of("unknownText", "text(.., padded)", "text to the end", grade)
          : Part.of("unknownRest", "bytes(..)", "varies in length, with no pattern found", 0));
    }
  }

  private List<Supplier<Part>> fixed(List<byte[]> rows, boolean bigEndian, String prefix) {
    Columns columns = columns(rows, rows.get(0).length, bigEndian);
    return new Segmenter(columns.thinned(), 0, List.of())
        .cuts().stream()
            .flatMap(cut -> fields(columns, cut, prefix + cut.at()).stream())
            .toList();
  }

  private List<Supplier<Part>> fields(Columns columns, Segmenter.Cut cut, String name) {
    if (cut.kind() != Segmenter.Kind.PACKED) {
      return List.of(field(columns, cut, name));
    }
    return BitFields.parts(
            columns.thinned().bitFields(cut.at(), cut.size()),
            columns.unsigned(cut.at(), cut.size()),
            columns.bigEndian,
            name)
        .stream()
        .<Supplier<Part>>map(part -> () -> part)
        .toList();
  }

  /** The evidence is put into words later, once the other messages' values are known too. */
  private Supplier<Part> field(Columns columns, Segmenter.Cut cut, String name) {
    int at = cut.at();
    int size = cut.size();
    boolean number = size <= 8 && Integer.bitCount(size) == 1;
    String unsigned = number ? "u" + size * 8 + columns.suffix(size) : "bytes(" + size + ")";
    if (number && cut.kind() != Segmenter.Kind.REAL) {
      shared.add(samples.get(0), columns.unsigned(at, size));
    }
    return () -> switch (cut.kind()) {
      case NOISE ->
        Part.of(name, "bytes(" + size + ")", "no pattern: random, hashed or enciphered", 0);
      case CONSTANT -> {
        boolean zeros = IntStream.range(at, at + size).allMatch(columns::zero);
        String evidence = zeros
            ? "always zero: padding, or fields not in use"
            : number
                ? Evidence.ofNumbers(columns.unsigned(at, size))
                    + shared.remark(samples.get(0), columns.unsigned(at, size))
                : "always "
                    + HexFormat.of().formatHex(columns.rows.get(0), at, at + Math.min(size, 16))
                    + (size > 16 ? "…" : "");
        yield Part.of(name, unsigned, evidence, Part.grade(distinct, 0.5));
      }
      case TEXT ->
        Part.of(
            name,
            "text(" + size + ")",
            Evidence.ofValues(columns.rows.stream()
                .map(row -> new String(row, at, size, US_ASCII).replace("\0", ""))
                .toList()),
            Part.grade(distinct + 4, 0.95));
      case REAL -> {
        var range = Arrays.stream(columns.reals(at, size)).summaryStatistics();
        yield Part.of(
            name,
            "f" + size * 8 + columns.suffix(size),
            "sensible as a float, from " + Evidence.rounded(range.getMin()) + " to "
                + Evidence.rounded(range.getMax()),
            Part.grade(distinct, 0.98));
      }
      case INTEGER, PACKED -> integer(columns, cut, name);
    };
  }

  private Part integer(Columns columns, Segmenter.Cut cut, String name) {
    long[] unsigned = columns.unsigned(cut.at(), cut.size());
    Optional<String> dates = Clock.asDates(unsigned);
    if (dates.isPresent()) {
      return Part.of(name, "u64" + columns.suffix(8), dates.get(), Part.grade(distinct, 0.95));
    }
    long[] signed = columns.signed(cut.at(), cut.size());
    LongSummaryStatistics range = Arrays.stream(signed).summaryStatistics();
    double reach = Math.max(-(double) range.getMin(), (double) range.getMax());
    // Values that are all far below zero are more likely a clock or an id with its top bit set.
    boolean negative = range.getMin() < 0
        && reach < Math.pow(2, range.getMax() < 0 ? cut.size() * 6 : cut.size() * 8 - 2);
    long[] values = negative ? signed : unsigned;
    // Zeros at the high end might as well be padding, so such a width is less sure.
    double ceiling =
        cut.size() > 1 && columns.zero(columns.place(cut.at(), cut.size(), cut.size() / 2))
            ? 0.75
            : 0.95;
    return Part.of(
        name,
        (negative ? "i" : "u") + cut.size() * 8 + columns.suffix(cut.size()),
        Evidence.ofNumbers(values) + shared.remark(samples.get(0), values),
        Part.grade(distinct, ceiling));
  }

  @Override
  public List<Reading> samples() {
    return samples;
  }

  @Override
  public List<Part> parts() {
    return parts.stream().map(Supplier::get).toList();
  }

  /** The engine does the splitting, so that it cannot differ from what the definition gives. */
  @Override
  public List<Piece> split(int sample) {
    if (layout == null) {
      Protocol protocol = Definitions.with(List.of(new WireSource(
              "proposal",
              "protocol proposal\n" + WireDraft.message("Draft", "= 0 from server", parts()))))
          .protocol("proposal");
      layout = protocol.codec(protocol.defaultPatch()).layouts(Sender.SERVER, 0).get(0);
    }
    byte[] body = samples.get(sample).packet().body();
    var pieces = new ArrayList<Piece>();
    var packed = new ArrayList<Node>();
    Paths.leaves(Tree.decode(layout, body, 0, body.length, 0).root(), (path, node) -> {
      // A piece is whole bytes, so fields that share bytes make one piece.
      if (node.start() % 8 != 0 || node.end() % 8 != 0) {
        packed.add(node);
        if (node.end() % 8 == 0) {
          int start = packed.get(0).start() / 8;
          pieces.add(new Piece(
              "bits",
              start,
              node.end() / 8 - start,
              packed.stream().map(Node::value).toList()));
          packed.clear();
        }
        return;
      }
      String type = node.type() instanceof Type.Text
          ? "text"
          : node.type() instanceof Type.Blob
              ? "bytes"
              : OffsetTable.describe(node.type())
                  + (node.type() instanceof Type.Real real && real.bigEndian() ? "be" : "");
      if (node.end() > node.start()) {
        pieces.add(
            new Piece(type, node.start() / 8, (node.end() - node.start()) / 8, node.value()));
      }
    });
    return pieces;
  }

  @Override
  public @Nullable String caveat() {
    return distinct >= ENOUGH_SAMPLES
        ? null
        : "too little evidence: " + distinct + (distinct == 1 ? " sample" : " different samples")
            + ", where " + ENOUGH_SAMPLES + " or more are needed to tell fields apart";
  }
}
