package dev.wirelore.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import dev.wirelore.codegen.Generators;
import dev.wirelore.core.FieldVisitor;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.check.CodecInternals;
import dev.wirelore.core.internal.frame.Framed;
import dev.wirelore.core.internal.plan.ConnectionPlan;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Type;
import dev.wirelore.testing.Outside;
import dev.wirelore.testing.Records;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The plan as JSON: it meets its schema, and a reader in JavaScript needs nothing else to read as the engine does. */
final class PlanTarget implements Target {
  private static final String DRIVER = """
      import { readFileSync } from "node:fs";
      const [reader, planFile, samples] = process.argv.slice(2);
      const { read } = await import(reader);
      const plan = JSON.parse(readFileSync(planFile));
      const bits = (real) => Number.isNaN(real) ? "NaN" : new BigInt64Array(Float64Array.of(real).buffer)[0];
      const leaves = (value, name) => typeof value !== "object"
        ? [`${name}=${typeof value === "number" ? bits(value) : value}`]
        : Object.entries(value).flatMap(([key, inner]) => leaves(inner, Array.isArray(value) ? name : key));
      for (const { from, place, hex, given } of JSON.parse(readFileSync(samples))) {
        try {
          console.log(leaves(read(plan, plan[from].messages[place], Buffer.from(hex, "hex"), given)).join(" "));
        } catch (error) {
          console.log(error instanceof RangeError || error.code?.startsWith("Z_") ? "error" : String(error));
        }
      }
      """;

  @Override
  public void run(Suite suite, Path folder, Differences differences) throws Exception {
    Path plan = Generators.json(suite.codec(), folder);
    JsonNode json = Records.JSON.readTree(plan.toFile());
    assertThat(JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V202012)
            .getSchema(Records.JSON.readTree(
                folder.resolve(json.get("$schema").asText()).toFile()))
            .validate(json))
        .isEmpty();
    List<Sample> samples = suite.numbered();
    Path questions = folder.resolve("samples.json");
    Map<Sender, List<?>> layouts = Map.of(
        Sender.CLIENT, suite.codec().layouts(Sender.CLIENT),
        Sender.SERVER, suite.codec().layouts(Sender.SERVER));
    Records.JSON.writeValue(
        questions.toFile(),
        samples.stream().map(sample -> question(sample.reading(), layouts)).toList());
    List<String> answers = Outside.run(
            "node",
            Files.writeString(folder.resolve("driver.mjs"), DRIVER),
            Outside.ROOT.resolve("examples/plan/read.mjs").toUri(),
            plan,
            questions)
        .lines()
        .toList();
    for (int i = 0; i < samples.size(); i++) {
      differences.compare(
          samples.get(i), "values", leaves(samples.get(i).reading()), answers.get(i));
    }
  }

  private static Map<String, Object> question(Reading reading, Map<Sender, List<?>> layouts) {
    Sender sender = reading.layout().sender();
    ConnectionPlan connection = CodecInternals.get().connection(reading.codec(), sender);
    List<String> names = Stream.concat(
            connection.variables().stream().map(variable -> variable.name()),
            connection.header().stream().map(field -> field.name()))
        .toList();
    long[] context = Framed.context(reading.packet(), reading.codec());
    var given = new HashMap<String, String>();
    for (int i = 0; context != null && i < names.size(); i++) {
      given.put(names.get(i), Long.toString(context[i]));
    }
    return Map.of(
        "from", sender.toString(),
        "place", layouts.get(sender).indexOf(reading.layout()),
        "hex", HexFormat.of().formatHex(reading.packet().body()),
        "given", given);
  }

  private static String leaves(Reading reading) {
    var leaves = new ArrayList<String>();
    var visitor = new FieldVisitor() {
      @Override
      public void number(Field field, Type.Int type, long value, int start, int end) {
        leaves.add(field.name() + "=" + value);
      }

      @Override
      public void real(Field field, Type.Real type, double value, int start, int end) {
        leaves.add(
            field.name() + "=" + (Double.isNaN(value) ? "NaN" : Double.doubleToLongBits(value)));
      }

      @Override
      public void text(
          Field field, Type.Text type, byte[] bytes, int from, int to, int start, int end) {
        leaves.add(field.name() + "=" + HexFormat.of().formatHex(bytes, from, to));
      }

      @Override
      public void blob(
          Field field, Type.Blob type, byte[] bytes, int from, int to, int start, int end) {
        leaves.add(field.name() + "=" + HexFormat.of().formatHex(bytes, from, to));
      }
    };
    return reading.decode(visitor).error() == null ? String.join(" ", leaves) : "error";
  }

  @Override
  public String toString() {
    return "the plan as JSON";
  }
}
