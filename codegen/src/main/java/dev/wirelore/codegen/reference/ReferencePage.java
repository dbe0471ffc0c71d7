package dev.wirelore.codegen.reference;

import dev.wirelore.core.Protocol;
import dev.wirelore.core.internal.bundle.Resources;
import dev.wirelore.core.internal.catalogue.Catalogue;
import dev.wirelore.core.layout.Layout;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The reference: one static page with an offset table for each form of each message. */
public final class ReferencePage {
  private ReferencePage() {}

  /** Safe in HTML text, in an attribute and in Javadoc alike. */
  public static String escape(String text) {
    return text.codePoints()
        .mapToObj(c -> c >= ' ' && c < 127 && "<>&\"'@*\\{}$".indexOf(c) < 0
            ? Character.toString(c)
            : "&#" + c + ";")
        .collect(Collectors.joining());
  }

  public static String html(List<Protocol> protocols, @Nullable String patch) {
    var entries = new StringBuilder();
    for (Protocol protocol : protocols) {
      Catalogue.of(
              protocol,
              patch == null ? protocol.patches() : List.of(protocol.patch(patch)),
              layout -> true)
          .forEach(entry -> append(entry, entries));
    }
    return Resources.text(ReferencePage.class.getResourceAsStream("reference.html"))
        .replace("<!-- entries -->", entries);
  }

  private static void append(Catalogue.Entry entry, StringBuilder page) {
    Layout layout = entry.layout();
    String patches = entry.patches().stream()
        .map(patch -> entry.protocol().name() + " " + patch)
        .collect(Collectors.joining(","));
    page.append(
        "<section data-id=\"%d\" data-patches=\"%s\"><h2>%s <small>%s from %s · %s %s · %s</small></h2>"
            .formatted(
                layout.id(),
                escape(patches),
                escape(layout.title()),
                entry.id(),
                entry.from(),
                escape(entry.protocol().name()),
                escape(entry.versions()),
                entry.evidence()));
    if (!layout.body().doc().isEmpty()) {
      page.append("<p>").append(escape(layout.body().doc())).append("</p>");
    }
    if (!layout.aliases().isEmpty()) {
      page.append("<p>Also known as ")
          .append(escape(String.join(", ", layout.aliases())))
          .append(".</p>");
    }
    if (!entry.rows().isEmpty()) {
      page.append("<table><tr><th>offset<th>size<th>field<th>type<th>note");
      entry
          .rows()
          .forEach(row -> page.append("<tr><td>%s<td>%s<td>%s<td>%s<td>%s"
              .formatted(
                  row.offset(),
                  row.size(),
                  "&emsp;".repeat(row.depth()) + escape(row.name()),
                  escape(row.type()),
                  escape(row.note()))));
      page.append("</table>");
    }
    page.append("</section>\n");
  }
}
