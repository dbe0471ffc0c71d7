package dev.wirelore.workbench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wirelore.capture.JsonLinesWriter;
import dev.wirelore.capture.PacketReader;
import dev.wirelore.core.Definitions;
import dev.wirelore.core.Interpreter;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.WireSource;
import dev.wirelore.testing.Records;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.openqa.selenium.interactions.Actions;

/** What the tests of the packet, message, map and compare tabs share. */
abstract class ViewsInBrowser extends InBrowser {
  private static final String ARENA = """
      protocol arena { charset "UTF-8" }
      frame { length: u16, id: u8, body: bytes(length) }
      table spells { 2 = "Fire" }
      flags Parts : u8 { position = 1, name = 2 }
      message Update = 1 from server {
        id: u8 in entities
        parts: Parts
        x: u8, y: u8
        if parts.name { name: text(..) }
        sent x, y when parts.position
        entity { id, name, x, y }
      }
      message Cast = 2 from server {
        target: u8 in entities
        spell: u8 in spells
        value: u8
        also twice = value * 2
      }
      message Say = 3 from server { text: text(until 0), volume: u8, pad 1, tail: u16 }
      message Packed = 4 from server { low: bits(4), wide: bits(32), high: bits(4) }
      message Long = 5 from server { values: u8[..] }
      message Enter = 6 from server { id: u8, zone: u8, entity { id, zone } }
      message Real = 8 from server { x: f32, y: f64 }
      message Pair = 7 from server { x: u32, y: u32 }
      """;

  /** A frame of the arena protocol, in hex. */
  static String frame(int id, String body) {
    int length = body.replace(" ", "").length() / 2;
    return String.format("%02x%02x%02x%s ", length & 0xFF, length >> 8, id, body.replace(" ", ""));
  }

  void openArena(String hash, String... frames) throws IOException {
    Path file = Files.writeString(defs.resolve("arena.wire"), ARENA);
    Definitions definitions = Definitions.with(WireSource.read(file));
    var options = new ReadOptions().definitions(definitions).game(definitions.game("arena"));
    server.close();
    server = new Workbench(0, options, List.of(defs));
    open(hash, options, reader -> reader.readHex(String.join("", frames)));
  }

  void open(String hash, Path file) {
    open(hash, new ReadOptions(), reader -> reader.read(file));
  }

  private void open(String hash, ReadOptions options, Consumer<PacketReader> reading) {
    server.load(
        "test",
        listener -> reading.accept(new PacketReader(options, new Interpreter(options, listener))));
    browser.get("about:blank");
    browser.get(server.url() + hash);
  }

  /** What {@code decode --format jsonl} prints for one message of a file. */
  static List<JsonNode> decoded(Path file, String name) {
    var out = new ByteArrayOutputStream();
    var writer = new JsonLinesWriter(out, false);
    var options = new ReadOptions();
    new PacketReader(options, new Interpreter(options, writer::write)).read(file);
    writer.flush();
    return out.toString(UTF_8)
        .lines()
        .map(Records::parse)
        .filter(record -> record.path("name").asText().equals(name))
        .toList();
  }

  /** Runs the body of an async function in the page, and returns its result. */
  JsonNode script(String body) {
    return Records.parse((String) browser.executeAsyncScript("(async () => {" + body
        + "})().catch(String).then(result => arguments[0](JSON.stringify(result ?? null)))"));
  }

  List<String> texts(String selector) {
    return Records.JSON.convertValue(
        script("return [...document.querySelectorAll(`" + selector + "`)].map(e => e.textContent)"),
        Records.JSON.getTypeFactory().constructCollectionType(List.class, String.class));
  }

  void choose(String id, String value) {
    script("const menu = document.getElementById('" + id + "'); menu.value = '" + value
        + "'; menu.dispatchEvent(new Event('change'))");
  }

  void press(CharSequence... keys) {
    new Actions(browser).sendKeys(keys).perform();
  }
}
