package dev.wirelore.scout;

import java.util.ArrayList;
import java.util.List;

/** One way to read a body as tokens, and its cost in bits. */
record Split(Lattice lattice, List<Token> tokens, double bits) {
  List<Piece> pieces() {
    var pieces = new ArrayList<Piece>();
    int at = 0;
    for (Token token : tokens) {
      pieces.add(lattice.piece(token, at));
      at = lattice.end(token, at);
    }
    return pieces;
  }
}
