package dev.wirelore.core.internal.check;

import dev.wirelore.core.Patch;
import dev.wirelore.core.internal.frame.Ports;
import dev.wirelore.core.internal.syntax.Syntax;
import dev.wirelore.core.internal.syntax.Token;
import dev.wirelore.core.internal.text.Spelling;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a protocol block says: the versions, and the defaults that its layouts rely on. */
public final class Settings {
  private static final Pattern NUMBERED = Pattern.compile("[a-z]?(\\d{1,6})(?:\\.\\d+)?");
  private static final Patch ONLY = new Patch("any", 0);
  private final List<Syntax.Setting> all;
  private final List<Patch> patches = new ArrayList<>();

  private final List<Patch> distinct;

  public Settings(List<Syntax.Setting> all) {
    this.all = all;
    for (Syntax.Setting setting : all) {
      if (setting.name().is("versions")) {
        addPatches(setting.values());
      }
      requireOneOf(setting, "endian", "little", "big");
      requireOneOf(setting, "ids", "hex", "decimal");
      requireOneOf(setting, "messages", "may");
      requireOneOf(setting, "bits", "lsb", "msb");
      requireOneOf(setting, "padding", "zero", "stale");
    }
    if (patches.isEmpty()) {
      patches.add(ONLY);
    }
    patches.sort(Comparator.comparingInt(Patch::rank));
    distinct = patches.stream().distinct().toList();
  }

  private static void requireOneOf(Syntax.Setting setting, String name, String... allowed) {
    Token value = setting.values().get(0);
    if (setting.name().is(name) && !List.of(allowed).contains(value.text())) {
      throw value.error(
          "'" + value.text() + "' is no value of " + name,
          Spelling.advice(value.text(), List.of(allowed)));
    }
  }

  private void addPatches(List<Token> values) {
    for (int i = 0; i < values.size(); i++) {
      Token name = values.get(i);
      if (i + 2 < values.size() && values.get(i + 1).is("=")) {
        i += 2;
        patches.add(new Patch(name.text(), values.get(i).number(0, 999_999)));
      } else {
        patches.add(new Patch(name.text(), rank(name)));
      }
    }
  }

  public List<Patch> patches() {
    return distinct;
  }

  /** The patch that a user names, or null. It need not be listed if it is numbered like those that are. */
  public @Nullable Patch patch(String typed) {
    String name = typed.strip().toLowerCase(Locale.ROOT);
    Matcher numbered = NUMBERED.matcher(name);
    int number = numbered.matches() ? Integer.parseInt(numbered.group(1)) : -1;
    boolean alike = patches.contains(ONLY);
    for (Patch patch : patches) {
      Matcher listed = NUMBERED.matcher(patch.name());
      if (patch.name().equalsIgnoreCase(name) || listed.matches() && patch.rank() == number) {
        return patch;
      }
      alike |=
          listed.matches() && listed.group(1).length() == String.valueOf(number).length();
    }
    return number >= 0 && alike ? new Patch(name, number) : null;
  }

  public Patch defaultPatch() {
    Patch latest = patches.get(patches.size() - 1);
    Token name = value("default", latest);
    return name == null ? latest : new Patch(name.text(), rank(name));
  }

  int rank(Token version) {
    for (Patch patch : patches) {
      if (patch.name().equals(version.text())) {
        return patch.rank();
      }
    }
    Matcher numbered = NUMBERED.matcher(version.text());
    if (!numbered.matches()) {
      throw version.error(
          "unknown version '" + version.text() + "'",
          Spelling.advice(version.text(), patches.stream().map(Patch::name).toList()));
    }
    return Integer.parseInt(numbered.group(1));
  }

  /** Whether a patch lies in one of the ranges. No range at all covers every patch. */
  public boolean covers(List<Syntax.Range> ranges, Patch patch) {
    boolean covered = ranges.isEmpty();
    for (Syntax.Range range : ranges) {
      Token first = range.first();
      int from = first == null ? Integer.MIN_VALUE : rank(first);
      int to = range.last() == null ? Integer.MAX_VALUE : rank(range.last());
      if (first != null && from > to) {
        throw first.error("this range runs backwards", "put the earlier version first");
      }
      covered |= from <= patch.rank() && patch.rank() <= to;
    }
    return covered;
  }

  /** Ranges that overlap do so at the start of one of them. */
  boolean overlap(List<Syntax.Range> one, List<Syntax.Range> other) {
    return one.isEmpty()
        || other.isEmpty()
        || Stream.concat(one.stream(), other.stream())
            .map(range ->
                new Patch("", range.first() == null ? Integer.MIN_VALUE : rank(range.first())))
            .anyMatch(start -> covers(one, start) && covers(other, start));
  }

  private @Nullable Token value(String name, Patch patch) {
    Token found = null;
    for (Syntax.Setting setting : all) {
      if (setting.name().is(name) && covers(setting.versions(), patch)) {
        found = setting.values().get(0);
      }
    }
    return found;
  }

  private boolean says(String name, String word, Patch patch) {
    Token value = value(name, patch);
    return value != null && value.is(word);
  }

  public boolean bigEndian(Patch patch) {
    return says("endian", "big", patch);
  }

  boolean mayEndEarly(Patch patch) {
    return says("messages", "may", patch);
  }

  /** Whether senders leave old memory in padding, so that bytes there are no cause for doubt. */
  public boolean stalePadding(Patch patch) {
    return says("padding", "stale", patch);
  }

  /** The build whose ids the layouts have, if each build has its own; otherwise null. */
  public @Nullable String build(Patch patch) {
    Token build = value("build", patch);
    return build == null ? null : build.text();
  }

  boolean highestBitFirst(Patch patch) {
    return says("bits", "msb", patch);
  }

  public Ports ports(Patch patch) {
    return new Ports(ports("tcp", patch), ports("udp", patch));
  }

  private Set<Integer> ports(String transport, Patch patch) {
    return all.stream()
        .filter(setting -> setting.name().is(transport) && covers(setting.versions(), patch))
        .flatMap(setting -> setting.values().stream())
        .map(port -> port.number(1, 0xFFFF))
        .collect(Collectors.toUnmodifiableSet());
  }

  public boolean hexIds() {
    return says("ids", "hex", patches.get(0));
  }

  public int origin(Patch patch) {
    Token origin = value("origin", patch);
    return origin == null ? 0 : origin.number(0, 1024);
  }

  @Nullable
  Token charset(Patch patch) {
    return value("charset", patch);
  }

  /** The character set of text that names none. */
  public String usualCharset(Patch patch) {
    Token written = charset(patch);
    return written == null ? "UTF-8" : written.text();
  }

  /** Whether the game's own Java code supplies a text code of this name. */
  boolean declaresCodec(String name) {
    return all.stream()
        .anyMatch(setting -> setting.name().is("codecs")
            && setting.values().stream().anyMatch(value -> value.text().equals(name)));
  }
}
