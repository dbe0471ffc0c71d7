package dev.wirelore.workbench;

import dev.wirelore.capture.internal.json.Json;
import dev.wirelore.core.FieldVisitor;

/** Counts the damaged and the doubtful packets, a slice at a time so that the page stays quick. */
final class Survey implements FieldVisitor {
  private static final int SLICE = 50_000;
  private final Session session;
  private final Layouts layouts;
  private final int revision;
  private int scanned;
  private int damaged;
  private int doubtful;

  Survey(Session session, Layouts layouts) {
    this.session = session;
    this.layouts = layouts;
    this.revision = layouts.revision();
  }

  boolean isFor(Session open) {
    return session == open && revision == layouts.revision();
  }

  @Override
  public void doubt(String why) {
    doubtful++;
  }

  synchronized Object advance() {
    int size = session.size();
    for (int end = Math.min(size, scanned + SLICE); scanned < end; scanned++) {
      if (layouts.apply(session.get(scanned)).decode(this).error() != null) {
        damaged++;
      }
    }
    return Json.object("damaged", damaged, "doubtful", doubtful, "whole", scanned == size);
  }
}
