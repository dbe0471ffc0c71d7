package dev.wirelore.conformance;

import dev.wirelore.codegen.Generators;
import dev.wirelore.core.Definitions;
import dev.wirelore.core.Protocol;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A user's class {@code made.Program}, compiled with the generated classes of a protocol. */
record UserProgram(Class<?> type, Definitions definitions) {
  static UserProgram compile(Definitions definitions, String name, String source, Path folder)
      throws Exception {
    Protocol protocol = definitions.protocol(name);
    Path home = Generators.java(protocol.codec(protocol.defaultPatch()), "made", folder);
    Files.writeString(home.resolve("Program.java"), source);
    return new UserProgram(
        GeneratedJava.compile(home, folder).loader().loadClass("made.Program"), definitions);
  }

  /** Calls a static method that takes the definitions and gives a list. */
  List<String> run(String method) throws ReflectiveOperationException {
    return ((List<?>) type.getMethod(method, Definitions.class).invoke(null, definitions))
        .stream().map(String::valueOf).toList();
  }
}
