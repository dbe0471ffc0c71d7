/** What a {@link dev.wirelore.core.Game} implements: framing, log formats and transports. */
package dev.wirelore.core.spi;
