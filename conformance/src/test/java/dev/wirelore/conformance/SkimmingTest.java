package dev.wirelore.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wirelore.core.Games;
import dev.wirelore.core.WireSource;
import dev.wirelore.core.internal.syntax.Parser;
import dev.wirelore.core.internal.syntax.Syntax;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class SkimmingTest {
  private static void assertSkimsAsItParses(WireSource source) {
    Syntax.WireFile parsed = Parser.parse(source);
    Syntax.WireFile skimmed = Parser.skim(source);
    assertThat(text(skimmed)).as(source.name()).isEqualTo(text(parsed));
  }

  /** Tokens print their whole file, so the tree is walked by hand. */
  private static String text(Syntax.WireFile file) {
    var text = new StringBuilder();
    write(List.of(file.settings(), file.types(), file.frames(), file.messages()), text);
    return text.toString();
  }

  private static void write(@Nullable Object node, StringBuilder text) {
    if (node instanceof List<?> items) {
      items.forEach(item -> write(item, text.append(',')));
    } else if (node instanceof Record && !(node instanceof WireSource)) {
      for (var component : node.getClass().getRecordComponents()) {
        try {
          write(component.getAccessor().invoke(node), text.append(' '));
        } catch (ReflectiveOperationException e) {
          throw new LinkageError(component.toString(), e);
        }
      }
    } else if (!(node instanceof WireSource)) {
      text.append(node instanceof byte[] bytes ? Arrays.toString(bytes) : node);
    }
  }

  @Test
  void everyBuiltInFileSkimsAsItParses() {
    Games.all().forEach(game -> game.definitions().forEach(SkimmingTest::assertSkimsAsItParses));
  }

  @Test
  void bracesInStringsAndCommentsEndNoBlock() {
    assertSkimsAsItParses(new WireSource("braces.wire", """
        protocol braces
        message A = 1 from both {
          expect "}\\"}\\\\" // } "
          if 4 / 2 == 2 { x: u8 }
        }
        example A from client { x = "}" } = "{"
        /// Its comment is kept.
        enum B : u8 { one = 1 }
        """));
  }

  @Test
  void aBlockThatIsNeverClosedIsAnError() {
    var source = new WireSource("open.wire", "protocol open\nstruct A { x: u8 // }");
    assertThatThrownBy(() -> Parser.skim(source)).hasMessageContaining("never closed");
  }
}
