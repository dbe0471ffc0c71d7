package dev.wirelore.scout;

import dev.wirelore.core.layout.Extent;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Layout;
import dev.wirelore.core.layout.Member;
import dev.wirelore.core.layout.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** The tokens of a typical packet of one layout. */
final class LayoutTokens {
  /** Nested arrays multiply, so a layout is followed only this far. */
  private static final int MOST_STEPS = 2000;

  private static final int[] ENTRIES = {0, 1, 1, 2, 2, 3};

  private final List<Token> tokens = new ArrayList<>();
  private final int terminator;
  private final Random random;
  private int steps;

  private LayoutTokens(int terminator, Random random) {
    this.terminator = terminator;
    this.random = random;
  }

  /** Takes branches and the sizes of arrays by chance. A truth value that is written as any other number is a {@code BOOL}. */
  static List<Token> of(Layout layout, int terminator, Random random) {
    var walk = new LayoutTokens(terminator, random);
    walk.members(layout.body().members());
    return walk.tokens;
  }

  private void members(List<Member> members) {
    for (Member member : members) {
      if (member instanceof Field field) {
        type(field.type());
      } else if (member instanceof Member.Branch branch) {
        members(random.nextBoolean() ? branch.then() : branch.otherwise());
      } else if (member instanceof Member.Literal literal) {
        for (byte each : literal.bytes()) {
          add(each == terminator ? Token.STRING : Token.TEXT);
        }
      }
    }
  }

  private void type(Type type) {
    if (steps++ > MOST_STEPS) {
      return;
    }
    if (type instanceof Type.Struct struct) {
      members(struct.members());
    } else if (type instanceof Type.Array array) {
      if (array.extent() instanceof Extent.Prefixed prefixed) {
        type(prefixed.prefix());
      }
      int entries = array.extent() instanceof Extent.Fixed fixed
          ? fixed.count()
          : ENTRIES[random.nextInt(ENTRIES.length)];
      for (int i = 0; i < Math.min(entries, MOST_STEPS); i++) {
        type(array.element());
      }
    } else if (type instanceof Type.Int number) {
      add(number(number));
    } else if (type instanceof Type.Text text) {
      add(text(text.extent()));
    } else {
      add(
          type instanceof Type.Real real
              ? real.bits() == 64 ? Token.DOUBLE : Token.INT
              : Token.TEXT);
    }
  }

  private static Token number(Type.Int number) {
    if (number.coding() == Type.Coding.VL64) {
      return number.bool() ? Token.BOOL : Token.VL64;
    }
    if (number.coding() == Type.Coding.B64) {
      return number.width() == 1 ? Token.FLAG : Token.B64;
    }
    return switch (number.bits()) {
      case 32 -> Token.INT;
      case 16 -> Token.SHORT;
      default -> number.bool() ? Token.BOOL : Token.BYTE;
    };
  }

  private Token text(Extent extent) {
    if (extent instanceof Extent.Prefixed prefixed) {
      return prefixed.prefix().coding() == Type.Coding.B64 ? Token.B64_STRING : Token.SHORT_STRING;
    }
    return extent instanceof Extent.Until until && until.terminator() == terminator
        ? Token.STRING
        : Token.TEXT;
  }

  /** Pieces of raw text make one token with the text or terminator that follows them. */
  private void add(Token token) {
    int last = tokens.size() - 1;
    if (last >= 0
        && tokens.get(last) == Token.TEXT
        && (token == Token.TEXT || token == Token.STRING)) {
      tokens.set(last, token);
    } else {
      tokens.add(token);
    }
  }
}
