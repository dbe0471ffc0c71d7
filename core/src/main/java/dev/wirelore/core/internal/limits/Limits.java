package dev.wirelore.core.internal.limits;

/** Bounds on untrusted input, all set well above real use. docs/limits.md lists them. */
public final class Limits {
  public static final int PACKET_BYTES = 1 << 20;
  /** What a frame may add to a body of the greatest size. */
  public static final int FRAME_OVERHEAD = 64;

  /** A packet of the greatest size must fit on one line even as JSON, with fields and hex. */
  public static final int LINE_BYTES = 8 << 20;

  public static final int WIRE_FILE_BYTES = 2 << 20;
  public static final int WIRE_NESTING = 64;
  /** Members of one message, with every struct counted as often as it is used. */
  public static final int LAYOUT_MEMBERS = 50_000;
  /** Values in one packet, array entries included. */
  public static final int PACKET_VALUES = 250_000;

  /** Structs inside one another in one packet, where one contains itself. */
  public static final int VALUE_NESTING = 64;

  /** One frame of a capture. */
  public static final int FRAME_BYTES = 16 << 20;
  /** Beyond this many connections, the one that has been idle longest is closed. */
  public static final int OPEN_STREAMS = 60_000;
  /** Over all connections: segments that wait for an earlier one, and as much again in unfinished packets. */
  public static final int WAITING_BYTES = 24 << 20;
  /** IP fragments that wait for the rest of their datagrams. */
  public static final int FRAGMENT_BYTES = 4 << 20;

  /** Entities' names. When they take this much, those from before the last such time are forgotten. */
  public static final int ROSTER_BYTES = 10 << 20;

  /** One file dropped on the workbench. */
  public static final long UPLOAD_BYTES = 1L << 30;

  /** An archive may expand to this many times its size, beyond an allowance that any may use. */
  public static final int ARCHIVE_RATIO = 400;

  public static final long ARCHIVE_ALLOWANCE = 64 << 20;
  public static final int ARCHIVE_NESTING = 3;

  private Limits() {}
}
