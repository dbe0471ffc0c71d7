package dev.wirelore.scout.frames;

import dev.wirelore.core.InputException;
import dev.wirelore.core.Sender;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds each side's frames, greeting and id, and says where it may be wrong. */
final class FrameFinder {
  private final boolean datagrams;
  private final Map<Sender, Side> sides = new EnumMap<>(Sender.class);
  private final Map<Sender, Found> found = new EnumMap<>(Sender.class);
  private final Map<Sender, List<String>> fields = new EnumMap<>(Sender.class);

  /** The sides that each warning is about. */
  private final Map<String, Set<Sender>> warnings = new LinkedHashMap<>();

  private final @Nullable Compression compression;
  private long bigEndianVotes;

  /** The frames have a varint length shortened to one byte, so that what follows it lies at one offset. */
  private record Found(Walk walk, Greeting greeting, List<Frame> frames, byte[] trailer) {
    Cutting cutting() {
      return walk.cutting;
    }
  }

  /** Throws an {@link InputException} that says why, if no framing fits. */
  FrameFinder(Map<Sender, List<Stretch>> stretches, boolean datagrams) {
    this.datagrams = datagrams;
    stretches.forEach((sender, own) -> sides.put(sender, Side.of(own)));
    Map<Sender, CuttingChoice.Option> options = CuttingChoice.of(sides, datagrams);
    sides.forEach((sender, side) -> settle(sender, side, options.get(sender)));
    if (found.isEmpty()) {
      throw new InputException(String.join("; ", warnings()));
    }
    compression = found.values().stream()
                .allMatch(each -> each.cutting().equals(Compression.CUTTING))
            && found.values().stream().allMatch(each -> each.greeting.steps().isEmpty())
        ? Compression.find(frames(Sender.SERVER), frames(Sender.CLIENT))
        : null;
    if (compression == null) {
      found.forEach((sender, own) -> {
        Field id = id(sender, own);
        int shortest = own.frames.stream().mapToInt(Frame::size).min().orElse(0);
        fields.put(sender, FrameDraft.fields(own.cutting(), id, own.trailer, shortest));
        bigEndianVotes += bigEndianVotes(own, id);
      });
    }
  }

  /** A wide number in the header settles the byte order. Else a small number at the start of a body hints at it. */
  private static long bigEndianVotes(Found own, @Nullable Field id) {
    List<Field> header = Stream.of(
            own.cutting() instanceof Cutting.ByLength length ? length.field() : null, id)
        .filter(Objects::nonNull)
        .toList();
    int body = header.stream().mapToInt(Field::end).max().orElse(0);
    return header.stream()
        .map(Field::coding)
        .filter(coding -> coding.isBinary() && coding.width > 1)
        .mapToLong(coding -> coding.littleEndian ? Integer.MIN_VALUE : Integer.MAX_VALUE)
        .findFirst()
        .orElseGet(() -> own.frames.stream()
            .map(Frame::bytes)
            .filter(bytes -> bytes.length >= body + 2)
            .mapToLong(bytes -> (bytes[body] == 0 ? 1 : 0) - (bytes[body + 1] == 0 ? 1 : 0))
            .sum());
  }

  private List<Frame> frames(Sender sender) {
    Found own = found.get(sender);
    return own == null ? List.of() : own.frames;
  }

  /** {@code %s} stands for the side. */
  private void warn(Sender sender, String warning) {
    warnings.computeIfAbsent(warning, fresh -> new LinkedHashSet<>()).add(sender);
  }

  /** What the user should know beside the result. */
  List<String> warnings() {
    return warnings.entrySet().stream()
        .map(warning -> warning
            .getKey()
            .formatted(
                warning.getValue().size() > 1
                    ? "each side"
                    : "the " + warning.getValue().iterator().next()))
        .toList();
  }

  private void settle(Sender sender, Side side, CuttingChoice.@Nullable Option option) {
    if (option == null && !datagrams) {
      warn(
          sender,
          "no length field or terminator fits what %s sends"
              + (side.looksRandom()
                  ? ", which looks encrypted or compressed"
                  : ": the capture may be too short, or a message's size may follow from its id or its fields"));
      return;
    }
    Walk walk = option == null
        ? new Walk(side.stretches, new Cutting.Whole(), Integer.MAX_VALUE)
        : Objects.requireNonNull(option.fits().get(sender)).walk;
    List<Frame> frames =
        walk.frames().stream().map(frame -> evened(frame, walk.cutting)).toList();
    Greeting greeting = Greeting.of(side.stretches, walk);
    found.put(sender, new Found(walk, greeting, frames, FrameDraft.trailer(frames, walk.cutting)));
    if (side.looksRandom()) {
      warn(
          sender,
          "what %s sends looks encrypted or compressed, so its messages may have no fields to find");
    }
    if (option != null) {
      doubtFrames(sender, option, walk, frames);
    }
    if (greeting.exceptions() > 0) {
      warn(
          sender,
          "%s does not open all connections alike, so some will be misread; declare their first frames by hand");
    } else if (!greeting.steps().isEmpty()) {
      warn(sender, "%s opens with bytes that are no such frame, which are taken for a greeting");
    }
  }

