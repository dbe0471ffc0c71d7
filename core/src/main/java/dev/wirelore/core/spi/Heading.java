package dev.wirelore.core.spi;

import dev.wirelore.core.Sender;
import org.jspecify.annotations.Nullable;

/** What the line above a hex dump says about the packet below. */
public record Heading(@Nullable Sender sender, boolean injected) {}
