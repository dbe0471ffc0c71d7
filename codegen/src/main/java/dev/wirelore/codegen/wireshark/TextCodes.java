package dev.wirelore.codegen.wireshark;

import dev.wirelore.core.Games;
import dev.wirelore.core.internal.text.LuaText;
import dev.wirelore.core.io.TextCodec;
import java.nio.charset.Charset;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Declares each text code that a plan uses, on first use. */
final class TextCodes {
  private static final Set<String> IN_ENGINE = Set.of("UTF-8", "ipv4", "ipv4le", "ipv6", "uuid");

  /** The sets that hold all of Unicode, and so have no table. */
  private static final Map<String, String> BY_RULE = Map.of(
      "UTF-8", "codes[\"UTF-8\"]",
      "UTF-16", "wide_code(2, true, true)",
      "UTF-16BE", "wide_code(2, true)",
      "UTF-16LE", "wide_code(2, false)",
      "x-UTF-16LE-BOM", "wide_code(2, false, true)",
      "UTF-32", "wide_code(4, true, true)",
      "UTF-32BE", "wide_code(4, true)",
      "UTF-32LE", "wide_code(4, false)",
      "GB18030", "{encoding=ENC_GB18030}");

  private final Lua lua;
  private final Set<String> declared = new HashSet<>(IN_ENGINE);

  TextCodes(Lua lua) {
    this.lua = lua;
  }

  /** Returns the Lua that names the code. */
  String named(String name) {
    String entry = "codes[" + Lua.quote(name) + "]";
    if (declared.add(name)) {
      lua.line(entry + " = " + definition(name));
    }
    return entry;
  }

  private String definition(String name) {
    TextCodec own = Games.all().stream()
        .map(game -> game.textCodecs().get(name))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
    if (own instanceof LuaText text) {
      String basis = text.basis();
      return "(function(basis)\n" + text.lua() + "end)(" + (basis == null ? "" : named(basis))
          + ")";
    }
    if (own != null || !Charset.isSupported(name)) {
      return "undecoded(" + (own != null && own.keepsAscii()) + ")";
    }
    Charset charset = Charset.forName(name);
    String rule = BY_RULE.get(charset.name());
    if (rule != null) {
      return rule;
    }
    String rows = CharsetTable.rows(charset);
    boolean keepsAscii = TextCodec.of(charset).keepsAscii();
    return rows == null
        ? "undecoded(" + keepsAscii + ")"
        : "tabled(" + rows + ", " + keepsAscii + ")";
  }
}
