package dev.wirelore.codegen.wireshark;

import static dev.wirelore.core.Sender.CLIENT;
import static dev.wirelore.core.Sender.SERVER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wirelore.codegen.Generators;
import dev.wirelore.core.Definitions;
import dev.wirelore.core.InputException;
import dev.wirelore.core.Protocol;
import dev.wirelore.core.WireSource;
import dev.wirelore.testing.Outside;
import dev.wirelore.testing.Pcap;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.Deflater;
import java.util.zip.DeflaterInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs generated dissectors in tshark, on bytes that were worked out by hand. */
class DissectorTest {
  private static final int PORT = 7000;
  private static final String FRAMED = """
      protocol own { tcp 7000 }
      frame { length: u16, id: u32, body: bytes(length) }
      """;
  private static final String LOBBY = """
      protocol own { endian big; tcp 7000; udp 7000; var playing: bool = false }
      frame when !playing { length: u16, id: u8, body: bytes(length - 3) }
      frame when playing { length: u8, id: u8, body: bytes(length) }
      message Join = 1 from client when !playing { name: text(prefix u8), set playing = true }
      message Move = 1 from both when playing { x: i16 }
      message Leave = 2 from server { set playing = false }
      """;
  private static final String JOIN = "0007 01 03416e6e";

  @TempDir
  Path folder;

  private static byte[] bytes(String hex) {
    return HexFormat.of().parseHex(hex.replace(" ", ""));
  }

  private static byte[] frame(int id, byte[] body) {
    return ByteBuffer.allocate(6 + body.length)
        .putShort(Short.reverseBytes((short) body.length))
        .putInt(Integer.reverseBytes(id))
        .put(body)
        .array();
  }

  private static byte[] deflate(byte[] content, int level) throws IOException {
    var deflater = new Deflater(level);
    try (var packed = new DeflaterInputStream(new ByteArrayInputStream(content), deflater)) {
      return packed.readAllBytes();
    } finally {
      deflater.end();
    }
  }

  private Path generate(String source) throws IOException {
    Definitions definitions = Definitions.with(List.of(new WireSource("own.wire", source)));
    Protocol protocol = definitions.protocol(definitions.ownProtocols().get(0));
    return Generators.wireshark(protocol.codec(protocol.defaultPatch()), Set.of(), folder);
  }

  /** The fields whose filter names match, as {@code name=value} in the order shown. */
  private List<String> dissect(String source, Pcap pcap, String filter, String... options)
      throws Exception {
    var arguments = new ArrayList<Object>(List.of(
        "-n",
        "-T",
        "pdml",
        "-X",
        "lua_script:" + generate(source),
        "-r",
        Files.write(folder.resolve("a.pcap"), pcap.bytes())));
    arguments.addAll(List.of(options));
    String shown = Outside.run("tshark", arguments.toArray());
    assertThat(shown
            .lines()
            .filter(line -> line.contains("Lua Error") || line.contains("_ws.malformed")))
        .isEmpty();
    return Pattern.compile(
            "<field name=\"(?:own|mqtt_wire)\\.(" + filter + ")\" [^>]*? show=\"([^\"]*)\"")
        .matcher(shown)
        .results()
        .map(match ->
            match.group(1).substring(match.group(1).lastIndexOf('.') + 1) + "=" + match.group(2))
        .toList();
  }

  /** Each row is a body's layout, its bytes, and the values that are shown. */
  private void assertRows(String structs, String table) throws Exception {
    var source = new StringBuilder(FRAMED + structs);
    Pcap pcap = Pcap.connected(PORT);
    var expected = new ArrayList<String>();
    int id = Integer.MAX_VALUE;
    for (String row : table.lines().toList()) {
      String[] cells = row.split(" +\\| +", -1);
      source.append("\nmessage M" + id + " = " + id + " from client { " + cells[0] + " }");
      pcap.send(CLIENT, frame(id, bytes(cells[1])));
      expected.add("id=" + id-- + " " + cells[2]);
    }
    assertThat(String.join(" ", dissect(source.toString(), pcap, "id|rest|error|M[\\w.]+"))
            .split(" (?=id=)"))
        .containsExactlyElementsOf(expected);
  }

