package dev.wirelore.core.internal.cipher;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** The digest that FFXI and Conquer both derive keys with. */
public final class Md5 {
  public static final int LENGTH = 16;

  private Md5() {}

  public static byte[] of(byte[] bytes, int from, int to) {
    try {
      MessageDigest digest = MessageDigest.getInstance("MD5");
      digest.update(bytes, from, to - from);
      return digest.digest();
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
