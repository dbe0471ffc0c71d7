package dev.wirelore.core.internal.syntax;

import java.util.AbstractList;
import java.util.Iterator;
import java.util.List;
import java.util.RandomAccess;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The contents of a block in a built-in file, which are parsed when they are first asked for. */
final class DeferredBlock<T> extends AbstractList<T> implements RandomAccess {
  private final Token opening;
  private final Function<Tokens, List<T>> parser;
  private volatile @Nullable List<T> contents;

  DeferredBlock(Token opening, Function<Tokens, List<T>> parser) {
    this.opening = opening;
    this.parser = parser;
  }

  private List<T> contents() {
    List<T> parsed = contents;
    return parsed != null ? parsed : parse();
  }

  private synchronized List<T> parse() {
    List<T> parsed = contents;
    if (parsed == null) {
      parsed = parser.apply(new Tokens(opening.source(), opening.start(), false));
      contents = parsed;
    }
    return parsed;
  }

  @Override
  public T get(int index) {
    return contents().get(index);
  }

  @Override
  public int size() {
    return contents().size();
  }

  @Override
  public Iterator<T> iterator() {
    return contents().iterator();
  }
}
