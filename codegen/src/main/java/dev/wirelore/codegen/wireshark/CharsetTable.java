package dev.wirelore.codegen.wireshark;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Asks Java's decoder for every character of a set, since Wireshark lacks many sets and differs on others. */
final class CharsetTable {
  /** Enough for characters of two bytes, and for one lead byte with three. */
  private static final int MOST_ROWS = 1024;

  private CharsetTable() {}

  /** The rows that {@code tabled} in text.lua takes; null for a set with shifts or too many characters. */
  static @Nullable String rows(Charset charset) {
    CharsetDecoder decoder = charset.newDecoder();
    if (decoder.isAutoDetecting()) {
      return null;
    }
    var rows = new ArrayList<String>();
    Queue<byte[]> leads = new ArrayDeque<>(List.of(new byte[0]));
    while (!leads.isEmpty()) {
      byte[] lead = leads.remove();
      var characters = new StringBuilder();
      for (int last = 0; last < 256; last++) {
        byte[] bytes = Arrays.copyOf(lead, lead.length + 1);
        bytes[lead.length] = (byte) last;
        ByteBuffer in = ByteBuffer.wrap(bytes);
        CharBuffer out = CharBuffer.allocate(8);
        boolean valid = !decoder.reset().decode(in, out, false).isError();
        if (valid && in.position() == 0) {
          leads.add(bytes);
        } else if (valid && out.position() == 0) {
          return null;
        } else if (valid) {
          characters.append(out.flip()
              .codePoints()
              .mapToObj(Integer::toHexString)
              .collect(Collectors.joining(" ")));
        }
        characters.append(',');
      }
      rows.add(row(lead, characters.toString()));
      if (rows.size() + leads.size() > MOST_ROWS) {
        return null;
      }
    }
    return Lua.table(rows.stream());
  }

  private static String row(byte[] lead, String characters) {
    String fromFirst = characters.replaceFirst("^,+", "");
    return "\n  [" + Lua.quote(lead) + "]={" + (characters.length() - fromFirst.length()) + ","
        + Lua.quote(fromFirst.replaceFirst(",+$", ",")) + "}";
  }
}
