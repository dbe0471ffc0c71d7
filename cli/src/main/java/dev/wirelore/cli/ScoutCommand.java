package dev.wirelore.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wirelore.analysis.MessageKind;
import dev.wirelore.analysis.MessageLabel;
import dev.wirelore.capture.internal.json.Json;
import dev.wirelore.core.InputException;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Reading;
import dev.wirelore.core.internal.gloss.Glosses;
import dev.wirelore.core.internal.text.Printable;
import dev.wirelore.scout.Meanings;
import dev.wirelore.scout.Part;
import dev.wirelore.scout.Piece;
import dev.wirelore.scout.Proposal;
import dev.wirelore.scout.Samples;
import dev.wirelore.scout.Scout;
import dev.wirelore.scout.WireDraft;
import dev.wirelore.scout.frames.FrameSurvey;
import java.nio.ByteOrder;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "scout",
    description = "Works out the layout of packets from their bytes alone.",
    footer = {"%nExample:", "  wirelore scout --unknown examples/conquer.pcap"})
final class ScoutCommand implements Action {
  private static final int MOST_ENTITIES = 100_000;

  enum Format {
    TEXT,
    JSONL,
    WIRE
  }

  enum Endian {
    LITTLE,
    BIG
  }

  @Mixin
  ReadArguments input = new ReadArguments();

  @Option(names = "--format", description = "text (the default), jsonl or wire.")
  Format format = Format.TEXT;

  @Option(
      names = "--each",
      description = "Judge every packet alone, not with the others of its id.")
  boolean each;

  @Option(names = "--unknown", description = "Only messages that have no layout yet.")
  boolean unknown;

  @Option(
      names = "--endian",
      description = "little or big. With --game raw it is found if not given.")
  @Nullable
  Endian endian;

  @Option(
      names = "--frames",
      description =
          "For a capture of an unknown protocol: find its frames first, on --port or the one busy port.")
  boolean frames;

  private final Set<Long> entityIds = new HashSet<>();
  private Samples samples = new Samples(MessageKind::of);

  @Override
  public void run(Terminal terminal) {
    if (each && format == Format.WIRE) {
      throw new InputException(
          "--format wire gives one layout for each id, so it does not go with --each");
    }
    ByteOrder order = endian == null
        ? null
        : endian == Endian.BIG ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
    Consumer<Reading> taker = reading -> take(reading, order, terminal);
    if (frames) {
      String wire = findFrames(terminal, taker);
      if (format != Format.JSONL) {
        terminal.write((wire + (format == Format.TEXT ? "\n" : "")).getBytes(UTF_8));
      }
    } else {
      input.read(terminal, taker);
    }
    if (!each) {
      samples.noteSampling(terminal::note);
      print(Scout.proposeAll(samples.groups(), order), terminal);
    }
  }

  private String findFrames(Terminal terminal, Consumer<Reading> taker) {
    var comments = new StringBuilder();
    String wire = FrameSurvey.run(
        (options, segments) -> input.readUnfiltered(terminal, options, segments, terminal::flush),
        ObviousPort.of(input, terminal),
        "found",
        note -> {
          terminal.note(note);
          comments.append("// Scout: ").append(note).append(".\n");
        },
        input.packets.filtered(taker));
    // A file outlives the warnings that were printed with it.
    return format == Format.WIRE ? comments + wire : wire;
  }

