package dev.wirelore.core;

import dev.wirelore.core.internal.check.CodecInternals;
import dev.wirelore.core.internal.check.Declarations;
import dev.wirelore.core.internal.check.Declared;
import dev.wirelore.core.internal.frame.Ports;
import dev.wirelore.core.internal.frame.ProtocolFrames;
import dev.wirelore.core.internal.gloss.Table;
import dev.wirelore.core.internal.plan.ConnectionPlan;
import dev.wirelore.core.layout.Layout;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Opens what this package keeps from its users to wirelore's own modules. */
final class Internals extends CodecInternals {
  @Override
  public boolean hasOwn(Codec codec) {
    return codec.declarations.hasOwn();
  }

  @Override
  public Declared declared(Codec codec, Layout layout) {
    return codec.declared(layout);
  }

  @Override
  public Declarations declarations(Codec codec) {
    return codec.declarations;
  }

  @Override
  public @Nullable String build(Codec codec) {
    return codec.build;
  }

  @Override
  public String charset(Codec codec) {
    String chosen = codec.charset();
    return chosen != null ? chosen : codec.declarations.settings().usualCharset(codec.patch());
  }

  @Override
  public List<Integer> idsWithVariants(Codec codec) {
    return codec.declarations.idsWithVariants();
  }

  @Override
  public @Nullable Codec former(Codec codec) {
    Protocol former = codec.protocol().former();
    return former == null ? null : former.codec(codec.patch(), codec.charset());
  }

  @Override
  public List<Declared> messages(Codec codec, Sender sender, int id, long @Nullable [] context) {
    return codec.messages(sender, id, context);
  }

  @Override
  public ConnectionPlan connection(Codec codec, Sender sender) {
    return codec.connection(sender);
  }

  @Override
  public @Nullable ProtocolFrames frames(Codec codec) {
    return codec.frames();
  }

  @Override
  public Map<String, Table> tables(Codec codec) {
    return codec.declarations.tables();
  }

  @Override
  public Ports ports(Codec codec) {
    return codec.declarations.settings().ports(codec.patch());
  }

  @Override
  public Tree tree(Layout layout, byte[] bytes, int from, int to, long @Nullable [] context) {
    return Tree.decode(layout, bytes, from, to, 0, context);
  }

  @Override
  public byte[] encode(
      Codec codec,
      Layout layout,
      Map<String, ?> values,
      @Nullable Tree original,
      long @Nullable [] context) {
    return codec.encode(layout, values, original, context);
  }
}