  @Test
  void readsEachConstruct() throws Exception {
    assertRows("""
        struct Head { size: u8, kind: u8 }
        struct Cell { if wide { value: u16 } else { value: u8 } }
        struct Piece { data: u8[sizes[index]] }
        struct Branching { value: u8, children: Branching[prefix u8] }
        """, """
        a: u24, b: i24be | 010203 fffffe | a=197121 b=-2
        a: zigzag, b: zigzag, c: zigzag | 01 ac02 ffffffffffffffffff01 | a=-1 b=150 c=-9223372036854775808
        a: sbits(3), b: sbits(5) | 7f | a=-1 b=15
        a: bits(4, msb), b: sbits(9, msb), pad 3 bits | 3ff0 | a=3 b=-2
        a: ipv4, b: ipv4le | c0000207 070200c0 | a=192.0.2.7 b=192.0.2.7
        a: ipv6 | 20010db8000000000001000000000001 | a=2001:db8::1:0:0:1
        a: ipv6, b: ipv6 | 00000000000000000000000000000001 00010000000000000000000000000000 | a=::1 b=1::
        a: uuid | 00112233445566778899aabbccddeeff | a=00112233-4455-6677-8899-aabbccddeeff
        a: text(prefix u8, charset "ISO-8859-1") | 03 f13761 | a=ñ7a
        a: bytes(prefix u8) | 02 aabb cc | a=aa:bb rest=cc
        head: Head, data: bytes(head.size) | 0209 aabb | size=2 kind=9 data=aa:bb
        wide: bool, cells: Cell[2] | 01 0100 0200 | wide=1 value=1 value=2
        sizes: u8[3], pieces: Piece[count(sizes)] | 010002 07 0809 | sizes=1 sizes=0 sizes=2 data=7 data=8 data=9
        sizes: u8[2], data: bytes(sum(sizes) - sizes[1]) | 0105 aa | sizes=1 sizes=5 data=aa
        root: Branching | 01 02 0200 0301 0400 | value=1 value=2 value=3 value=4
        mask: u64, parts: u8[popcount(mask)] | 0100000000000080 0708 | mask=9223372036854775809 parts=7 parts=8
        mask: u8[2], parts: u8[popcount(mask)] | 0180 0708 | mask=1 mask=128 parts=7 parts=8
        n: u8, sized(n) { a: u8[..] }, b: u8 | 02 0102 03 | n=2 a=1 a=2 b=3
        n: u8, zlib(n) { text: text(..) }, after: u8 | 02 789ccbc80400013b00d2 07 | n=2 text=hi after=7
        zlib { text: text(..) }, after: u8 | 789c030000000001 07 | text= after=7
        a: u8, if length == 2 { b: u8 } | 0102 | a=1 b=2
        """);
  }

  @Test
  void arithmeticIsExactOn64Bits() throws Exception {
    assertRows("", """
        a: u64be, b: u8[a - 0x20000000000000] | 0020000000000001 07 | a=9007199254740993 b=7
        a: u64be, b: u8[a % 10 - 2] | 0020000000000001 07 | a=9007199254740993 b=7
        a: u32be, b: u8[a * a & 3] | ffffffff 07 | a=4294967295 b=7
        a: i64be, b: u8[a / -1 == a] | 8000000000000000 07 | a=-9223372036854775808 b=7
        a: i8, b: u8[a / 2 + 4], c: u8[(a >> 1) + 5], d: u8[a % 2 + 2] | f9 070809 | a=-7 b=7 c=8 d=9
        a: u8, b: u8[(a << 63) < 0] | 01 07 | a=1 b=7
        a: u64be = rotl(raw, 4) ^ 1 | f123456789abcde0 | a=1311768467463790094
        a: u64be, switch a { 0x20000000000000 { b: u8 } 0x20000000000001 { c: u8 } } | 0020000000000001 07 | a=9007199254740993 c=7
        """);
  }

