package dev.wirelore.capture.internal.net;

import dev.wirelore.core.io.Bytes;
import java.util.Set;

/** Finds the IP header under a frame's link layer, VLAN tags and PPPoE. */
final class Links {
  private static final int NULL = 0;
  private static final int ETHERNET = 1;
  private static final int PPP = 9;
  private static final int PPP_SERIAL = 50;
  private static final int PPPOE = 51;
  private static final int LOOP = 108;
  private static final int COOKED = 113;
  private static final int COOKED_2 = 276;
  private static final Set<Integer> RAW = Set.of(12, 14, 101, 228, 229);
  private static final Set<Integer> FRAMED =
      Set.of(NULL, ETHERNET, PPP, PPP_SERIAL, PPPOE, LOOP, COOKED, COOKED_2);
  private static final int PPPOE_HEADER = 6;

  private Links() {}

  static boolean knows(int linkType) {
    return FRAMED.contains(linkType) || RAW.contains(linkType);
  }

  /** Where the IP header starts, which may be past the end; or -1 if the frame holds none. */
  static int ipStart(int linkType, byte[] bytes, int start, int end) {
    return switch (linkType) {
      case ETHERNET -> afterType(bytes, start + 12, start + 14, end);
      case COOKED -> afterType(bytes, start + 14, start + 16, end);
      case COOKED_2 -> afterType(bytes, start, start + 20, end);
      case NULL, LOOP -> start + 4;
      case PPP, PPP_SERIAL -> afterPpp(bytes, start, end);
      case PPPOE -> afterPpp(bytes, start + PPPOE_HEADER, end);
      default -> RAW.contains(linkType) ? start : -1;
    };
  }

  private static int afterType(byte[] bytes, int firstType, int payload, int end) {
    for (int typeAt = firstType, next = payload; next <= end; typeAt = next + 2, next += 4) {
      int type = Bytes.u16be(bytes, typeAt);
      if (type == 0x8864) {
        return afterPpp(bytes, next + PPPOE_HEADER, end);
      }
      if (type != 0x8100 && type != 0x88A8 && type != 0x9100) {
        return type == 0x0800 || type == 0x86DD ? next : -1;
      }
    }
    return -1;
  }

  /** The peers may agree to leave out the address and control bytes, and the protocol's leading zero. */
  private static int afterPpp(byte[] bytes, int start, int end) {
    if (end - start < 4) {
      return -1;
    }
    int at = Bytes.u16be(bytes, start) == 0xFF03 ? start + 2 : start;
    at += bytes[at] == 0 ? 1 : 0;
    return bytes[at] == 0x21 || bytes[at] == 0x57 ? at + 1 : -1;
  }
}
