package dev.wirelore.core.internal.check;

import dev.wirelore.core.Patch;
import dev.wirelore.core.internal.syntax.FieldHints;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Layout;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A layout, with what its declaration says beyond how to read it.
 *
 * @param confirmed whether a source confirms it for the patch in hand; if not, it is borrowed
 * @param confirmedIn the listed patches for which a source confirms it
 * @param dialects whose form it is; the name of its variant is one
 * @param hints by identity, for the fields that have any
 */
public record Declared(
    Layout layout,
    boolean confirmed,
    List<Patch> confirmedIn,
    Set<String> dialects,
    Map<Field, FieldHints> hints) {
  public FieldHints hints(Field field) {
    return hints.getOrDefault(field, FieldHints.NONE);
  }
}