  @Test
  void bytesThatDoNotFitShowAnError() throws Exception {
    assertRows("struct Chain { next: Chain[prefix u8] }", """
        n: u8, sized(n) { a: u8 } | 02 0102 | n=2 a=1 error=the fields do not fill their sized block
        a: u8[1], b: bytes(a[1]) | 01 01 | a=1 error=an array lacks the entry that the layout asks for
        zlib { a: u8 } | 789ccbc80400013b00d2 | a=104 error=1 bytes of the zlib block are left over
        zlib { a: u16 } | 789ccbc80400013b00d3 | error=the zlib block is damaged
        zlib { a: u16 } | 789ccbc8 | error=the body ends inside a zlib block
        zlib { a: bytes(..) } | %s | error=over the limit of 1048576 inflated bytes in one packet
        root: Chain | %s | error=over the limit of 64 structs inside one another
        a: varint | ffffffffffffffffff02 | error=a varint runs past 64 bits
        """.formatted(
            HexFormat.of().formatHex(deflate(new byte[1_100_000], 9)), "01".repeat(100)));
  }

  @Test
  void aSwitchOf256CasesLoads() throws Exception {
    String cases = IntStream.range(0, 256)
        .mapToObj(i -> i + " { f" + i + ": u8 }")
        .collect(Collectors.joining(" "));
    assertRows("", "kind: u8, switch kind { " + cases + " } | ff 07 | kind=255 f255=7");
  }

  @Test
  void anEnumOf5000ValuesLoadsAndNamesThem() throws Exception {
    String source = FRAMED
        + IntStream.range(0, 5000)
            .mapToObj(i -> "item" + i + " = " + (i - 100))
            .collect(Collectors.joining(", ", "enum Item : i16 { ", " }\n"))
        + "message Pick = 1 from client { item: Item }";
    Pcap pcap = Pcap.connected(PORT);
    List.of("2313", "0100", "9cff").forEach(item -> pcap.send(CLIENT, frame(1, bytes(item))));
    assertThat(dissect(source, pcap, "Pick.item", "-Y", "own.Pick.item in {\"item4999\", -100}"))
        .containsExactly("item=4899", "item=-100");
  }

  @Test
  void aBitTestSeesEveryBitOfALargeU64() throws Exception {
    assertRows("", """
        a: u64be, if (a & 1) == 1 { odd: u8 } else { even: u8 } | fedcba9876543211 07 | a=18364758544493064721 odd=7
        a: u64be, if (a & 1) == 1 { odd: u8 } else { even: u8 } | fffffffffffffffe 07 | a=18446744073709551614 even=7
        a: u64be, if (a >> 63 & 1) == 1 { top: u8 } | 8000000000000001 07 | a=9223372036854775809 top=7
        """);
  }

  @Test
  void textIsReadInItsOwnCharacterSet() throws Exception {
    assertRows("", """
        a: text(.., charset "GBK") | bdf1ccecccecc6f8badcbac3 | a=今天天气很好
        a: text(.., charset "Shift_JIS") | 93fa967b8ceab141 | a=日本語ｱA
        a: text(.., charset "Shift_JIS") | 93fa932093 | a=日� �
        a: text(.., charset "windows-1256") | d3e1c7e3 | a=سلام
        a: text(.., charset "KOI8-R") | cdc9d2 | a=мир
        a: text(.., charset "Big5") | a4a4a4e5 | a=中文
        a: text(.., charset "EUC-KR") | c7d1b1db | a=한글
        a: text(.., charset "EUC-JP") | c6fc8fb0a1 | a=日丂
        a: text(.., charset "IBM037") | c889 | a=Hi
        a: text(.., charset "GB18030") | d6d09439fc36 | a=中😀
        a: text(.., charset "UTF-8") | c3a9f09f9880ff41 | a=é😀�A
        a: text(.., charset "UTF-16LE") | 41003dd800de | a=A😀
        a: text(8, charset "UTF-16LE") | 4100004e00004200 | a=A一
        a: text(.., charset "UTF-16") | fffe41002d4e | a=A中
        a: text(.., charset "UTF-32BE") | 0001f600 | a=😀
        a: text(.., charset "ISO-8859-1") | 410042 | a=A␀B
        a: text(.., charset "ISO-2022-JP") | 1b2442467c | a=⟨bytes 1B2442467C⟩
        """);
  }

