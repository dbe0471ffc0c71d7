package dev.wirelore.codegen.java;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wirelore.codegen.Generators;
import dev.wirelore.core.Codec;
import dev.wirelore.core.Definitions;
import dev.wirelore.core.Protocol;
import dev.wirelore.core.WireSource;
import dev.wirelore.core.io.PacketException;
import dev.wirelore.core.io.WireMessage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** The classes generated for one protocol, compiled and loaded. */
record Compiled(Codec codec, ClassLoader loader) {
  static Compiled of(String wire, Path folder) throws IOException {
    return of(wire, "", folder);
  }

  /** With a user's class {@code Program} in the same package. */
  static Compiled of(String wire, String program, Path folder) throws IOException {
    Protocol protocol =
        Definitions.with(List.of(new WireSource("own.wire", wire))).protocol("own");
    Codec codec = protocol.codec(protocol.defaultPatch());
    var errors = new ByteArrayOutputStream();
    Path home = Generators.java(codec, "made", folder);
    Files.writeString(home.resolve("Program.java"), program);
    try (Stream<Path> files = Files.list(home)) {
      String[] arguments = Stream.concat(
              Stream.of("-proc:none", "-d", folder.toString()), files.map(Path::toString))
          .toArray(String[]::new);
      assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, errors, arguments))
          .as("%s", errors)
          .isZero();
    }
    return new Compiled(
        codec,
        new URLClassLoader(new URL[] {folder.toUri().toURL()}, Compiled.class.getClassLoader()));
  }

  static byte[] bytes(String hex) {
    return HexFormat.of().parseHex(hex.replace(" ", ""));
  }

  Class<?> type(String name) throws ClassNotFoundException {
    return loader.loadClass("made." + name);
  }

  WireMessage decode(String side, int id, byte[] body) throws ReflectiveOperationException {
    try {
      return (WireMessage) type(side)
          .getMethod("decode", int.class, byte[].class, int.class, int.class)
          .invoke(null, id, body, 0, body.length);
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof PacketException misfit) {
        throw misfit;
      }
      throw e;
    }
  }
}