  private void doubtFrames(
      Sender sender, CuttingChoice.Option option, Walk walk, List<Frame> frames) {
    if (walk.faulted > 0) {
      warn(
          sender,
          "the frames of %s may be wrong, or change their form: they do not fit " + walk.faulted
              + " of its segments");
    } else if (walk.cutting instanceof Cutting.Fixed) {
      warn(sender, "the frames of %s all have one size here, so a length field would not show");
    } else if (!option.isAmplyProven()) {
      warn(sender, "the frames of %s may be wrong: few segments of different sizes bear them out");
    }
    if (walk.cutting instanceof Cutting.ByTerminator end && !startAlike(walk, frames)) {
      warn(
          sender,
          "the frames of %s may be only parts of messages: those that follow a "
              + "0x%02X".formatted(end.closing()) + " within a segment start unlike the others");
    }
  }

  /** A terminator may also separate the lines or fields of a message. */
  private static boolean startAlike(Walk walk, List<Frame> frames) {
    Set<Byte> firsts = walk.runs.stream()
        .filter(run -> run.to() > run.from())
        .map(run -> run.stretch().bytes()[run.from()])
        .collect(Collectors.toSet());
    long unlike =
        frames.stream().filter(frame -> !firsts.contains(frame.bytes()[0])).count();
    return 10 * unlike <= frames.size();
  }

  private static Frame evened(Frame frame, Cutting cutting) {
    if (!(cutting instanceof Cutting.ByLength length) || length.field().coding() != Coding.VARINT) {
      return frame;
    }
    int offset = length.field().offset();
    byte[] even = Arrays.copyOfRange(
        frame.bytes(), Coding.VARINT.widthAt(frame.bytes(), offset) - 1, frame.size());
    System.arraycopy(frame.bytes(), 0, even, 0, offset);
    return new Frame(frame.connection(), frame.arrival(), even);
  }

  /** Sides that are cut alike nearly always have their ids in the same place. */
  private @Nullable Field id(Sender sender, Found own) {
    // A frame of one size needs a body.
    int trailer = own.cutting() instanceof Cutting.Fixed ? 1 : own.trailer.length;
    var alone = new IdChoice(List.of(own.frames), own.cutting(), trailer);
    IdChoice.Result result = new IdChoice(
            found.values().stream()
                .filter(each -> each.cutting().equals(own.cutting()))
                .map(Found::frames)
                .toList(),
            own.cutting(),
            trailer)
        .find();
    IdChoice.Result apart = alone.find();
    Field shared = result.field();
    Field single = apart.field();
    if (shared == null) {
      result = apart;
    } else if (single != null && apart.doubt() == null && single.end() <= shared.offset()) {
      result = new IdChoice.Result(single, "the other side's seems to be " + shared);
    }
    if (result.field() == null) {
      warn(sender, "no id was found for %s: " + result.doubt());
    } else if (result.doubt() != null) {
      warn(sender, "the id of %s, " + result.field() + ", is a guess: " + result.doubt());
    }
    return result.field();
  }

  boolean cuts(Sender sender) {
    return found.containsKey(sender);
  }

  /** Where the frames of a stretch begin that does not open its connection. */
  int firstFrame(Sender sender, int stretch) {
    Stretch own = Objects.requireNonNull(sides.get(sender)).stretches.get(stretch);
    return own.opens()
        ? 0
        : own.start(Objects.requireNonNull(found.get(sender)).walk.leads[stretch]);
  }

  /** The variables of a connection whose greetings are over. */
  Map<String, Long> afterGreetings() {
    var state = new HashMap<String, Long>();
    found.forEach((sender, own) -> {
      if (!own.greeting.steps().isEmpty()) {
        state.put(sender + "Greetings", (long) own.greeting.steps().size());
      }
    });
    return state;
  }

  /** The start of a {@code .wire} file: the protocol block and its frames. */
  String wire(String name, int port) {
    var variables = new StringBuilder(compression == null ? "" : compression.variables());
    var frames = new StringBuilder(compression == null ? "" : compression.frames());
    found.forEach((sender, own) -> {
      List<Cutting> steps = own.greeting.steps();
      variables.append(steps.isEmpty() ? "" : "  var " + sender + "Greetings: u8 = 0\n");
      for (int i = 0; i < steps.size(); i++) {
        var lines = new ArrayList<>(FrameDraft.fields(steps.get(i), null, new byte[0], 0));
        lines.add("set " + sender + "Greetings = " + (i + 1));
        frames.append(
            frame("from " + sender + " when " + sender + "Greetings == " + i + " ", lines));
      }
    });
    boolean same = found.size() == sides.size() && Set.copyOf(fields.values()).size() == 1;
    fields.entrySet().stream()
        .map(side -> frame(same ? "" : "from " + side.getKey() + " ", side.getValue()))
        .distinct()
        .forEach(frames::append);
    fields.forEach(
        (sender, lines) -> frames.append(BodyTypes.of(lines, frames(sender)).wire(sender)));
    return "protocol " + name + " {\n  endian "
        + (bigEndianVotes > 0 || compression != null ? "big" : "little") + "\n  "
        + (datagrams ? "udp " : "tcp ") + port + "\n" + variables + "}\n" + frames;
  }

  private static String frame(String condition, List<String> lines) {
    return "\nframe " + condition + "{\n  " + String.join("\n  ", lines) + "\n}\n";
  }
}