  @Test
  void everyCharacterSetOfJavaGivesItsTextOrElseItsBytes() throws Exception {
    var source = new StringBuilder(FRAMED);
    Pcap pcap = Pcap.connected(PORT);
    var random = new Random(1);
    var choices = new ArrayList<List<String>>();
    for (Charset charset : Charset.availableCharsets().values()) {
      if (charset.canEncode()) {
        CharsetEncoder encoder = charset.newEncoder();
        String text = IntStream.concat(
                random.ints(300, 'A', 0x700), random.ints(60, 0x3040, 0xD7A0))
            .filter(c -> Character.isLetter(c) && encoder.canEncode((char) c))
            .mapToObj(Character::toString)
            .collect(Collectors.collectingAndThen(
                Collectors.toList(),
                all -> String.join("", all.subList(Math.max(0, all.size() - 12), all.size()))));
        byte[] bytes = text.getBytes(charset);
        source.append("message M%d = %<d from client { a: text(.., charset \"%s\") }\n"
            .formatted(choices.size(), charset.name()));
        pcap.send(CLIENT, frame(choices.size(), bytes));
        choices.add(List.of(
            "a=" + new String(bytes, charset),
            "a=⟨bytes " + HexFormat.of().withUpperCase().formatHex(bytes) + "⟩"));
      }
    }
    List<String> shown = dissect(source.toString(), pcap, "M\\d+.a");
    assertThat(shown).zipSatisfy(choices, (value, allowed) -> assertThat(value).isIn(allowed));
    assertThat(shown).filteredOn(value -> value.contains("⟨")).hasSizeLessThan(25);
  }

  @ParameterizedTest
  @ValueSource(strings = {"-n", "-2"})
  void eachFrameMeetsTheStateOfItsOwnConnectionAndTime(String passes) throws Exception {
    Pcap pcap = Pcap.connected(PORT)
        .send(CLIENT, bytes("0007 01"))
        .send(CLIENT, bytes("03416e6e 0201fffe 02"))
        .send(CLIENT, bytes("010005"))
        .send(SERVER, bytes("0201 0006 0002"))
        .send(CLIENT, bytes(JOIN))
        .udp(CLIENT, bytes(JOIN + "0201 0007"))
        .udp(SERVER, bytes("0201 0008 0201"));
    assertThat(
            String.join(" ", dissect(LOBBY, pcap, "error|state.playing|Join.name|Move.x", passes)))
        .isEqualTo(
            "playing=0 name=Ann playing=1 x=-2 playing=1 x=5 playing=1 x=6 playing=1 playing=0 name=Ann"
                + " playing=0 name=Ann playing=1 x=7 playing=1 x=8 error=the bytes end inside a frame");
  }

  @Test
  void aVariableThatIsSetFromASecretIsMasked() throws Exception {
    String source = """
        protocol own { tcp 7000, var key: u8 = 0, var seat: u8 = 0 }
        frame { id: u8, body: bytes(2) }
        message Enter = 1 from client { pin: u8 secret, at: u8, set key = pin, set seat = at }
        """;
    Pcap pcap = Pcap.connected(PORT).send(CLIENT, bytes("016307 020000"));
    assertThat(dissect(source, pcap, "state.\\w+")).containsExactly("seat=0", "seat=7");
    assertThat(dissect(source, pcap, "state.key", "-o", "own.secrets:TRUE"))
        .containsExactly("key=0", "key=99");
  }

