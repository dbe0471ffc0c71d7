package dev.wirelore.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.wirelore.codegen.Generators;
import dev.wirelore.core.Packet;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.check.CodecInternals;
import dev.wirelore.core.internal.frame.Framed;
import dev.wirelore.testing.Outside;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** Generated C#: records, views and frames, built with warnings as errors. */
final class CSharpTarget implements Target {
  @Override
  public void run(Suite suite, Path folder, Differences differences) throws Exception {
    run(List.of(suite), folder, differences);
  }

  @Override
  public void run(List<Suite> suites, Path folder, Differences differences) throws Exception {
    Outside.program("dotnet");
    var json = new ObjectMapper();
    var samples = new ArrayList<Sample>();
    var lines = new ArrayList<String>();
    for (int i = 0; i < suites.size(); i++) {
      String namespace = "Suite" + i;
      Path home = Generators.csharp(suites.get(i).codec(), namespace, folder);
      Files.writeString(
          home.resolve("SampleRun.cs"),
          resource("SampleRun.cs").replace("namespace Generated", "namespace " + namespace));
      for (Sample sample : suites.get(i).numbered()) {
        samples.add(sample);
        lines.add(json.writeValueAsString(request(namespace, sample)));
      }
    }
    Files.writeString(folder.resolve("PrintFields.cs"), resource("PrintFields.cs"));
    Path input = Files.write(folder.resolve("samples.jsonl"), lines);
    List<String> results = Dotnet.run(Dotnet.build(folder), input).lines().toList();
    assertThat(results).hasSameSizeAs(samples);
    for (int i = 0; i < results.size(); i++) {
      new CSharpComparison(samples.get(i), differences).run(json.readTree(results.get(i)));
    }
  }

  private static Map<String, Object> request(String namespace, Sample sample) {
    Packet packet = sample.reading().packet();
    Framed framed = Framed.of(packet);
    var context = new HashMap<String, Long>();
    if (framed != null) {
      CodecInternals.get()
          .connection(sample.reading().codec(), packet.sender())
          .header()
          .forEach(field -> context.put(field.name(), 0L));
      context.putAll(framed.variables());
      context.putAll(framed.wholeHeader());
    }
    return Map.of(
        "Space",
        namespace,
        "FromClient",
        packet.sender() == Sender.CLIENT,
        "Id",
        packet.id(),
        "Body",
        HexFormat.of().formatHex(packet.body()),
        "Wire",
        wire(packet),
        "Before",
        framed != null
            ? List.of()
            : sample.before().stream().map(CSharpTarget::wire).toList(),
        "Context",
        context);
  }

  static String wire(Packet packet) {
    return HexFormat.of().withUpperCase().formatHex(packet.framing().wire(packet));
  }

  static String resource(String name) throws IOException {
    try (InputStream in = CSharpTarget.class.getResourceAsStream(name)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  @Override
  public String toString() {
    return "generated C#";
  }
}
