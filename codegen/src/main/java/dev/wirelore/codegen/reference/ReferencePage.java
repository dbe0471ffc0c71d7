package dev.wirelore.codegen.reference;

import dev.wirelore.core.Patch;
import dev.wirelore.core.Protocol;
import dev.wirelore.core.internal.bundle.Resources;
import dev.wirelore.core.internal.catalogue.Catalogue;
import dev.wirelore.core.internal.catalogue.OffsetTable;
import dev.wirelore.core.internal.catalogue.Outline;
import dev.wirelore.core.internal.catalogue.PatchRanges;
import dev.wirelore.core.layout.Layout;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The reference: one static page with an offset table for each form of each frame and message. */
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
      List<Patch> patches = patch == null ? protocol.patches() : List.of(protocol.patch(patch));
      append(Outline.of(protocol, patches), patches, entries);
      Catalogue.of(protocol, patches, layout -> true).forEach(entry -> append(entry, entries));
    }
    return Resources.text(ReferencePage.class.getResourceAsStream("reference.html"))
        .replace("<!-- entries -->", entries);
  }

  private static void append(Outline outline, List<Patch> patches, StringBuilder page) {
    Protocol protocol = outline.protocol();
    if (!outline.ports().isEmpty() || !outline.variables().isEmpty()) {
      page.append("<section%s><h2>Connection <small>%s</small></h2>"
          .formatted(patches(protocol, patches), escape(protocol.name())));
      paragraph(outline.ports().isEmpty() ? "" : "Server ports: " + outline.ports(), page);
      outline.variables().forEach(variable -> paragraph("Variable " + variable, page));
      page.append("</section>\n");
    }
    for (Outline.Frame frame : outline.frames()) {
      page.append("<section%s><h2>Frame <small>%s · %s %s</small></h2>"
          .formatted(
              patches(protocol, frame.patches()),
              escape(frame.scope()),
              escape(protocol.name()),
              escape(PatchRanges.of(protocol, frame.patches()))));
      paragraph(frame.doc(), page);
      table(frame.rows(), page);
      page.append("</section>\n");
    }
  }

  private static void append(Catalogue.Entry entry, StringBuilder page) {
    Layout layout = entry.layout();
    page.append("<section data-id=\"%d\"%s><h2>%s <small>%s %s · %s %s · %s</small></h2>"
        .formatted(
            layout.id(),
            patches(entry.protocol(), entry.patches()),
            escape(layout.title()),
            entry.id(),
            escape(entry.scope()),
            escape(entry.protocol().name()),
            escape(entry.versions()),
            entry.evidence()));
    paragraph(layout.body().doc(), page);
    paragraph(
        layout.aliases().isEmpty()
            ? ""
            : "Also known as " + String.join(", ", layout.aliases()) + ".",
        page);
    table(entry.rows(), page);
    page.append("</section>\n");
  }

  /** The attribute by which the page filters its sections. */
  private static String patches(Protocol protocol, Collection<Patch> patches) {
    return " data-patches=\""
        + escape(patches.stream()
            .map(patch -> protocol.name() + " " + patch)
            .collect(Collectors.joining(",")))
        + "\"";
  }

  private static void paragraph(String text, StringBuilder page) {
    if (!text.isEmpty()) {
      page.append("<p>").append(escape(text)).append("</p>");
    }
  }

  private static void table(List<OffsetTable.Row> rows, StringBuilder page) {
    if (rows.isEmpty()) {
      return;
    }
    page.append("<table><tr><th>offset<th>size<th>field<th>type<th>note");
    for (OffsetTable.Row row : rows) {
      page.append("<tr><td>%s<td>%s<td>%s<td>%s<td>%s"
          .formatted(
              row.offset(),
              row.size(),
              "&emsp;".repeat(row.depth()) + escape(row.name()),
              escape(row.type()),
              escape(row.note())));
    }
    page.append("</table>");
  }
}
