package dev.wirelore.core;

import java.util.Locale;

/** Which side sent a packet. */
public enum Sender {
  CLIENT,
  SERVER;

  public Sender other() {
    return this == CLIENT ? SERVER : CLIENT;
  }

  /** {@code client} or {@code server}. */
  @Override
  public String toString() {
    return this == CLIENT ? "client" : "server";
  }

  /** The sender of that name, in any case. */
  public static Sender named(String name) {
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "client", "c2s" -> CLIENT;
      case "server", "s2c" -> SERVER;
      default -> throw new InputException("'" + name + "' is no sender: use client or server");
    };
  }
}
