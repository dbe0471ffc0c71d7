package dev.wirelore.capture.internal.input;

import dev.wirelore.core.InputException;
import dev.wirelore.core.Origin;
import dev.wirelore.core.spi.LogFormat;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Instant;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Wireshark's Follow TCP Stream and {@code tshark -z follow}: as a hex dump, raw, C arrays or YAML. */
final class FollowedStream implements LogFormat.Lines {
  private static final Pattern TITLE = Pattern.compile("Follow: (\\w+),([\\w-]+)");
  private static final Pattern NODE = Pattern.compile("Node ([01]): (\\S*):(\\d{1,5})");
  private static final Pattern DUMP_ROW =
      Pattern.compile("(\\s*)(\\p{XDigit}{8})  \\p{XDigit}{2}(?: |$)");
  private static final Pattern RAW_ROW = Pattern.compile("(\\s*)(\\p{XDigit}++)\\s*");
  private static final Pattern ARRAY = Pattern.compile("char peer([01])_(\\d+)\\[] = \\{");
  private static final Pattern ARRAY_ROW =
      Pattern.compile("(?:0x\\p{XDigit}{2}[, ]*+)++(?:};)?|};");
  private static final Pattern OLD_YAML = Pattern.compile("peer([01])_(\\d+): !!binary \\|");
  private static final Pattern YAML_KEY =
      Pattern.compile("(?:- )?(peers|packets|packet|peer|host|port|index|timestamp|data):\\s*(.*)");
  private static final Pattern BASE64 = Pattern.compile("[A-Za-z0-9+/]++={0,2}");
  private static final Pattern TIME = Pattern.compile("(\\d{1,11})\\.(\\d{1,9})");
  private static final Pattern FURNITURE = Pattern.compile("={20,}|Filter: .*|# Packet \\d+");
  private static final int ROW_BYTES = 16;
  private static final int MOST_CHUNK_BYTES = 1 << 16;

  private enum Form {
    DUMP,
    RAW,
    ARRAYS,
    YAML,
    /** One that cannot be read, which has been reported. */
    LOSSY
  }

  private final Input input;
  private final ByteArrayOutputStream chunk = new ByteArrayOutputStream();
  private TwoSides sides;
  private Form form;
  private int streams = 1;
  private long[] offsets = new long[2];
  private boolean inData;
  private int peer;
  private String host = "";
  private long chunkLine;

  /** Where the YAML entry starts whose data has not come yet, or 0. */
  private long entryLine;

  private @Nullable Instant time;

  private FollowedStream(Input input, Form form) {
    this.input = input;
    this.form = form;
    sides = new TwoSides(input, streams);
  }

  /** Whether a line is one that only these exports have. */
  static boolean starts(String line) {
    String text = line.strip();
    return TITLE.matcher(text).matches()
        || ARRAY.matcher(text).lookingAt()
        || text.endsWith(": !!binary |");
  }

  static Verdict read(Input input) throws IOException {
    Form form = input.mayBeHex() ? form(input) : null;
    return form == null ? Verdict.NOT_MINE : input.feed(new FollowedStream(input, form));
  }

  private static @Nullable Form form(Input input) throws IOException {
    List<String> head = input.headLines();
    for (String line : head) {
      Matcher title = TITLE.matcher(line.strip());
      if (title.matches() && form(title) == Form.LOSSY) {
        throw new InputException(refusal(title));
      }
      if (title.matches()) {
        return form(title);
      }
      if (ARRAY.matcher(line.strip()).lookingAt()) {
        return Form.ARRAYS;
      }
      if (OLD_YAML.matcher(line.strip()).matches() || line.strip().equals("- peer: 0")) {
        return Form.YAML;
      }
    }
    // Without a title, it shows in the second side's indent.
    List<String> starts = head.stream()
        .filter(line -> line.contains("00000000  ") && DUMP_ROW.matcher(line).lookingAt())
        .map(line -> line.substring(0, line.indexOf("00000000  ")))
        .toList();
    if (starts.contains("") && (starts.contains("\t") || starts.contains("    "))) {
      return Form.DUMP;
    }
    List<String> rows = head.stream().filter(line -> !line.isBlank()).toList();
    return rows.stream().map(line -> line.startsWith("\t")).distinct().count() == 2
            && rows.stream().allMatch(line -> RAW_ROW.matcher(line).matches())
        ? Form.RAW
        : null;
  }

  private static Form form(Matcher title) {
    return switch (title.group(1).equals("tcp") ? title.group(2) : "") {
      case "hex" -> Form.DUMP;
      case "raw" -> Form.RAW;
      case "yaml" -> Form.YAML;
      default -> Form.LOSSY;
    };
  }

  private static String refusal(Matcher title) {
    return title.group(1).equals("tcp")
        ? "a stream followed as " + title.group(2)
            + " has lost every byte that is no printable character; follow it as hex, raw or yaml"
        : "only TCP streams are read in this form, and this one is " + title.group(1)
            + "; give the capture itself";
  }

  @Override
  public void line(String line, long number) {
    String text = line.strip();
    if (text.isEmpty() || form != Form.LOSSY && data(line, text, number)) {
      return;
    }
    endChunk();
    inData = false;
    if (!heading(text, number) && form != Form.LOSSY) {
      input.skipped.line(line, number);
    }
  }

