/**
 * Decodes and encodes packets by their {@code .wire} layouts.
 *
 * <pre>{@code
 * Game game = Games.named("conquer");
 * Protocol protocol = Definitions.builtIn().protocol("conquer");
 * Codec codec = protocol.codec(protocol.patch("5517"));
 * Framer framer = game.framer(codec.patch(), null, packet -> System.out.println(codec.read(packet).tree().root().fields()));
 * framer.feed(bytes, Origin.NONE);
 * framer.finish();
 * }</pre>
 *
 * <p>A tree is the easy way. For speed, give {@link dev.wirelore.core.Reading#decode} a {@link
 * dev.wirelore.core.FieldVisitor}, which gets each field with no boxing and no look-up by name.
 */
package dev.wirelore.core;
