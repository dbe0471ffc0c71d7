package dev.wirelore.workbench;

import dev.wirelore.capture.internal.json.Json;
import dev.wirelore.core.InputException;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Reading;
import io.javalin.http.Context;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds the open packets that have notes, and takes new notes. */
final class NoteRoutes {
  private static final int LONGEST = 2000;
  private final Api api;
  private final NoteFile file;
  private Search search;

  NoteRoutes(Api api, NoteFile file) {
    this.api = api;
    this.file = file;
    search = new Search(api.session(), List.of());
  }

  /** Goes through a session once for all notes, and catches up as packets arrive. It ignores their texts. */
  private static final class Search {
    final Session session;
    final List<PacketNote> wanted;
    final Map<PacketNote, Integer> numbers = new HashMap<>();
    private final Map<PacketNote, Integer> lookalikes = new HashMap<>();
    private final Map<PacketNote.Key, List<PacketNote>> byKey;
    private final Set<Integer> ids;
    private int scanned;

    Search(Session session, List<PacketNote> wanted) {
      this.session = session;
      this.wanted = wanted;
      byKey = wanted.stream().collect(Collectors.groupingBy(PacketNote::key));
      ids = wanted.stream().map(note -> note.key().id()).collect(Collectors.toSet());
    }

    void catchUp() {
      for (int end = session.size(); scanned < end && numbers.size() < wanted.size(); scanned++) {
        Reading reading = session.get(scanned);
        Packet packet = reading.packet();
        if (ids.contains(packet.id())) {
          for (PacketNote note : byKey.getOrDefault(PacketNote.Key.of(packet), List.of())) {
            if (note.describes(reading)
                && lookalikes.merge(note, 1, Integer::sum) == note.repeat() + 1) {
              numbers.put(note, scanned + 1);
            }
          }
        }
      }
    }
  }

  void addTo(Map<String, Api.Handler> routes) {
    routes.put("notes", context -> list());
    routes.put("note", this::put);
  }

  private Map<Integer, PacketNote> byNumber(Session session) {
    List<PacketNote> notes = file.read();
    List<PacketNote> wanted =
        notes.stream().map(note -> note.saying("")).distinct().toList();
    if (search.session != session || !Set.copyOf(search.wanted).equals(Set.copyOf(wanted))) {
      search = new Search(session, wanted);
    }
    search.catchUp();
    var found = new TreeMap<Integer, PacketNote>();
    for (PacketNote note : notes) {
      Integer number = search.numbers.get(note.saying(""));
      if (number != null) {
        found.put(number, note);
      }
    }
    return found;
  }

  private synchronized Object list() {
    return Json.object(
        "kept",
        file.isOnDisk(),
        "notes",
        byNumber(api.session()).entrySet().stream()
            .map(note -> Json.object("n", note.getKey(), "text", note.getValue().text()))
            .toList());
  }

  private synchronized Object put(Context context) {
    Session session = api.session();
    if (Api.number(context, "session") != session.id) {
      throw new InputException("the note is not saved: its packet is no longer open");
    }
    if (context.body().length() > LONGEST) {
      throw new InputException("a note is limited to " + LONGEST + " characters");
    }
    int number = Api.number(context, "n");
    PacketNote old = byNumber(session).get(number);
    file.put((old == null ? blank(session, number - 1) : old).saying(context.body()));
    return true;
  }

  private static PacketNote blank(Session session, int index) {
    Reading reading = session.get(index);
    var first =
        new PacketNote(PacketNote.Key.of(reading.packet()), PacketNote.crcOf(reading), 0, "");
    long repeat = IntStream.range(0, index)
        .filter(earlier -> session.millis(earlier) == session.millis(index)
            && first.describes(session.get(earlier)))
        .count();
    return new PacketNote(first.key(), first.crc(), (int) repeat, "");
  }
}
