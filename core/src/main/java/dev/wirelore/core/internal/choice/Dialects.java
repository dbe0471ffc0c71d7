package dev.wirelore.core.internal.choice;

import dev.wirelore.core.Codec;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Patch;
import dev.wirelore.core.Protocol;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.check.CodecInternals;
import dev.wirelore.core.internal.check.Declared;
import dev.wirelore.core.layout.Layout;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The variants that the user has pinned, and those that one connection has shown. */
public final class Dialects {
  private final List<String> pins;

  /** The latest first. */
  private final Deque<String> shown = new ArrayDeque<>(0);

  private final Map<Integer, String> variantsById = new HashMap<>();

  /** A pin is {@code VARIANT}, or {@code MESSAGE=VARIANT} with a message's id or name. */
  public Dialects(List<String> pins) {
    this.pins = pins;
  }

  public static String variantOf(String pin) {
    return pin.substring(pin.indexOf('=') + 1).strip();
  }

  /** The variants and dialects of the messages that a pin concerns, in one patch or in any. */
  public static Set<String> choices(Protocol protocol, @Nullable Patch named, String pin) {
    var choices = new HashSet<String>();
    for (Patch patch : named == null ? protocol.patches() : List.of(named)) {
      Codec codec = protocol.codec(patch);
      for (Sender sender : Sender.values()) {
        for (int id : CodecInternals.get().idsWithVariants(codec)) {
          List<Layout> layouts = codec.layouts(sender, id);
          for (Layout layout :
              layouts.size() > 1 && concerns(pin, layouts.get(0)) ? layouts : List.<Layout>of()) {
            Declared declared = CodecInternals.get().declared(codec, layout);
            choices.add(declared.variant());
            choices.addAll(declared.dialects());
          }
        }
      }
    }
    return choices;
  }

  /** Whether a pin is for every message, or for this one. */
  private static boolean concerns(String pin, Layout layout) {
    String message = pin.substring(0, Math.max(0, pin.indexOf('='))).strip();
    return message.isEmpty()
        || layout.answersTo(message)
        || message.matches("0*" + layout.id() + "|(?i)0x0*" + Integer.toHexString(layout.id()));
  }

  /** The packet with what bears on the choice among its variants. */
  public Packet hinted(Packet packet, Layout candidate) {
    if (pins.isEmpty() && variantsById.isEmpty()) {
      return packet;
    }
    var pinned = new ArrayList<String>(0);
    for (String pin : pins) {
      if (concerns(pin, candidate)) {
        pinned.add(variantOf(pin));
      }
    }
    var preferred = new ArrayList<>(shown);
    String last = variantsById.get(packet.id());
    if (last != null) {
      preferred.add(last);
    }
    return Hinted.of(packet).pinning(List.copyOf(pinned)).preferring(preferred).on(packet);
  }

  public void learn(VariantChoice choice) {
    // The default also wins wherever a variant's guard keeps that one out, which shows nothing.
    if (choice.shown()
        && (choice.chosen().layout().variant() != null
            || !choice.chosen().dialects().isEmpty())) {
      variantsById.put(choice.chosen().layout().id(), choice.chosen().variant());
      shown.removeAll(choice.chosen().dialects());
      choice.chosen().dialects().forEach(shown::addFirst);
    }
  }
}