  /** False if the line holds no bytes in the present form. */
  private boolean data(String line, String text, long number) {
    Matcher row = (form == Form.DUMP ? DUMP_ROW : RAW_ROW).matcher(line);
    if (form == Form.DUMP && row.lookingAt()) {
      dumpRow(row.group(1).isEmpty() ? 0 : 1, Long.parseLong(row.group(2), 16), text, number);
    } else if (form == Form.RAW && row.matches()) {
      peer = row.group(1).isEmpty() ? 0 : 1;
      String digits = row.group(2);
      add(HexFormat.of().parseHex(digits, 0, digits.length() & ~1), number);
      endChunk();
      if (digits.length() % 2 == 1) {
        damaged(number, "this line has an odd number of hex digits");
      }
    } else if (form == Form.ARRAYS && inData && ARRAY_ROW.matcher(text).matches()) {
      add(HexFormat.of().parseHex(text.replaceAll("0x|[, };]", "")), number);
      inData = !text.endsWith("};");
    } else if (form == Form.YAML && inData && BASE64.matcher(text).matches()) {
      add(Base64.getDecoder().decode(text.substring(0, text.length() & ~3)), number);
      if (text.length() % 4 != 0) {
        damaged(number, "this line of Base64 is cut off");
      }
    } else {
      return false;
    }
    return true;
  }

  private void damaged(long number, String cause) {
    endChunk();
    sides.gap(peer, 0, cause, Origin.of(input.name, number));
  }

  private void dumpRow(int side, long offset, String text, long number) {
    if (side != peer) {
      endChunk();
    }
    if (offset == 0 && offsets[side] > 0) {
      nextStream();
    }
    peer = side;
    if (offset != offsets[side]) {
      endChunk();
      sides.gap(
          side,
          Math.max(0, offset - offsets[side]),
          HexDump.jump(offsets[side], offset),
          Origin.of(input.name, number));
    }
    byte[] bytes = HexRow.parse(text, false).bytes();
    offsets[side] = offset + bytes.length;
    add(bytes, number);
    if (bytes.length < ROW_BYTES) {
      endChunk();
    }
  }

  private boolean heading(String text, long number) {
    Matcher title = TITLE.matcher(text);
    Matcher node = NODE.matcher(text);
    Matcher array = ARRAY.matcher(text);
    Matcher oldYaml = OLD_YAML.matcher(text);
    Matcher key = YAML_KEY.matcher(text);
    if (title.matches()) {
      nextStream();
      form = form(title);
      if (form == Form.LOSSY) {
        input.sink.problem(Origin.of(input.name, number), refusal(title));
      }
    } else if (node.matches()) {
      sides.name(Integer.parseInt(node.group(1)), node.group(2), Integer.parseInt(node.group(3)));
    } else if (array.lookingAt()) {
      numbered(Form.ARRAYS, array, number);
    } else if (oldYaml.matches()) {
      numbered(Form.YAML, oldYaml, number);
    } else if (key.matches() && (form == Form.YAML || key.group(1).equals("peers"))) {
      yaml(key.group(1), key.group(2), number);
    } else {
      return FURNITURE.matcher(text).matches();
    }
    return true;
  }

  /** In these forms {@link #offsets} counts each side's chunks. */
  private void numbered(Form shown, Matcher name, long number) {
    int side = Integer.parseInt(name.group(1));
    if (shown != form || name.group(2).equals("0") && offsets[side] > 0) {
      nextStream();
    }
    form = shown;
    peer = side;
    offsets[side]++;
    inData = true;
    chunkLine = number;
  }

  private void yaml(String key, String value, long number) {
    Matcher seconds = TIME.matcher(value);
    switch (key) {
      case "peers" -> {
        nextStream();
        form = Form.YAML;
      }
      case "packet" -> {
        endEntry();
        entryLine = number;
      }
      case "peer" -> peer = value.equals("0") ? 0 : 1;
      case "host" -> host = value;
      case "port" ->
        sides.name(peer, host, value.matches("\\d{1,5}") ? Integer.parseInt(value) : 0);
      case "timestamp" ->
        time = seconds.matches()
            ? Instant.ofEpochSecond(
                Long.parseLong(seconds.group(1)),
                Long.parseLong((seconds.group(2) + "00000000").substring(0, 9)))
            : null;
      case "data" -> {
        entryLine = 0;
        inData = true;
        chunkLine = number;
      }
      default -> {}
    }
  }

  private void endEntry() {
    if (entryLine > 0) {
      sides.gap(peer, 0, HexDump.NO_BYTES, Origin.of(input.name, entryLine));
    }
    entryLine = 0;
  }

  private void add(byte[] bytes, long number) {
    chunkLine = chunkLine == 0 ? number : chunkLine;
    chunk.writeBytes(bytes);
    if (chunk.size() > MOST_CHUNK_BYTES) {
      endChunk();
    }
  }

  private void endChunk() {
    Origin origin = Origin.of(input.name, chunkLine).at(time);
    if (chunk.size() > 0) {
      sides.data(peer, chunk.toByteArray(), origin);
    } else if (chunkLine > 0) {
      sides.gap(peer, 0, HexDump.NO_BYTES, origin);
    }
    chunk.reset();
    chunkLine = 0;
  }

  private void nextStream() {
    finish();
    streams += sides.isEmpty() ? 0 : 1;
    sides = new TwoSides(input, streams);
    offsets = new long[2];
    time = null;
  }

  @Override
  public void finish() {
    endChunk();
    endEntry();
    sides.close();
  }
}
