package dev.wirelore.core.internal.declared;

import dev.wirelore.core.Origin;
import dev.wirelore.core.Packet;
import dev.wirelore.core.PacketSink;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.frame.Cut;
import dev.wirelore.core.internal.stage.Chain;
import dev.wirelore.core.internal.stage.FrameCutter;
import dev.wirelore.core.internal.stage.RunSeeker;
import dev.wirelore.core.internal.stage.StreamReport;
import dev.wirelore.core.spi.Transport;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Drives one chain for each direction of a captured connection. */
public final class DeclaredConversation implements Transport.Conversation {
  private final Session session;
  private final boolean stateIsGiven;
  private final PacketSink sink;
  private final StreamReport report;
  private final Side client;
  private final Side server;

  /** {@code stateIsGiven} says that the user has given every variable's value at the capture's start. */
  DeclaredConversation(Session session, boolean stateIsGiven, PacketSink sink) {
    this.session = session;
    this.stateIsGiven = stateIsGiven;
    this.sink = sink;
    report = new StreamReport(sink);
    client = new Side(session.cutter(Sender.CLIENT));
    server = new Side(session.cutter(Sender.SERVER));
  }

  private Side side(Sender sender) {
    return sender == Sender.CLIENT ? client : server;
  }

  /** Says whether the sender of the next data had received bytes that the capture has not shown yet. */
  public void behind(boolean value) {
    session.variables().behind(value);
  }

  @Override
  public void data(Sender sender, byte[] bytes, int from, int to, Origin origin) {
    Side side = side(sender);
    if (!Arrays.equals(side.waitedUnder, session.variables().values())) {
      side.chain.cutWith(side.cutter);
    }
    side.chain.feed(
        bytes,
        from,
        to,
        session.stamped(side.afterLoss ? origin.with(Origin.Tag.AFTER_LOSS) : origin));
    side.afterLoss = false;
    side.waitedUnder = session.variables().values();
  }

  @Override
  public void gap(Sender sender, long missing) {
    Side side = side(sender);
    if (side.takesWholeSegments()) {
      side.afterLoss = true;
      return;
    }
    side.chain.gap(missing);
    if (missing != UNKNOWN) {
      session.variables().mayBeStale("earlier bytes are missing from the capture");
    } else if (!stateIsGiven) {
      session.variables().mayBeStale("the capture starts mid-stream");
    }
  }

  @Override
  public int held(Sender sender) {
    return side(sender).chain.held();
  }

  @Override
  public void close() {
    server.close();
    client.close();
  }

  private final class Side implements Chain.Driver {
    final FrameCutter cutter;
    final Chain chain;
    long[] waitedUnder;
    boolean afterLoss;

    Side(FrameCutter cutter) {
      this.cutter = cutter;
      chain = new Chain(cutter, this);
      chain.seekWith(new RunSeeker(cutter));
      waitedUnder = cutter.variables().values();
    }

    /** Under a frame that is only {@code body: bytes(..)}, a gap leaves no boundary to seek. */
    boolean takesWholeSegments() {
      return waitedUnder.length == 0
          && IntStream.of(1, 2)
              .allMatch(size -> cutter.cut(new byte[size], 0, size) instanceof Cut.Frame frame
                  && frame.bodyStart() == 0
                  && frame.length() == size);
    }

    @Override
    public void packet(Packet packet) {
      sink.packet(packet);
    }

    @Override
    public void broken(String why) {
      sink.problem(
          chain.origin(),
          "a " + cutter.sender() + " frame is broken: " + why + "; skipping to the next whole one");
      cutter.variables().mayBeStale("earlier bytes are damaged");
    }

    @Override
    public void found(long skipped, boolean startMissing) {
      report.found(chain, cutter.sender(), skipped, startMissing);
      if (skipped > 0) {
        cutter.variables().mayBeStale("earlier bytes were skipped");
      }
    }

    void close() {
      chain.finish();
      long unread = chain.unread() + (chain.atBoundary() ? 0 : chain.skipped());
      if (unread > 0 && chain.atBoundary()) {
        report.cutOff(chain.origin(), cutter.sender(), chain.unread());
      } else if (unread > 0) {
        report.neverFound(chain, cutter.sender());
      }
    }
  }
}
