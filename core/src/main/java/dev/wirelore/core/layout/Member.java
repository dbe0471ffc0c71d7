package dev.wirelore.core.layout;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One step of a layout. */
public sealed interface Member
    permits Field,
        Member.Padding,
        Member.Literal,
        Member.Derived,
        Member.Requirement,
        Member.Branch,
        Member.Keyed {
  /** Bits that mean nothing. */
  record Padding(int bits) implements Member {}

  /** Bytes that are always the same. */
  record Literal(byte[] bytes) implements Member {}

  /** A value that is worked out for display and is not on the wire. */
  record Derived(
      String name, String doc, Expr value, @Nullable Names names) implements Member {}

  /** A condition without which the layout does not fit. {@code source} is how it was written. */
  record Requirement(Expr condition, String source) implements Member {}

  /** An {@code if}, or one case of a {@code switch}. {@code source} is how it was written. */
  record Branch(Expr condition, String source, List<Member> then, List<Member> otherwise)
      implements Member {}

  /**
   * Optional fields in any order, each behind its key.
   *
   * @param unknown for protobuf, the field that collects entries with other keys
   */
  record Keyed(List<Entry> entries, @Nullable Field unknown) implements Member {
    /** One field and the bytes that announce it. */
    public record Entry(byte[] key, Field field) {}
  }

  /** Every field among some members, in order, from all branches. */
  static List<Field> fields(List<Member> members) {
    var fields = new ArrayList<Field>();
    for (Member member : members) {
      if (member instanceof Field field) {
        fields.add(field);
      } else if (member instanceof Branch branch) {
        fields.addAll(fields(branch.then));
        fields.addAll(fields(branch.otherwise));
      } else if (member instanceof Keyed keyed) {
        keyed.entries.forEach(entry -> fields.add(entry.field));
        if (keyed.unknown != null) {
          fields.add(keyed.unknown);
        }
      }
    }
    return fields;
  }
}
