package dev.wirelore.capture.internal.input;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.wirelore.core.Game;
import dev.wirelore.core.InputException;
import dev.wirelore.core.Origin;
import dev.wirelore.core.PacketSink;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.text.Times;
import dev.wirelore.core.io.Bytes;
import dev.wirelore.core.spi.LogContext;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Objects;
import org.apache.commons.io.file.PathUtils;

/** Reads a game's SQLite logs through JDBC. The driver is the caller's to bring, so library users need not carry it. */
record Database(String name, ReadOptions options, List<Game> games, PacketSink sink) {
  private static final byte[] MAGIC = "SQLite format 3\0".getBytes(US_ASCII);

  static boolean recognises(byte[] head) {
    return Bytes.startsWith(head, 0, head.length, MAGIC);
  }

  /** It works on a copy, since SQLite writes beside a file that it opens. */
  boolean read(InputStream in) throws IOException {
    Path folder = Files.createTempDirectory("wirelore");
    try {
      Files.copy(in, folder.resolve("log"));
      // The newest rows of a log that is still open are in its write-ahead file.
      if (new File(name + "-wal").isFile()) {
        Files.copy(Path.of(name + "-wal"), folder.resolve("log-wal"));
      }
      return query(folder.resolve("log"));
    } catch (SQLException e) {
      throw new InputException(name + ": "
          + (String.valueOf(e.getMessage()).contains("No suitable driver")
              ? "to read SQLite files, add org.xerial:sqlite-jdbc to the class path"
              : e.getMessage()));
    } finally {
      PathUtils.deleteDirectory(folder);
    }
  }

  private boolean query(Path file) throws SQLException {
    try (var connection = DriverManager.getConnection("jdbc:sqlite:" + file);
        var statement = connection.createStatement()) {
      for (Game game :
          games.stream().filter(each -> each.databaseQuery() != null).toList()) {
        try (ResultSet rows = statement.executeQuery(game.databaseQuery())) {
          var context = new LogContext(game, name, options, sink);
          boolean utc = stampsInUtc(connection, rows.getMetaData());
          for (long number = 1; rows.next(); number++) {
            row(rows, utc, context, context.origin(number));
          }
          return true;
        } catch (SQLException e) {
          if (!String.valueOf(e.getMessage()).contains("no such")) {
            throw e;
          }
        }
      }
    }
    return false;
  }

  /** SQLite's own clock is UTC. A time from anywhere else, as with {@code 'localtime'}, has no known zone. */
  private static boolean stampsInUtc(Connection connection, ResultSetMetaData columns)
      throws SQLException {
    try (var query = connection.prepareStatement(
        "SELECT 1 FROM pragma_table_info(?) WHERE name = ? AND upper(dflt_value) = 'CURRENT_TIMESTAMP'")) {
      query.setString(1, columns.getTableName(1));
      query.setString(2, columns.getColumnName(1));
      try (ResultSet found = query.executeQuery()) {
        return found.next();
      }
    }
  }

  private void row(ResultSet row, boolean utc, LogContext context, Origin place)
      throws SQLException {
    HexRow hex = HexRow.parse(Objects.requireNonNullElse(row.getString(3), ""), false);
    Temporal time = Times.local(row.getString(1));
    if (hex.clean() && hex.bytes().length > 0) {
      context.packets(
          hex.bytes(),
          Sender.named(row.getString(2)),
          place.at(
              utc && time instanceof LocalDateTime stamp ? stamp.toInstant(ZoneOffset.UTC) : time));
    } else {
      sink.problem(place, "this row's data is not hex");
    }
  }
}
