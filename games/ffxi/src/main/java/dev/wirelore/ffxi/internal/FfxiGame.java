package dev.wirelore.ffxi.internal;

import dev.wirelore.core.Endpoint;
import dev.wirelore.core.Game;
import dev.wirelore.core.PacketSink;
import dev.wirelore.core.Patch;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Sender;
import dev.wirelore.core.WireSource;
import dev.wirelore.core.internal.bundle.Resources;
import dev.wirelore.core.io.TextCodec;
import dev.wirelore.core.spi.Framer;
import dev.wirelore.core.spi.Framing;
import dev.wirelore.core.spi.Link;
import dev.wirelore.core.spi.LogFormat;
import dev.wirelore.core.spi.Transport;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The zone protocol of Final Fantasy XI. */
public final class FfxiGame implements Game {
  private static final Pattern ONE_SIDE_LOG =
      Pattern.compile("(.*/)?(incoming|outgoing)(/[^/]*)?\\.log");

  private final FfxiFraming framing = new FfxiFraming(this);

  @Override
  public String name() {
    return "ffxi";
  }

  @Override
  public String title() {
    return "FFXI";
  }

  @Override
  public List<WireSource> definitions() {
    return Resources.wire(getClass(), path -> getClass().getModule().getResourceAsStream(path));
  }

  @Override
  public Framing framing(@Nullable Patch patch) {
    return framing;
  }

  @Override
  public Framer framer(@Nullable Patch patch, @Nullable Sender sender, PacketSink sink) {
    return new FfxiFramer(framing, sender, sink, PastedDatagram.UNDER_DEFAULT_KEY);
  }

  @Override
  public Function<@Nullable Sender, Framer> framers(ReadOptions options, PacketSink sink) {
    PastedDatagram datagrams = options.keys().isEmpty()
        ? PastedDatagram.UNDER_DEFAULT_KEY
        : new PastedDatagram(options.keys());
    return sender -> new FfxiFramer(framing, sender, sink, datagrams);
  }

  @Override
  public Map<String, TextCodec> textCodecs() {
    return Map.of(
        "ffxi",
        new GameText(),
        "linkshell",
        PackedName.LINKSHELL,
        "signature",
        PackedName.SIGNATURE);
  }

  @Override
  public List<LogFormat> logFormats() {
    return List.of(new PacketViewerLog(), new PacketeerLog(), new KparserLog());
  }

  @Override
  public Transport transport(ReadOptions options, PacketSink sink) {
    return new ZoneTransport(this, options, sink);
  }

  @Override
  public Link link(Endpoint endpoint) {
    return new ZoneLink(endpoint);
  }

  /** PacketViewer writes each packet to full.log, to incoming.log or outgoing.log, and to a file for its id. */
  @Override
  public boolean repeatsAnother(String path, Set<String> all) {
    Matcher part = ONE_SIDE_LOG.matcher(path);
    if (!part.matches()) {
      return false;
    }
    String folder = Objects.requireNonNullElse(part.group(1), "");
    return all.contains(folder + "full.log")
        || part.group(3) != null && all.contains(folder + part.group(2) + ".log");
  }

  /** PacketDB's own column for the id loses its ninth bit, so only the bytes are read. */
  @Override
  public String databaseQuery() {
    return "SELECT RECEIVED_DT, CASE DIRECTION WHEN 0 THEN 'server' ELSE 'client' END, PACKET_DATA FROM PACKETS ORDER BY PACKET_ID";
  }
}
