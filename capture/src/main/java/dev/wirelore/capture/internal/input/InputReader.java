package dev.wirelore.capture.internal.input;

import java.io.IOException;

/** Reads one kind of input. {@link ReaderChoice} lists them all. */
@FunctionalInterface
interface InputReader {
  Verdict read(Input input) throws IOException;
}
