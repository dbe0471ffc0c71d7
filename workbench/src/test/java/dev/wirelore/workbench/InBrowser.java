package dev.wirelore.workbench;

import dev.wirelore.capture.PacketReader;
import dev.wirelore.core.Interpreter;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.testing.Chromium;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;

/** The page in real Chromium. With -Dwirelore.screenshots=DIR a test also saves pictures of its views. */
@Timeout(120)
abstract class InBrowser {
  static final String EDITOR = "const e = document.querySelector('.CodeMirror').CodeMirror;";

  @TempDir
  Path defs;

  Workbench server;
  ChromeDriver browser;

  @BeforeEach
  void start() {
    browser = Chromium.start();
    server = new Workbench(0, new ReadOptions(), List.of(defs));
    browser.get(server.url());
  }

  @AfterEach
  void stop() {
    if (browser != null) {
      browser.quit();
      server.close();
    }
  }

  /** Waits until an element that is on show holds some text. */
  WebElement await(String selector, String text) throws InterruptedException {
    return Chromium.await(browser, selector, text);
  }

  /** Opens files as the command line does, and waits until they are read. */
  void open(Path... files) throws InterruptedException {
    var options = new ReadOptions();
    String title = files.length + " of " + files[0].getFileName();
    server.load(
        title,
        session -> Stream.of(files)
            .forEach(new PacketReader(options, new Interpreter(options, session))::read));
    await("#title", title);
    await("#export[href]", "");
  }

  void paste(String text) throws InterruptedException {
    browser.executeScript("arguments[0].value = arguments[1]", await("#pasted", ""), text);
    click("#read-paste", "");
  }

  /** What the editor holds. */
  String text() {
    return (String) browser.executeScript(EDITOR + "return e.getValue()");
  }

  void replace(String from, String to) {
    browser.executeScript(
        EDITOR + "const at = e.getValue().indexOf(arguments[0]);"
            + "e.replaceRange(arguments[1], e.posFromIndex(at), e.posFromIndex(at + arguments[0].length))",
        from,
        to);
  }

  void drop(String name, String text) {
    browser.executeScript("""
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([arguments[1]], arguments[0]));
        document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));""", name, text);
  }

  void filter(String expression) throws InterruptedException {
    await("#where", "").sendKeys(Keys.chord(Keys.CONTROL, "a"), expression, Keys.ENTER);
  }

  /** Starts another server at the same address, and leaves the page as it is. */
  void restart(Callable<?> meanwhile) throws Exception {
    int port = URI.create(server.url()).getPort();
    server.close();
    meanwhile.call();
    server = new Workbench(port, new ReadOptions(), List.of(defs));
  }

  void click(String selector, String text) throws InterruptedException {
    try {
      await(selector, text).click();
    } catch (StaleElementReferenceException redrawn) {
      click(selector, text);
    }
  }

  void picture(String name) throws IOException {
    String folder = System.getProperty("wirelore.screenshots");
    if (folder != null) {
      Files.write(Path.of(folder, name + ".png"), browser.getScreenshotAs(OutputType.BYTES));
    }
  }
}
