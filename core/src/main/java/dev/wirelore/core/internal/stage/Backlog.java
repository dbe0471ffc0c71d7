package dev.wirelore.core.internal.stage;

import java.util.Arrays;

/** Bytes that wait to be used up from the front. It holds no memory while it is empty. */
public final class Backlog {
  private static final byte[] EMPTY = new byte[0];
  private byte[] bytes = EMPTY;
  private int start;
  private int end;

  /** Valid from {@link #start} to {@link #end}, until the next change. */
  public byte[] bytes() {
    return bytes;
  }

  public int start() {
    return start;
  }

  public int end() {
    return end;
  }

  public int size() {
    return end - start;
  }

  public void add(byte[] more, int from, int to) {
    if (end + to - from > bytes.length) {
      int size = size();
      bytes = Arrays.copyOfRange(bytes, start, start + size * 2 + to - from);
      start = 0;
      end = size;
    }
    System.arraycopy(more, from, bytes, end, to - from);
    end += to - from;
  }

  public byte[] peek(int length) {
    return Arrays.copyOfRange(bytes, start, start + Math.min(length, size()));
  }

  public byte[] take(int length) {
    byte[] taken = peek(length);
    drop(taken.length);
    return taken;
  }

  public void drop(int length) {
    start += length;
    if (start == end) {
      bytes = EMPTY;
      start = 0;
      end = 0;
    }
  }
}
