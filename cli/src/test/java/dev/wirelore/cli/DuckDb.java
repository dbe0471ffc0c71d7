package dev.wirelore.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Runs the manual's DuckDB commands through JDBC, so that the program need not be installed. */
final class DuckDb {
  static final String COMMAND = "duckdb -csv -noheader < ";

  private DuckDb() {}

  static List<String> run(String command, Path folder) throws IOException, SQLException {
    String query = Files.readString(folder.resolve(command.substring(COMMAND.length())));
    try (var duck = DriverManager.getConnection("jdbc:duckdb:");
        var statement = duck.createStatement()) {
      statement.execute("SET file_search_path = '" + folder + "'");
      ResultSet row = statement.executeQuery(query);
      var lines = new ArrayList<String>();
      while (row.next()) {
        var cells = new ArrayList<String>();
        for (int i = 1; i <= row.getMetaData().getColumnCount(); i++) {
          cells.add(Objects.toString(row.getString(i), ""));
        }
        lines.add(String.join(",", cells));
      }
      return lines;
    }
  }
}
