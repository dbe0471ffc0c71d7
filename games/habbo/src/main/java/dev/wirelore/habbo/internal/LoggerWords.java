package dev.wirelore.habbo.internal;

import java.util.regex.Pattern;

/** The words of G-Earth's logger in its nine languages, as regular expressions. */
final class LoggerWords {
  static final String INCOMING =
      anyOf("Incoming|Chegando|In arrivo|Inkomend|Sisääntulevat|İçeri giren");
  static final String OUTGOING =
      anyOf("Outgoing|Saindo|In uscita|Uitgaand|Uloslähtevät|Dışarı çıkan");
  static final String BLOCKED =
      anyOf("Blocked|Bloccato|Blockiert|Blocké|Bloqueado|Engellendi|Estetty|Geblokkeerd");
  static final String REPLACED = anyOf(
      "Replaced|Ersetzt|Korvattu|Remplacé|Replazado|Rimpiazzato|Substituído|Vervangen|Yeniden yerleştirildi");
  static final String SKIPPED = anyOf(
      "packet skipped|Paket es geçildi|Paket übersprungen|packet overgeslagen|pacote pulado|paketti ohitettu");
  static final String TIMESTAMP =
      anyOf("timestamp|Zeitstempel|aika|heure|hora|momento|ora|tijdstempel|zaman damgası");

  private LoggerWords() {}

  /** The export uses the system's character set, so a letter beyond ASCII may be any one or two others. */
  private static String anyOf(String words) {
    return "(?i:" + Pattern.compile("\\P{ASCII}").matcher(words).replaceAll("[?\\\\P{ASCII}]{1,2}")
        + ")";
  }
}
