package dev.wirelore.testing;

import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** A real, headless browser. A module that uses it depends on Selenium itself. */
public final class Chromium {
  private Chromium() {}

  public static ChromeDriver start() {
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
    return new ChromeDriver(
        driver,
        "root".equals(System.getProperty("user.name"))
            ? options.addArguments("--no-sandbox")
            : options);
  }

  /** Waits until an element that is on show holds some text. */
  public static WebElement await(ChromeDriver browser, String selector, String text)
      throws InterruptedException {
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
}
