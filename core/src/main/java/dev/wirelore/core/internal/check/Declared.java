package dev.wirelore.core.internal.check;

import dev.wirelore.core.Patch;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.gloss.Glossary;
import dev.wirelore.core.internal.plan.StructPlan;
import dev.wirelore.core.internal.plan.Term;
import dev.wirelore.core.internal.syntax.FieldHints;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Layout;
import dev.wirelore.core.layout.Type;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A layout, with what its declaration says beyond how to read it.
 *
 * @param confirmed whether a source confirms it for the patch in hand; if not, it is borrowed
 * @param confirmedIn the listed patches for which a source confirms it
 * @param own whether it is the user's
 * @param stalePadding whether senders leave old memory in its padding
 * @param assigns whether it sets a variable
 * @param dialects whose form it is, where implementations differ
 * @param hints for the fields that have any
 * @param when null if its id always means this message
 * @param glossary null if it has no notes
 */
public record Declared(
    Layout layout,
    boolean confirmed,
    List<Patch> confirmedIn,
    boolean own,
    boolean stalePadding,
    boolean assigns,
    List<String> dialects,
    IdentityHashMap<Field, FieldHints> hints,
    @Nullable When when,
    @Nullable Glossary glossary) {
  /** Over the variables and the header. */
  public record When(Term condition, String source) {}

  /** For a layout that no file declares. */
  public static Declared plain(Layout layout) {
    return new Declared(
        layout,
        true,
        List.of(),
        true,
        false,
        false,
        List.of(),
        new IdentityHashMap<>(),
        null,
        null);
  }

  /** For a message of which only a log gives the name. */
  public static Declared nameOnly(String name, int id, Sender sender) {
    var body = new Type.Struct(name, "", List.of(), 0, 0, false);
    return plain(new Layout(name, id, sender, null, List.of(), body, false, false, false, ""));
  }

  public StructPlan plan() {
    return StructPlan.of(layout.body());
  }

  /** What picks it from among the layouts of its id. */
  public String variant() {
    return Objects.requireNonNullElse(layout.variant(), "default");
  }

  public boolean answersTo(String variantOrDialect) {
    return variant().equalsIgnoreCase(variantOrDialect)
        || dialects.stream().anyMatch(variantOrDialect::equalsIgnoreCase);
  }

  public FieldHints hints(Field field) {
    return hints.isEmpty() ? FieldHints.NONE : hints.getOrDefault(field, FieldHints.NONE);
  }
}
