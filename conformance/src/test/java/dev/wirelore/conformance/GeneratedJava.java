package dev.wirelore.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.codegen.Generators;
import dev.wirelore.core.Codec;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Sender;
import dev.wirelore.core.io.WireMessage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;

/** The generated classes of one patch, ready to call. */
record GeneratedJava(ClassLoader loader, String packageName) {
  /** Generates them into the package {@code made}, and compiles them. */
  static GeneratedJava compile(Codec codec, Path folder) throws IOException {
    return compile(Generators.java(codec, "made", folder), folder);
  }

  /** Compiles the sources of that package, which lie in {@code home}. */
  static GeneratedJava compile(Path home, Path folder) throws IOException {
    var errors = new ByteArrayOutputStream();
    try (Stream<Path> files = Files.list(home)) {
      String[] arguments = Stream.concat(
              Stream.of("-proc:none", "-encoding", "UTF-8", "-d", folder.toString()),
              files.map(Path::toString))
          .toArray(String[]::new);
      assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, errors, arguments))
          .as("%s", errors)
          .isZero();
    }
    return new GeneratedJava(
        new URLClassLoader(
            new URL[] {folder.toUri().toURL()}, GeneratedJava.class.getClassLoader()),
        "made");
  }

  /** Those in a game's jar, or null if it has none for this patch. */
  static @Nullable GeneratedJava shipped(Codec codec) {
    String name = Generators.packageFor(
        "dev.wirelore." + codec.protocol().name(), codec.patch().name());
    ClassLoader loader = GeneratedJava.class.getClassLoader();
    return loader.getResource(name.replace('.', '/') + "/ClientMessage.class") == null
        ? null
        : new GeneratedJava(loader, name);
  }

  static GeneratedJava shippedOrCompiled(Codec codec, Path folder) throws IOException {
    GeneratedJava shipped = shipped(codec);
    return shipped != null ? shipped : compile(codec, folder);
  }

  /** Messages that depend on a header or on variables are read from the whole packet. */
  WireMessage decode(Packet packet) throws ReflectiveOperationException {
    Class<?> side = loader.loadClass(
        packageName + (packet.sender() == Sender.CLIENT ? ".ClientMessage" : ".ServerMessage"));
    boolean takesPacket = Arrays.stream(side.getMethods())
        .anyMatch(method -> method.getName().equals("decode") && method.getParameterCount() == 1);
    return (WireMessage)
        (takesPacket
            ? side.getMethod("decode", Packet.class).invoke(null, packet)
            : side.getMethod("decode", int.class, byte[].class, int.class, int.class)
                .invoke(null, packet.id(), packet.bytes(), packet.bodyStart(), packet.bodyEnd()));
  }
}
