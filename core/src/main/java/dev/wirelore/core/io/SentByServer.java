package dev.wirelore.core.io;

/** A generated message that the server may send. */
public interface SentByServer extends WireMessage {}