  @Test
  void aMessageCanTakeBackWhatItsFrameSets() throws Exception {
    String source = """
        protocol own { tcp 7000, var seen: u8 = 0 }
        frame { id: u8, body: bytes(1), set seen = seen + 1 }
        message Idle = 2 from client { set seen = seen }
        """;
    assertThat(dissect(
            source,
            Pcap.connected(PORT).send(CLIENT, bytes("0100 0200 0200 0100 0100")),
            "state.seen"))
        .containsExactly("seen=0", "seen=1", "seen=1", "seen=1", "seen=2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-n", "-2"})
  void aNewConnectionOnTheSamePortsStartsAfresh(String passes) throws Exception {
    Pcap pcap = Pcap.connected(PORT)
        .send(CLIENT, bytes(JOIN))
        .finish(CLIENT)
        .finish(SERVER)
        .handshake()
        .send(CLIENT, bytes(JOIN));
    assertThat(dissect(LOBBY, pcap, "name", passes)).containsExactly("name=Join", "name=Join");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-n", "-2"})
  void withNoLengthEachIdsLayoutGivesTheEnd(String passes) throws Exception {
    String source = """
        protocol own { tcp 7000 }
        frame { id: u16, body: message }
        message Tick = 0x7E from client { time: u32, pad 2 }
        message Say = 0x8C from client { length: u16, sized(length - 4) { text: text(..) } }
        """;
    Pcap pcap = Pcap.connected(PORT);
    for (byte each : bytes("7e00 10000000 0000  8c00 0600 6869  7e00 11000000 0000  9900")) {
      pcap.send(CLIENT, new byte[] {each});
    }
    assertThat(dissect(source, pcap, "error|Tick.time|Say.text", passes))
        .containsExactly(
            "time=16",
            "text=hi",
            "time=17",
            "error=the message has no layout, so nothing says where it ends");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-n", "-2"})
  void zlibFramesOfEveryKindOfBlockEndWhereTheirStreamsDo(String passes) throws Exception {
    String source = """
        protocol own { tcp 7000 }
        frame { zlib { id: u8, body: bytes(..) } }
        message Note = 1 from server { pad 9000, last: u8 }
        """;
    var random = new Random(1);
    var stream = ByteBuffer.allocate(40_000);
    for (int level : new int[] {0, 1, 9}) {
      byte[] content = new byte[9002];
      IntStream.range(0, content.length)
          .forEach(i -> content[i] = (byte) (i % 900 < 300 ? 0 : random.nextInt(7)));
      content[0] = 1;
      content[9001] = (byte) level;
      stream.put(deflate(content, level));
    }
    Pcap pcap = Pcap.connected(PORT);
    for (stream.flip(); stream.hasRemaining(); ) {
      byte[] segment = new byte[Math.min(1400, stream.remaining())];
      stream.get(segment);
      pcap.send(SERVER, segment);
    }
    assertThat(dissect(source, pcap, "error|Note.last", passes))
        .containsExactly("last=0", "last=1", "last=9");
  }

  @Test
  void aNameThatWiresharkHasTakenGetsASuffix() throws Exception {
    String source = """
        protocol mqtt { endian big; bits msb; tcp 1883 }
        frame { id: bits(4), duplicate: bit, qos: bits(2), retain: bit, length: varint, body: bytes(length) }
        message Publish = 3 from both { topic: text(prefix u16), if qos > 0 { packetId: u16 } }
        """;
    assertThat(dissect(
            source,
            Pcap.connected(1883).send(CLIENT, bytes("3103 000161 3205 0001620007")),
            "header.qos|Publish.\\w+"))
        .containsExactly("qos=0", "topic=a", "qos=1", "topic=b", "packetId=7");
  }

  @Test
  void aProtocolWithNoFrameIsRefused() {
    assertThatThrownBy(() -> generate("protocol own\nmessage A = 1 from both {}"))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("needs a framing");
  }
}
