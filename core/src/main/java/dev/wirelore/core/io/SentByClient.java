package dev.wirelore.core.io;

/** A generated message that the client may send. */
public interface SentByClient extends WireMessage {}
