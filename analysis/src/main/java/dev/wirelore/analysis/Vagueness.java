package dev.wirelore.analysis;

import dev.wirelore.core.FieldVisitor;
import dev.wirelore.core.Reading;
import dev.wirelore.core.internal.gloss.Glosses;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Member;
import dev.wirelore.core.layout.Type;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** Finds the fields of a packet that have a name but explain nothing. */
final class Vagueness implements FieldVisitor {
  private static final Pattern PLACEHOLDER = Pattern.compile(String.join(
      "|",
      // Words that say nothing by themselves, with or without a number or an offset.
      "(?:param|parameter|arg|argument|data|field|unk|unused|dummy|junk|filler|reserved|spare|tmp"
          + "|todo)s?_?(?:\\d\\p{XDigit}*)?",
      "(?:.*[a-z\\d](?:Param|Arg)|.*_(?:param|arg))s?_?\\d*",
      ".*[a-z](?:Parameter|Argument|Data|Field|Value)_?\\d+",
      // These can say enough where they stand alone, but not as one of a series.
      "(?:value|val|num|number|string|str|text|flags?|flg|calc|int|short|byte|word|dword|var|temp)"
          + "_?\\d\\p{XDigit}*"));

  private static final Pattern PACKED = Pattern.compile(String.join(
      "|",
      "[^\\p{Cntrl}][\\p{Cntrl}&&[^\\r\\n\\x00]]++[^\\p{Cntrl}]", // tabs and the like
      "\\S[|;]\\S",
      "[^\\s,],[^\\s,]++,[^\\s,]",
      "\\w=[^=]++=", // keys with values
      "\\d\\.[a-z]++-\\d", // hd-600-1.ch-210-66
      "^/[^ ]++ [^/]++/", // commands between slashes, but no path
      "^-?[\\d.]++[, ]-?\\d[-\\d., ]*+$", // a row of numbers
      "^\\S++[\\r\\n]++\\S[^ ]*+$")); // lines that are not prose

  private static final Map<String, Boolean> PLACEHOLDERS = new ConcurrentHashMap<>();

  private final Glosses.Coverage notes;
  private int ordinal;
  private int depthInUnknown;
  private int bits;

  private Vagueness(Glosses.Coverage notes) {
    this.notes = notes;
  }

  /** The bits that {@code Fit} calls named but are not, less those that notes explain after all. */
  static int bits(Reading reading) {
    var vagueness = new Vagueness(Glosses.coverage(reading));
    reading.decode(vagueness);
    return vagueness.bits;
  }

  private static boolean isPlaceholder(Field field) {
    return !field.counts()
        && PLACEHOLDERS.computeIfAbsent(field.name(), PLACEHOLDER.asMatchPredicate()::test);
  }

  /** What people typed holds any punctuation. */
  private static boolean isPacked(Field field, String text) {
    return field.mark() != Field.Mark.CHAT
        && field.mark() != Field.Mark.PLAYER
        && field.mark() != Field.Mark.SECRET
        && !text.contains("://")
        && PACKED.matcher(text).find();
  }

  private void judge(Field field, int size, boolean placeholder, boolean packed) {
    int at = ordinal++;
    if (depthInUnknown > 0 || field.unknown()) {
      bits -= notes.split().get(at) ? size : 0;
    } else if (!notes.split().get(at)
        && (packed || notes.unsplit().get(at) || placeholder && !notes.named().get(at))) {
      bits += size;
    }
  }

  @Override
  public void number(Field field, Type.Int type, long value, int start, int end) {
    judge(field, end - start, type.names() == null && isPlaceholder(field), false);
  }

  @Override
  public void real(Field field, Type.Real type, double value, int start, int end) {
    judge(field, end - start, isPlaceholder(field), false);
  }

  @Override
  public void text(
      Field field, Type.Text type, byte[] bytes, int from, int to, int start, int end) {
    boolean packed = isPacked(field, type.codec().decode(bytes, from, to));
    judge(field, end - start, isPlaceholder(field), packed);
  }

  @Override
  public void blob(
      Field field, Type.Blob type, byte[] bytes, int from, int to, int start, int end) {
    bits -= notes.split().get(ordinal++) ? (to - from) * 8 : 0;
  }

  @Override
  public void derived(Member.Derived derived, long value) {
    ordinal++;
  }

  @Override
  public void enter(Field field, Type type, int start, int inner) {
    ordinal++;
    depthInUnknown += field.unknown() ? 1 : 0;
  }

  @Override
  public void leave(Field field, Type type, int end) {
    depthInUnknown -= field.unknown() ? 1 : 0;
  }
}
