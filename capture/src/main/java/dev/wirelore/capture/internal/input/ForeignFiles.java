package dev.wirelore.capture.internal.input;

import dev.wirelore.core.Packet;
import dev.wirelore.core.io.Bytes;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/** Knows the files that people keep beside their logs, so that no reader makes packets of them. */
final class ForeignFiles {
  private static final List<byte[]> SIGNATURES = Stream.of(
          "89504e470d0a1a0a", // PNG
          "ffd8ffe0", // JPEG, in its JFIF and Exif forms
          "ffd8ffe1",
          "474946383761", // GIF
          "474946383961",
          "255044462d", // PDF
          "7f454c46", // ELF
          "4d5a9000", // a Windows program
          "cafebabe", // a Java class
          "d0cf11e0a1b11ae1", // old Office files, and Thumbs.db
          "526172211a07", // RAR
          "fd377a585a00", // xz
          "28b52ffd", // Zstandard
          "0005160700020000", // the "._" files that macOS adds to archives
          "0000000142756431") // .DS_Store
      .map(HexFormat.of()::parseHex)
      .toList();

  private ForeignFiles() {}

  static Verdict read(Input input) {
    return input.form == null
            && input.options.id() == Packet.NO_ID
            && SIGNATURES.stream()
                .anyMatch(
                    signature -> Bytes.startsWith(input.head, 0, input.head.length, signature))
        ? Verdict.NO_PACKETS
        : Verdict.NOT_MINE;
  }
}
