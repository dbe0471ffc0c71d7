/**
 * Puts a game's protocol into a Netty pipeline.
 *
 * <pre>{@code
 * GamePipeline.install(channel.pipeline(), Endpoint.server("conquer", "5517"), ClientMessage::decode);
 * channel.pipeline().addLast(new MyHandler()); // reads ClientMessage, writes ServerMessage
 * }</pre>
 */
package dev.wirelore.netty;
