package dev.wirelore.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds every target to the same values and bytes. {@code -Dwirelore.seed=N} tries other layouts. */
class ConformanceTest {
  private static final long SEED = Long.getLong("wirelore.seed", 1);
  private static final Map<String, Supplier<List<Suite>>> SOURCES = new TreeMap<>(Map.of(
      "examples of conquer", () -> Examples.of("conquer"),
      "examples of ffxi", () -> Examples.of("ffxi"),
      "examples of habbo", () -> Examples.of("habbo"),
      "random layouts on a game",
          () -> List.of(new RandomProtocol(SEED, Setting.ON_A_GAME, 144).suite()),
      "random protocols", () -> protocols().map(RandomProtocol::suite).toList()));
  private static final Map<String, List<Suite>> SUITES = new HashMap<>();

  private static Stream<Target> targets() {
    return Stream.of(
        new EngineTarget(),
        new JavaTarget(),
        new CSharpTarget(),
        new LuaTarget(),
        new PlanTarget());
  }

  private static Stream<RandomProtocol> protocols() {
    return Stream.of(
        new RandomProtocol(SEED + 1000, Setting.own("big", "UTF-8", 0), 144),
        new RandomProtocol(SEED + 2000, Setting.own("little", "ISO-8859-1", 3), 144));
  }

  static Stream<Arguments> runs() {
    return SOURCES.keySet().stream()
        .flatMap(source -> targets().map(target -> Arguments.of(source, target)));
  }

  @ParameterizedTest(name = "{0} on {1}")
  @MethodSource("runs")
  void everyValueAndByteAgrees(String source, Target target, @TempDir Path folder)
      throws Exception {
    var differences = new Differences();
    List<Suite> suites =
        SUITES.computeIfAbsent(source, name -> SOURCES.get(name).get());
    target.run(suites, folder, differences);
    int samples = suites.stream().mapToInt(suite -> suite.numbered().size()).sum();
    assertThat(samples).isPositive();
    differences.assertNone(samples);
  }

  @Test
  void theRandomLayoutsReachEveryConstruct() {
    assertThat(protocols().map(RandomProtocol::text).collect(Collectors.joining()))
        .contains("""
            : u8|: i16|: u24|: i32be|: u64le|f32|f64|: bit\n|: bits(|sbits(|, msb)|vl64|: b64|b64(|: varint|ivarint|zigzag
            bool(|ipv4|ipv6|uuid|charset|padded|bytes(|][| as |(prefix |[prefix |(until |[until |or end|before |(..)|[..]
            type |enum |flags |struct |versions |variant |may end early| secret| chat| player| likely | digits| was
            rotl(|rotr(|@|pad |expect |include |let |require |remaining|else if|switch |keyed |protobuf |.two| == "
            sized(|zlib {|zlib(|popcount(|sum(|count(|[index]|parent.|[1]| when |set |(kind |(level
            """.split("[|\n]"));
  }
}
