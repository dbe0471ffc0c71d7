package dev.wirelore.conformance;

/**
 * The protocol that random messages are added to.
 *
 * @param present a range of versions that covers the patch, and {@code absent} one that does not
 * @param framed whether it is a protocol of its own, which may use all that came with frames
 */
record Setting(
    String protocol,
    String head,
    String patch,
    String present,
    String absent,
    int origin,
    boolean framed) {
  /** A user's file on top of a built-in game, in the language of the first release. */
  static final Setting ON_A_GAME =
      new Setting("conquer", "protocol conquer\n", "5017", "..5065", "5066..", 4, false);

  static Setting own(String endian, String charset, int origin) {
    String head = """
        protocol made {
          versions 1, 2, latest = 9
          default 2
          endian %s
          charset "%s"
          origin %d
          tcp 4000
          var level: u8 = 0
        }
        frame { length: u16, kind: u8, id: varint, body: bytes(length) }
        message SetLevel = 1 from client { next: u8, set level = next }
        """.formatted(endian, charset, origin);
    return new Setting("made", head, "2", "2..latest", "..1", origin, true);
  }
}
