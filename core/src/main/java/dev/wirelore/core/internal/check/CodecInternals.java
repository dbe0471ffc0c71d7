package dev.wirelore.core.internal.check;

import dev.wirelore.core.Codec;
import dev.wirelore.core.layout.Layout;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What wirelore's own modules may ask of a {@link Codec}, and its users may not. */
public abstract class CodecInternals {
  private static @Nullable CodecInternals installed;

  /** {@link Codec} calls this as it loads, so it has happened before any codec can be asked about. */
  public static void install(CodecInternals internals) {
    installed = internals;
  }

  public static CodecInternals get() {
    return Objects.requireNonNull(installed);
  }

  public abstract Declared declared(Codec codec, Layout layout);

  /** The build whose ids the layouts have, if each build has its own; otherwise null. */
  public abstract @Nullable String build(Codec codec);

  /** The ids that have a variant in any patch. */
  public abstract List<Integer> idsWithVariants(Codec codec);

  /** The same patch as an earlier release described it, or null. */
  public abstract @Nullable Codec former(Codec codec);
}
