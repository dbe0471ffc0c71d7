package dev.wirelore.codegen;

import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.TypeSpec;
import dev.wirelore.codegen.csharp.CSharpSources;
import dev.wirelore.codegen.java.JavaPackage;
import dev.wirelore.codegen.json.PlanJson;
import dev.wirelore.codegen.reference.ReferencePage;
import dev.wirelore.codegen.wireshark.Dissector;
import dev.wirelore.core.Codec;
import dev.wirelore.core.InputException;
import dev.wirelore.core.Protocol;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import org.jspecify.annotations.Nullable;

/** The generators. Each writes under a folder, and returns the file or folder that it made. None overwrites a file that was not generated. */
public final class Generators {
  private Generators() {}

  /** A record for each message of one patch. */
  public static Path java(Codec codec, String packageName, Path folder) throws IOException {
    if (!SourceVersion.isName(packageName)) {
      throw new InputException("'" + packageName + "' is no Java package name");
    }
    var files = new LinkedHashMap<String, String>();
    for (TypeSpec type : new JavaPackage(codec, packageName).types()) {
      files.put(
          type.name() + ".java",
          JavaFile.builder(packageName, type)
              .addFileComment(GeneratedFiles.MARK)
              .build()
              .toString());
    }
    Path home = folder.resolve(packageName.replace('.', '/'));
    GeneratedFiles.replace(home, files, ".java");
    return home;
  }

  /**
   * The C# of one patch, in a folder named for its namespace. Unless the outer folder holds a project
   * already, it gets one of its own name, which builds every patch that is generated there.
   */
  public static Path csharp(Codec codec, String namespace, Path folder) throws IOException {
    Map<String, String> files = CSharpSources.of(codec, namespace, GeneratedFiles.MARK);
    Path home = folder.resolve(namespace);
    GeneratedFiles.replace(home, files, ".cs");
    try (Stream<Path> present = Files.list(folder)) {
      if (present.noneMatch(file -> file.toString().endsWith(".csproj"))) {
        String name = String.valueOf(folder.toAbsolutePath().normalize().getFileName());
        one(
            folder,
            (name.matches("\\w[\\w.-]*") ? name : "Protocol") + ".csproj",
            CSharpSources.project(GeneratedFiles.MARK));
      }
    }
    return home;
  }

  /** A namespace under another, named for a patch or protocol: {@code 5517} gives {@code V5517}. */
  public static String namespaceFor(String parent, String name) {
    return parent + "." + CSharpSources.namespacePart(name);
  }

  /** A Lua dissector for one patch. With no ports given, it takes the game's usual ones. */
  public static Path wireshark(Codec codec, Set<Integer> ports, Path folder) throws IOException {
    return one(folder, codec.protocol().name() + ".lua", Dissector.lua(codec, ports));
  }

  /** The plan of one patch as JSON, with its schema beside it. */
  public static Path json(Codec codec, Path folder) throws IOException {
    String name = codec.protocol().name() + ".json";
    GeneratedFiles.write(
        folder,
        Map.of(
            name,
            PlanJson.text(codec, GeneratedFiles.MARK),
            PlanJson.SCHEMA_FILE,
            PlanJson.schema()));
    return folder.resolve(name);
  }

  /** One searchable page, for one patch or for all. */
  public static Path docs(List<Protocol> protocols, @Nullable String patch, Path folder)
      throws IOException {
    return one(folder, "index.html", ReferencePage.html(protocols, patch));
  }

  private static Path one(Path folder, String name, String content) throws IOException {
    GeneratedFiles.write(folder, Map.of(name, content));
    return folder.resolve(name);
  }

  /** A package under another, named for a patch or protocol: {@code 5517} gives {@code v5517}. */
  public static String packageFor(String parent, String name) {
    String lower = name.toLowerCase(Locale.ROOT).replace('.', '_');
    return parent + "." + (SourceVersion.isName(lower) ? lower : "v" + lower);
  }
}
