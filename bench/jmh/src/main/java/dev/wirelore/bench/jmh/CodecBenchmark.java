package dev.wirelore.bench.jmh;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.wirelore.conquer.v5517.MsgWalk;
import dev.wirelore.core.Definitions;
import dev.wirelore.core.FieldVisitor;
import dev.wirelore.core.Games;
import dev.wirelore.core.Protocol;
import dev.wirelore.core.Reading;
import dev.wirelore.core.Sender;
import dev.wirelore.core.layout.Field;
import dev.wirelore.core.layout.Type;
import dev.wirelore.ffxi.retail.NpcUpdate;
import dev.wirelore.habbo.v14.GamestatusFirstBattleBall;
import io.kaitai.struct.ByteBufferKaitaiStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import kaitai.KaitaiNpc;
import kaitai.KaitaiStatus;
import kaitai.KaitaiWalk;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.CompilerControl;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Each method decodes one body and adds up the same fields, so that their answers can be compared. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 400, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 400, timeUnit = TimeUnit.MILLISECONDS)
// On some virtual machines the first touch of a page is slow, which would count against allocation.
@Fork(
    value = 5,
    jvmArgsAppend = {"-Xms256m", "-Xmx256m", "-XX:+AlwaysPreTouch"})
public class CodecBenchmark {
  private final byte[] walk = HexFormat.of().parseHex("7200000029201a0001000000822d3f05ea030000");
  private final byte[] npc = HexFormat.of()
      .parseHex(
          "29500401290007880000c5c2000080c0000030c30f010000282864000103000000000000000800000000000000004401");
  private final byte[] status = "IQAJPCSAIJPCHJHJXKDX]BIIJQAPCRE".getBytes(US_ASCII);
  private final MsgWalk.View walkView = new MsgWalk.View();
  private final NpcUpdate.View npcView = new NpcUpdate.View();
  private final Reading walkReading = reading("conquer", "5517", 10005, walk);
  private final Reading npcReading = reading("ffxi", "retail", 0x00E, npc);
  private final Reading statusReading = reading("habbo", "v14", 244, status);
  private final Sum sum = new Sum();

  private static final class Sum implements FieldVisitor {
    long total;

    @Override
    public void number(Field field, Type.Int type, long value, int start, int end) {
      total += value;
    }

    long of(Reading reading) {
      total = 0;
      reading.decode(this);
      return total;
    }
  }

  private static Reading reading(String game, String patch, int id, byte[] body) {
    Protocol protocol = Definitions.builtIn().protocol(game);
    return protocol
        .codec(protocol.patch(patch))
        .read(Games.named(game)
            .framing(protocol.patch(patch))
            .frame(id, Sender.SERVER, Map.of(), body));
  }

  @Setup
  public void allGiveTheSameAnswers() {
    for (List<Long> answers : List.of(
        List.of(walkByHand(), walkView(), walkRecord(), walkEngine(), walkKaitai()),
        List.of(npcByHand(), npcView(), npcRecord(), npcKaitai()),
        List.of(statusByHand(), statusRecord(), statusEngine(), statusKaitai()))) {
      if (Set.copyOf(answers).size() > 1) {
        throw new IllegalStateException("the decoders disagree: " + answers);
      }
    }
  }

  @Benchmark
  public long walkByHand() {
    ByteBuffer in = ByteBuffer.wrap(walk).order(ByteOrder.LITTLE_ENDIAN);
    return Integer.toUnsignedLong(in.getInt(0))
        + Integer.toUnsignedLong(in.getInt(4))
        + Integer.toUnsignedLong(in.getInt(8))
        + Integer.toUnsignedLong(in.getInt(12))
        + Integer.toUnsignedLong(in.getInt(16));
  }

  @Benchmark
  public long walkView() {
    MsgWalk.View view = walkView.wrap(walk, 0, walk.length);
    return view.direction() + view.character() + view.mode() + view.timestamp() + view.map();
  }

  @Benchmark
  public long walkRecord() {
    MsgWalk read = MsgWalk.decode(walk, 0, walk.length);
    return read.direction()
        + read.character()
        + read.mode().value()
        + read.timestamp()
        + read.map();
  }

  @Benchmark
  public long walkEngine() {
    return sum.of(walkReading);
  }

  @Benchmark
  public long walkKaitai() {
    var read = new KaitaiWalk(new ByteBufferKaitaiStream(walk));
    return read.direction() + read.character() + read.mode() + read.timestamp() + read.map();
  }

  @Benchmark
  public long npcByHand() {
    ByteBuffer in = ByteBuffer.wrap(npc).order(ByteOrder.LITTLE_ENDIAN);
    return in.getInt(0) + (long) in.getFloat(8) + (in.getInt(20) & 0x1FFF) + in.get(26);
  }

  @Benchmark
  public long npcView() {
    NpcUpdate.View view = npcView.wrap(npc, 0, npc.length);
    return view.entityId() + (long) view.x() + view.motionMoveTime() + view.hpPercent();
  }

  /** The whole record is handed on, so that the compiler cannot skip the fields that are not added up. */
  @Benchmark
  public long npcRecord() {
    NpcUpdate read = keep(NpcUpdate.decode(npc, 0, npc.length));
    return read.entityId() + (long) read.x() + read.motion().moveTime() + read.hpPercent();
  }

  @Benchmark
  public long npcEngine() {
    return sum.of(npcReading);
  }

  @Benchmark
  public long npcKaitai() {
    KaitaiNpc read = keep(new KaitaiNpc(new ByteBufferKaitaiStream(npc)));
    return read.entityId() + (long) read.x() + read.motion().f0() + read.hpPercent();
  }

  @CompilerControl(CompilerControl.Mode.DONT_INLINE)
  private static <T> T keep(T decoded) {
    return decoded;
  }

  @Benchmark
  public long statusByHand() {
    long total = 0;
    for (int at = 0; at < status.length; at += status[at] >> 3 & 7) {
      int value = status[at] & 3;
      for (int i = 1; i < (status[at] >> 3 & 7); i++) {
        value |= (status[at + i] & 63) << 6 * i - 4;
      }
      total += (status[at] & 4) == 0 ? value : -value;
    }
    return total;
  }

  @Benchmark
  public long statusRecord() {
    var read = GamestatusFirstBattleBall.decode(status, 0, status.length);
    long total = read.subturns()
        + read.players().size()
        + read.changedTiles().size()
        + read.filledTiles().size()
        + read.scores().size()
        + read.events().size();
    for (var player : read.players()) {
      total += player.id() + player.x() + player.y() + player.direction();
    }
    for (var tile : read.changedTiles()) {
      total += tile.x() + tile.y() + tile.team() + tile.jumps();
    }
    for (int score : read.scores()) {
      total += score;
    }
    for (var event : read.events()) {
      total += event.type().value() + event.id() + event.goalX() + event.goalY();
    }
    return total;
  }

  @Benchmark
  public long statusEngine() {
    return sum.of(statusReading);
  }

  @Benchmark
  public long statusKaitai() {
    var read = new KaitaiStatus(new ByteBufferKaitaiStream(status));
    long total = read.subturns().value()
        + read.filled().size()
        + read.scores().size()
        + groups(read.players())
        + groups(read.changed())
        + groups(read.events());
    for (var score : read.scores()) {
      total += score.value();
    }
    return total;
  }

  private static long groups(List<KaitaiStatus.Four> groups) {
    long total = groups.size();
    for (var group : groups) {
      total +=
          group.a().value() + group.b().value() + group.c().value() + group.d().value();
    }
    return total;
  }
}
