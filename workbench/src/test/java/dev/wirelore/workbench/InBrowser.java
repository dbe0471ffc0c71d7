package dev.wirelore.workbench;

import dev.wirelore.core.ReadOptions;
import dev.wirelore.testing.Outside;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** The page in real Chromium. With -Dwirelore.screenshots=DIR a test also saves pictures of its views. */
@Timeout(120)
abstract class InBrowser {
  @TempDir
  Path defs;

  Workbench server;
  ChromeDriver browser;

  @BeforeEach
  void start() {
    var options = new ChromeOptions()
        .setBinary(Outside.program("chromium").toFile())
        .addArguments(
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--window-size=1500,1000");
    var driver = new ChromeDriverService.Builder()
        .usingDriverExecutable(Outside.program("chromedriver").toFile())
        .build();
    server = new Workbench(0, new ReadOptions(), List.of(defs));
    browser = new ChromeDriver(
        driver,
        System.getProperty("user.name").equals("root")
            ? options.addArguments("--no-sandbox")
            : options);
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
    for (int waited = 0; waited < 400; waited++, Thread.sleep(50)) {
      if (browser.executeScript(
              "return [...document.querySelectorAll(arguments[0])].find(e => e.checkVisibility() && e.textContent.includes(arguments[1]))",
              selector,
              text)
          instanceof WebElement found) {
        return found;
      }
    }
    throw new AssertionError(selector + " never showed '" + text + "'; the page has: "
        + browser.findElement(By.tagName("body")).getText());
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
