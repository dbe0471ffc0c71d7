package dev.wirelore.workbench;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Messages of one kind for the foot of the page. Those beyond a limit are only counted. */
final class Notices {
  private static final int MOST = 100;
  private static final Pattern FLAG = Pattern.compile("(?<= )--([a-z-]+)");
  private static final Map<String, String> CONTROLS = Map.of(
      "game", "Game",
      "from", "Sender",
      "patch", "Patch",
      "charset", "Character set",
      "port", "Server port",
      "key", "Session key",
      "opening-key", "Opening key");
  private static final Set<String> STARTING_FLAGS = Set.of("variant", "show-secrets");

  /** Advice that is put differently as a whole, or left out because the page cannot follow it. */
  private static final Map<String, String> PHRASES = Map.of(
      "--from client or --from server",
      "--from",
      "--game and --port, or find its frames with scout --frames",
      "“Game” and “Server port” under Open, or find its frames there",
      "; --input text reads it if its id is known",
      "",
      "; --format jsonl splits each",
      "");

  private final Set<String> kept = new LinkedHashSet<>();
  private long more;

  /** Readers advise in the command's flags, where the page has controls of its own. */
  static String inPageWords(String message) {
    String phrased = message;
    for (Map.Entry<String, String> phrase : PHRASES.entrySet()) {
      phrased = phrased.replace(phrase.getKey(), phrase.getValue());
    }
    return FLAG.matcher(phrased)
        .replaceAll(flag -> CONTROLS.containsKey(flag.group(1))
            ? "“" + CONTROLS.get(flag.group(1)) + "” under Open"
            : STARTING_FLAGS.contains(flag.group(1)) ? "a workbench started with $0" : "$0");
  }

  synchronized void add(String message) {
    if (kept.size() < MOST) {
      kept.add(message);
    } else if (!kept.contains(message)) {
      more++;
    }
  }

  synchronized List<String> list() {
    var all = new ArrayList<>(kept);
    if (more > 0) {
      all.add("and " + more + " more");
    }
    return all;
  }
}