  private void take(Reading reading, @Nullable ByteOrder order, Terminal terminal) {
    Packet packet = reading.packet();
    if (format != Format.JSONL && entityIds.size() < MOST_ENTITIES) {
      Glosses.sightings(reading).forEach(entity -> entityIds.add(entity.id()));
    }
    if (packet.damage() != null) {
      terminal.problem(reading.describe(), packet.damage());
    } else if (packet.id() != Packet.NO_ID
        && !(unknown && reading.layout() != null && reading.layout().known())) {
      if (each) {
        print(List.of(Scout.propose(List.of(reading), order)), terminal);
      } else {
        samples.add(reading);
      }
    }
    if (samples.isFull() && format == Format.JSONL) {
      // Every packet gets its record, so none can be left out.
      terminal.note("sampled: the packets up to " + reading.number()
          + " were scouted apart from the later ones");
      print(Scout.proposeAll(samples.groups(), order), terminal);
      samples = new Samples(MessageKind::of);
    } else if (samples.isFull()) {
      samples.thin();
    }
  }

  private record Sample(Proposal proposal, int index) {
    Reading reading() {
      return proposal.samples().get(index);
    }
  }

  private void print(List<Proposal> proposals, Terminal terminal) {
    switch (format) {
      case WIRE ->
        terminal.write((frames
                ? WireDraft.messages(proposals)
                : WireDraft.file(proposals, new Meanings(proposals, entityIds)))
            .getBytes(UTF_8));
      case TEXT -> {
        var meanings = new Meanings(proposals, entityIds);
        proposals.forEach(proposal -> printText(proposal, meanings.of(proposal), terminal));
      }
      case JSONL ->
        proposals.stream()
            .flatMap(proposal -> IntStream.range(0, proposal.samples().size())
                .mapToObj(index -> new Sample(proposal, index)))
            .sorted(Comparator.comparingLong(sample -> sample.reading().number()))
            .forEach(sample -> terminal.println(json(sample)));
    }
  }

  private static String json(Sample sample) {
    Packet packet = sample.reading().packet();
    var record = Json.object(
        "n",
        sample.reading().number(),
        "id",
        packet.id(),
        "from",
        packet.sender(),
        "fields",
        json(sample.proposal.split(sample.index)));
    List<Piece> alternative =
        sample.proposal.samples().size() == 1 ? sample.proposal.alternative(0) : List.of();
    if (!alternative.isEmpty()) {
      record.put("alternative", json(alternative));
    }
    return Json.write(record);
  }

  private static List<?> json(List<Piece> pieces) {
    return pieces.stream()
        .map(piece -> Json.object(
            "type",
            piece.type(),
            "offset",
            piece.offset(),
            "length",
            piece.length(),
            "value",
            piece.value()))
        .toList();
  }

  private static void printText(Proposal proposal, List<String> meanings, Terminal terminal) {
    MessageLabel row = MessageLabel.of(proposal.samples().get(0));
    int count = proposal.samples().size();
    terminal.println(terminal.styled(
            "1", row.kind().game() + " " + row.patch() + "  " + row.kind().from() + " " + row.id())
        + "  " + count + (count == 1 ? " packet" : " packets"));
    if (proposal.caveat() != null) {
      terminal.println("Note: " + proposal.caveat());
    }
    var table = new Table("llrl", "field", "type", "confidence", "evidence");
    addRows(table, proposal.parts(), "");
    table.print(terminal);
    meanings.forEach(meaning -> terminal.println("perhaps: " + meaning));
    terminal.println("first packet: " + inline(proposal.split(0)));
    List<Piece> alternative = proposal.alternative(0);
    terminal.println(
        alternative.isEmpty() ? "" : "nearly as likely: " + inline(alternative) + "\n");
  }

  private static void addRows(Table table, List<Part> parts, String indent) {
    for (Part part : parts) {
      table.add(
          indent + part.name(),
          part.type() + part.brackets() + (part.optional() ? ", optional" : ""),
          String.format(Locale.ROOT, "%.2f", part.confidence()),
          part.evidence());
      addRows(table, part.members(), indent + "  ");
    }
  }

  private static String inline(List<Piece> pieces) {
    return pieces.stream()
        .map(piece -> piece.value() instanceof String text && !piece.type().equals("bytes")
            ? Printable.quote(text)
            : piece.value().toString())
        .collect(Collectors.joining(" "));
  }
}
