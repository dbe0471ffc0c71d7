package dev.wirelore.workbench;

import dev.wirelore.core.InputException;
import dev.wirelore.core.io.PacketException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The notes on packets, one a line, beside the layouts. Without layouts they are only in memory. */
final class NoteFile {
  static final String NAME = "packets.notes";
  private final @Nullable Path path;
  private List<PacketNote> notes = List.of();
  private String stamp = "";

  NoteFile(List<Path> defs) {
    path = defs.stream()
        .filter(Files::isDirectory)
        .map(folder -> folder.resolve(NAME))
        .findFirst()
        .orElse(defs.isEmpty() ? null : defs.get(0).resolveSibling(NAME));
  }

  boolean isOnDisk() {
    return path != null;
  }

  /** Sees what another workbench or an editor has written since. */
  synchronized List<PacketNote> read() {
    if (path == null) {
      return notes;
    }
    try {
      String now =
          Files.exists(path) ? Files.getLastModifiedTime(path) + " " + Files.size(path) : "";
      if (!now.equals(stamp)) {
        notes = now.isEmpty() ? List.of() : parse(Files.readString(path));
        stamp = now;
      }
      return notes;
    } catch (CharacterCodingException e) {
      throw new InputException(path + " is not in UTF-8; save it so");
    } catch (IOException e) {
      throw new InputException(path + " cannot be read (" + e + ")");
    }
  }

  private List<PacketNote> parse(String text) {
    List<String> lines = text.replaceFirst("^\uFEFF", "").lines().toList();
    var parsed = new ArrayList<PacketNote>();
    for (int i = 0; i < lines.size(); i++) {
      try {
        if (!lines.get(i).isBlank()) {
          parsed.add(PacketNote.parse(lines.get(i)));
        }
      } catch (InputException | PacketException e) {
        throw new InputException(path + " line " + (i + 1) + ": " + e.getMessage());
      }
    }
    return List.copyOf(parsed);
  }

  /** Sets the text of a note; a blank one is removed. A file that cannot be read is left as it is. */
  synchronized void put(PacketNote note) {
    var changed = new ArrayList<>(read());
    changed.removeIf(old -> old.saying(note.text()).equals(note));
    if (!note.text().isBlank()) {
      changed.add(note);
    }
    if (path != null) {
      try {
        replace(
            path, changed.stream().map(each -> each.line() + "\n").collect(Collectors.joining()));
      } catch (IOException e) {
        throw new InputException(
            "the note is not saved: " + path + " cannot be written (" + e + ")");
      }
      stamp = "unread";
    }
    notes = List.copyOf(changed);
  }

  private static void replace(Path named, String text) throws IOException {
    Path file = Files.exists(named) ? named.toRealPath() : named;
    Path temporary = file.resolveSibling("." + NAME + "." + UUID.randomUUID());
    try {
      if (Files.exists(file)) {
        Files.copy(file, temporary, StandardCopyOption.COPY_ATTRIBUTES);
      }
      Files.writeString(
          temporary,
          text,
          StandardOpenOption.CREATE,
          StandardOpenOption.TRUNCATE_EXISTING,
          StandardOpenOption.SYNC);
      Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(temporary);
    }
  }
}
