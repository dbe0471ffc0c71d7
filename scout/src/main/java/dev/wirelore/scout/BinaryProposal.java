package dev.wirelore.scout;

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
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A layout for binary records: runs of fixed fields, and parts of varying size between them. */
final class BinaryProposal implements Proposal {
  private static final int MOST_ENTRIES = 100_000;
  private static final int MOST_COLUMNS = 2048;
  private static final int MOST_SECTIONS = 16;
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
    List<Section> sections = order != null
        ? sections(rows, order == ByteOrder.BIG_ENDIAN, origin)
        : Stream.of(sections(rows, false, origin), sections(rows, true, origin))
            .max(Comparator.comparingDouble(each -> each.stream()
                .mapToDouble(section -> section.segmenter.orderScore())
                .sum()))
            .orElseThrow();
    for (int index = 0; index < sections.size(); index++) {
      Section section = sections.get(index);
      String stem = index == 0
          ? "unknown"
          : index == sections.size() - 1 ? "unknownEnd" : "unknownPart" + (index + 1) + "At";
      String number = index == 0 ? "" : Integer.toString(index + 1);
      parts.addAll(fixed(section, stem, index == 0 ? origin : 0, number));
      addTail(section, number);
    }
  }

  /** Fixed fields, and the part of varying size after them. */
  private record Section(Columns columns, Segmenter segmenter, Tail tail) {
    static Section of(List<byte[]> rows, boolean bigEndian, int origin, boolean last) {
      Tail tail = Tail.find(rows, bigEndian, origin);
      if (tail.start() > MOST_COLUMNS || last && tail.kind() != Tail.Kind.NONE) {
        tail = new Tail(Tail.Kind.BYTES, Math.min(MOST_COLUMNS, tail.start()), null);
      }
      var columns = new Columns(rows, tail.start(), bigEndian);
      return new Section(columns, new Segmenter(columns.thinned(), origin, tail.counter()), tail);
    }
  }

  private static List<Section> sections(List<byte[]> rows, boolean bigEndian, int origin) {
    var sections = new ArrayList<Section>();
    for (List<byte[]> left = rows; left.stream().anyMatch(row -> row.length > 0); ) {
      Section section = Section.of(
          left, bigEndian, sections.isEmpty() ? origin : 0, sections.size() == MOST_SECTIONS);
      sections.add(section);
      left = section.tail.rests(left);
    }
    return sections;
  }

  private List<Supplier<Part>> fixed(Section section, String stem, int origin, String number) {
    var fields = new BinaryFields(section.columns, samples.get(0), shared);
    var found = new ArrayList<Supplier<Part>>();
    for (Segmenter.Cut cut : section.segmenter.cuts()) {
      // Such bytes run on into a tail of them: where the shortest sample happens to end is no
      // border.
      boolean runsOn = section.tail.kind() == Tail.Kind.BYTES
          && cut.end() == section.columns.width
          && (cut.kind() == Segmenter.Kind.NOISE || cut.kind() == Segmenter.Kind.BYTES);
      if (section.segmenter.isCounter(cut)) {
        found.add(() -> counter(section, cut, number));
      } else if (!runsOn) {
        found.addAll(fields.of(cut, stem + (origin + cut.at()), section.segmenter.sureness(cut)));
      }
    }
    return found;
  }

  private Part counter(Section section, Segmenter.Cut cut, String number) {
    boolean counts = section.tail.kind() == Tail.Kind.ARRAY;
    return Part.of(
        (counts ? "count" : "length") + number,
        "u" + cut.size() * 8 + section.columns.suffix(cut.size()),
        counts
            ? "each one more adds " + section.tail.stride() + " bytes to the packet"
            : "follows the packet's length",
        Part.grade(distinct, 1));
  }

  private void addTail(Section section, String number) {
    Tail tail = section.tail;
    Strings strings = tail.strings();
    double grade = Part.grade(distinct, 0.95);
    if (tail.kind() == Tail.Kind.ARRAY) {
      List<Supplier<Part>> members = tail.stride() > MOST_COLUMNS
          ? List.of(() -> Part.of("unknown0", "bytes(" + tail.stride() + ")", "", 0))
          : fixed(entries(section), "unknown", 0, "");
      parts.add(() -> Part.array(
          "unknownEntries" + number,
          "count" + number,
          members.stream().map(Supplier::get).toList(),
          "entries of " + tail.stride() + " bytes",
          grade));
    } else if (strings != null) {
      addStrings(strings, section.columns.suffix(strings.prefix()), number, grade);
    } else if (tail.kind() != Tail.Kind.NONE) {
      parts.add(() -> tail.kind() == Tail.Kind.TEXT
          ? Part.of("unknownText" + number, "text(.., padded)", "text to the end", grade)
          : Part.of("unknownRest", "bytes(..)", "varies in length, with no pattern found", 0));
    }
  }

  private static Section entries(Section section) {
    Tail tail = section.tail;
    return Section.of(
        section.columns.rows.stream()
            .flatMap(row -> IntStream.iterate(
                    tail.start(), at -> at < row.length - tail.trailer(), at -> at + tail.stride())
                .mapToObj(at -> Arrays.copyOfRange(row, at, at + tail.stride())))
            .limit(MOST_ENTRIES)
            .toList(),
        section.columns.bigEndian,
        0,
        true);
  }

  private void addStrings(Strings strings, String order, String number, double grade) {
    if (strings.repeat() == Strings.Repeat.COUNTED) {
      parts.add(() -> Part.of("count" + number, "u8", "counts the strings that follow", grade));
    }
    boolean sized = strings.prefix() > 0;
    parts.add(() -> new Part(
        "unknownText" + number,
        sized ? "text(prefix u" + strings.prefix() * 8 + order + ")" : "text(until 0)",
        switch (strings.repeat()) {
          case ONCE -> null;
          case COUNTED -> "count" + number;
          case TO_THE_END -> "..";
        },
        List.of(),
        false,
        sized ? "each size is followed by that much text" : "text that ends with a zero",
        grade));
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
