package dev.wirelore.bench;

import dev.wirelore.core.Node;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Sender;
import dev.wirelore.core.io.Bytes;
import dev.wirelore.core.layout.Extent;
import dev.wirelore.core.layout.Type;
import dev.wirelore.scout.Piece;
import java.util.ArrayList;
import java.util.List;

/** The fields of a Shockwave packet by its built-in layout, in the types of the truth files. */
final class RecordedTruth {
  private final List<Piece> pieces = new ArrayList<>();
  private final Reading reading;
  private int covered;

  private RecordedTruth(Reading reading) {
    this.reading = reading;
  }

  /** None unless a layout reads every byte without doubt. */
  static List<Piece> of(Reading reading) {
    if (reading.layout() == null
        || !reading.layout().known()
        || reading.tree().outcome().error() != null
        || reading.tree().outcome().restStart() < reading.packet().bodyEnd()
        || reading.doubt() != null) {
      return List.of();
    }
    var truth = new RecordedTruth(reading);
    truth.walk(reading.tree().root());
    truth.textUpTo(reading.packet().body().length);
    return truth.pieces;
  }

  private void walk(Node node) {
    int start = node.start() / 8 - reading.packet().bodyStart();
    int length = (node.end() - node.start()) / 8;
    if (node.type() instanceof Type.Int number && number.coding() == Type.Coding.VL64) {
      add("vl64", start, length);
    } else if (node.type() instanceof Type.Int number && number.coding() == Type.Coding.B64) {
      add(length == 1 ? "flag" : "b64", start, length);
    } else if (node.type() instanceof Type.Text text && text.extent() instanceof Extent.Prefixed) {
      add("lstring", start, length);
    } else if (node.type() instanceof Type.Array array
        && array.extent() instanceof Extent.Prefixed count) {
      String type = count.prefix().coding() == Type.Coding.VL64 ? "vl64" : "b64";
      add(type, start, (node.valueStart() - node.start()) / 8);
    }
    node.children().forEach(this::walk);
  }

  private void add(String type, int start, int length) {
    if (length > 0) {
      textUpTo(start);
      pieces.add(new Piece(type, start, length, ""));
      covered = start + length;
    }
  }

  private void textUpTo(int end) {
    byte[] body = reading.packet().body();
    while (covered < end) {
      int stop =
          reading.packet().sender() == Sender.SERVER ? Bytes.indexOf(body, covered, end, 2) : -1;
      int next = stop < 0 ? end : stop + 1;
      pieces.add(new Piece(stop < 0 ? "text" : "string", covered, next - covered, ""));
      covered = next;
    }
  }
}
