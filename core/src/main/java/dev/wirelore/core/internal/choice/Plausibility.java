package dev.wirelore.core.internal.choice;

import dev.wirelore.core.FieldVisitor;
import dev.wirelore.core.internal.check.Declared;
import dev.wirelore.core.internal.engine.Texts;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Names;
import dev.wirelore.core.layout.Type;

/** Counts the values of a packet that a real sender is unlikely to have written. */
final class Plausibility implements FieldVisitor {
  private final Declared declared;
  int oddities;

  Plausibility(Declared declared) {
    this.declared = declared;
  }

  @Override
  public void number(Field field, Type.Int type, long value, int start, int end) {
    Names names = type.names();
    oddities += declared.hints(field).plausible(value) ? 0 : 1;
    oddities += type.bool() && value >>> 1 != 0 ? 1 : 0;
    oddities += names != null && !names.flags() && names.describe(value) == null ? 1 : 0;
  }

  @Override
  public void text(
      Field field, Type.Text type, byte[] bytes, int from, int to, int start, int end) {
    boolean digits = declared.hints(field).digits();
    if (digits || !type.codec().keepsAscii() || !isPrintableAscii(bytes, from, to)) {
      oddities += Texts.isOdd(type.codec().decode(bytes, from, to), digits) ? 1 : 0;
    }
  }

  private static boolean isPrintableAscii(byte[] bytes, int from, int to) {
    int signs = 0;
    for (int i = from; i < to; i++) {
      signs |= (bytes[i] - ' ') | ('~' - bytes[i]);
    }
    return signs >= 0;
  }
}
