package dev.wirelore.core.internal.check;

import dev.wirelore.core.Codec;
import dev.wirelore.core.Protocol;
import dev.wirelore.core.Sender;
import dev.wirelore.core.Tree;
import dev.wirelore.core.internal.frame.Ports;
import dev.wirelore.core.internal.frame.ProtocolFrames;
import dev.wirelore.core.internal.gloss.Table;
import dev.wirelore.core.internal.plan.ConnectionPlan;
import dev.wirelore.core.layout.Layout;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What wirelore's own modules may ask of a {@link Codec}, and its users may not. */
public abstract class CodecInternals {
  private static @Nullable CodecInternals installed;

  /** {@link Protocol} calls this as it loads, so it has happened before any codec can be asked about. */
  public static void install(CodecInternals internals) {
    installed = internals;
  }

  public static CodecInternals get() {
    return Objects.requireNonNull(installed);
  }

  public abstract Declared declared(Codec codec, Layout layout);

  public abstract Declarations declarations(Codec codec);

  /** The build whose ids the layouts have, if each build has its own; otherwise null. */
  public abstract @Nullable String build(Codec codec);

  /** The character set of text that names none, as {@code TextCodec.named} knows it. */
  public abstract String charset(Codec codec);

  /** Whether any of its files is the user's. */
  public abstract boolean hasOwn(Codec codec);

  /** The ids that have a variant in any patch. */
  public abstract List<Integer> idsWithVariants(Codec codec);

  /** The same patch as an earlier release described it, or null. */
  public abstract @Nullable Codec former(Codec codec);

  /** The layouts of an id whose conditions hold. With no context, variables have their first values. */
  public abstract List<Declared> messages(
      Codec codec, Sender sender, int id, long @Nullable [] context);

  public abstract ConnectionPlan connection(Codec codec, Sender sender);

  /** Null if the protocol declares no frame. */
  public abstract @Nullable ProtocolFrames frames(Codec codec);

  /** The tables of names that its protocol declares. */
  public abstract Map<String, Table> tables(Codec codec);

  public abstract Ports ports(Codec codec);

  /** As {@link Tree#decode}, under variables and a header. */
  public abstract Tree tree(
      Layout layout, byte[] bytes, int from, int to, long @Nullable [] context);

  /** As {@link Codec#encode}, under variables and a header. */
  public abstract byte[] encode(
      Codec codec,
      Layout layout,
      Map<String, ?> values,
      @Nullable Tree original,
      long @Nullable [] context);
}
