package dev.wirelore.capture;

import dev.wirelore.testing.Records;

/** What came of reading an input. The status is 0, 1 if it was damaged, or 2 if it was unreadable. */
public record Decoded(int status, byte[] bytes, String err) implements Records {}
