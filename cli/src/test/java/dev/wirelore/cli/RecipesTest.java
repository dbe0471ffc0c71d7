package dev.wirelore.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.testing.Outside;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the recipes to values that are read here from the real logs' bytes, without any layout. */
class RecipesTest {
  private static final Pattern ROW = Pattern.compile("(?m)^ +\\w+ \\| ((?:[0-9A-F]{2} )+)");
  private static final Pattern WORD = Pattern.compile("'([^']*)'|(\\S+)");
  private static final Pattern SQL = Pattern.compile("(?s)```sql file=(\\S+)\n(.*?)```");
  private static final Pattern STEP = Pattern.compile("(?s)```console\n\\$ ([^\n]*)\n(.*?)```");

  @TempDir
  Path home;

  private record Logged(boolean outgoing, ByteBuffer bytes) {
    int id() {
      return bytes.getShort(0) & 0x1FF;
    }

    int bits(int from, int count) {
      int value = 0;
      for (int bit = from + count - 1; bit >= from; bit--) {
        value = value << 1 | bytes.get(bit / 8) >> bit % 8 & 1;
      }
      return value;
    }
  }

  private static Path logs() {
    return Outside.shared("games/ffxi/data");
  }

  private static List<Logged> packets(String log) throws IOException {
    var packets = new ArrayList<Logged>();
    for (String entry : Files.readString(logs().resolve(log)).split("\\R\\R")) {
      String hex =
          ROW.matcher(entry).results().map(row -> row.group(1)).collect(Collectors.joining());
      if (!hex.isEmpty()) {
        packets.add(new Logged(
            entry.contains("Outgoing"),
            ByteBuffer.wrap(HexFormat.of().parseHex(hex.replace(" ", "")))
                .order(ByteOrder.LITTLE_ENDIAN)));
      }
    }
    return packets;
  }

  /** Runs a recipe, and returns all that its last command prints. */
  private List<String> follow(String heading) throws Exception {
    String recipe = Files.readString(Outside.ROOT.resolve("docs/recipes.md"))
        .split("## " + heading)[1]
        .split("\n## ")[0];
    for (Matcher sql = SQL.matcher(recipe); sql.find(); ) {
      Files.writeString(home.resolve(sql.group(1)), sql.group(2));
    }
    List<String> printed = List.of();
    for (Matcher step = STEP.matcher(recipe); step.find(); ) {
      String command = step.group(1);
      printed = command.startsWith(DuckDb.COMMAND) ? DuckDb.run(command, home) : wirelore(command);
      List<String> shown =
          step.group(2).lines().filter(line -> !line.equals("…")).toList();
      if (!shown.isEmpty()) {
        assertThat(printed).containsSubsequence(shown);
      }
    }
    return printed;
  }

  private List<String> wirelore(String command) throws IOException {
    String[] sides = command.split(" > ");
    Run run = Run.of(WORD.matcher(sides[0])
        .results()
        .skip(1)
        .map(word -> word.group(word.group(1) == null ? 2 : 1))
        .map(word -> word.startsWith("logs/") ? logs() + word.substring(4) : word)
        .toArray(String[]::new));
    assertThat(run.status()).as(run.err()).isZero();
    return Files.readAllLines(
        Files.write(home.resolve(sides.length > 1 ? sides[1] : "printed.txt"), run.bytes()));
  }

  @Test
  void theNpcsStandWhereTheirLastUpdatesPutThem() throws Exception {
    var places = new TreeMap<Integer, String>();
    for (Logged packet : packets("packetviewer-2022/full-battle.log")) {
      ByteBuffer b = packet.bytes;
      if (!packet.outgoing && packet.id() == 0x00E && (b.get(10) & 1) == 1) {
        places.put(
            b.getInt(4),
            b.getInt(4) + "," + b.getFloat(12) + "," + b.getFloat(20) + "," + b.getFloat(16));
      }
    }
    assertThat(follow("The NPCs"))
        .map(row -> row.substring(0, row.lastIndexOf(',')))
        .hasSize(8)
        .containsExactlyElementsOf(places.values());
  }

  @Test
  void eachEventIsThatOfTheFirstChoiceAfterItsAction() throws Exception {
    var expected = new ArrayList<String>();
    List<Logged> packets = packets("packetviewer-2019/full.log");
    int action = -1;
    for (int i = 0; i < packets.size(); i++) {
      ByteBuffer b = packets.get(i).bytes;
      if (packets.get(i).id() == 0x01A) {
        action = i;
      } else if (packets.get(i).id() == 0x05B) {
        if (action >= 0 && packets.get(action).bytes.getInt(4) == b.getInt(4)) {
          expected.add(action + 1 + "," + b.getInt(4) + "," + b.getShort(18));
        }
        action = -1;
      }
    }
    assertThat(follow("The event")).hasSize(11).isEqualTo(expected);
  }

  @Test
  void damageLeavesOutTheIdsOfSpellsAndBuffs() throws Exception {
    var values = new TreeMap<Integer, Integer>();
    var damage = new TreeMap<Integer, Integer>();
    // Each of these packets has one result, whose value is at bit 213 and whose message follows.
    for (Logged packet : packets("packetviewer-2022/incoming/0x028.log")) {
      values.merge(packet.bits(40, 32), packet.bits(213, 17), Integer::sum);
      if (Set.of(1, 2, 67).contains(packet.bits(230, 10))) {
        damage.merge(packet.bits(40, 32), packet.bits(213, 17), Integer::sum);
      }
    }
    assertThat(values).containsEntry(449586, 1300);
    assertThat(damage).doesNotContainKey(449586);
    assertThat(follow("Damage"))
        .containsExactlyInAnyOrderElementsOf(damage.entrySet().stream()
            .map(sum -> sum.getKey() + "," + sum.getValue() + ",?")
            .toList());
  }

  private static Set<String> clientIds(String log) throws IOException {
    return packets(log).stream()
        .filter(Logged::outgoing)
        .map(packet -> "0x%03X".formatted(packet.id()))
        .collect(Collectors.toSet());
  }

  @Test
  void theMessagesThatAreNewOrGoneAreInOneLogAlone() throws Exception {
    Set<String> before = clientIds("packetviewer-2019/full.log");
    Set<String> after = clientIds("packetviewer-2022/full.log");
    var expected = new TreeSet<String>();
    before.stream()
        .filter(id -> !after.contains(id))
        .forEach(id -> expected.add("gone: client " + id));
    after.stream()
        .filter(id -> !before.contains(id))
        .forEach(id -> expected.add("new: client " + id));
    assertThat(follow("What changed"))
        .filteredOn(line -> line.matches("(new|gone): .*"))
        .map(line -> line.substring(0, line.indexOf("0x") + 5))
        .containsExactlyInAnyOrderElementsOf(expected);
  }
}
