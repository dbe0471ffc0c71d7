package dev.wirelore.scout;

/** One field of one packet. The offset counts from the start of the body. */
public record Piece(String type, int offset, int length, Object value) {}
