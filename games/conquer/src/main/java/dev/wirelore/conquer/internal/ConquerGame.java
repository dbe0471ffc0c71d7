package dev.wirelore.conquer.internal;

import dev.wirelore.core.Endpoint;
import dev.wirelore.core.Game;
import dev.wirelore.core.PacketSink;
import dev.wirelore.core.Patch;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Sender;
import dev.wirelore.core.WireSource;
import dev.wirelore.core.internal.bundle.Resources;
import dev.wirelore.core.spi.Framer;
import dev.wirelore.core.spi.Framing;
import dev.wirelore.core.spi.Heading;
import dev.wirelore.core.spi.Link;
import dev.wirelore.core.spi.Relay;
import dev.wirelore.core.spi.Transport;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The account and game protocols of Conquer Online. */
public final class ConquerGame implements Game {
  static final String NAME = "conquer";
  private static final Pattern PROXY_HEADING =
      Pattern.compile("Packet Nr\\.? ?\\d+\\. *(Server|Client) *->");
  private static final Pattern BRACKET_HEADING =
      Pattern.compile("Packet - Size:\\[\\d+] Source:\\[(\\w+)]");
  private static final Pattern CONSOLE_HEADING =
      Pattern.compile("Missing packet \\w+, Length \\d+");

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public String title() {
    return "Conquer";
  }

  @Override
  public List<WireSource> definitions() {
    return Resources.wire(getClass(), path -> getClass().getModule().getResourceAsStream(path));
  }

  @Override
  public Framing framing(@Nullable Patch patch) {
    return ConquerFraming.unsure(this);
  }

  @Override
  public Framer framer(@Nullable Patch patch, @Nullable Sender sender, PacketSink sink) {
    return new PasteFramer(this, patch, sender, sink, null, new SessionCiphers(this, List.of()));
  }

  @Override
  public Function<@Nullable Sender, Framer> framers(ReadOptions options, PacketSink sink) {
    var sessions = new SessionCiphers(this, options.keys());
    return sender ->
        new PasteFramer(this, options.patch(this), sender, sink, options.openingKey(), sessions);
  }

  @Override
  public @Nullable Heading heading(String line) {
    Matcher proxy = PROXY_HEADING.matcher(line);
    if (proxy.find()) {
      return new Heading(Sender.named(proxy.group(1)), line.contains("Fake: True"));
    }
    Matcher bracket = BRACKET_HEADING.matcher(line);
    if (bracket.find()) {
      return new Heading(
          bracket.group(1).equals("ToClient") || bracket.group(1).equals("Server")
              ? Sender.SERVER
              : Sender.CLIENT,
          false);
    }
    return CONSOLE_HEADING.matcher(line).find() ? new Heading(Sender.CLIENT, false) : null;
  }

  @Override
  public Transport transport(ReadOptions options, PacketSink sink) {
    return new ConquerTransport(this, options, sink);
  }

  @Override
  public Link link(Endpoint endpoint) {
    return new ConquerLink(endpoint);
  }

  @Override
  public Relay relay(ReadOptions options, Relay.Ends ends) {
    return new ConquerRelay(this, options, ends);
  }

  @Override
  public boolean handsOver() {
    return true;
  }

  /** Both servers take a MsgConnect of one length, and no declared frame can look into its body. */
  @Override
  public String luaFraming(Patch patch) {
    return """
        function state(tvb, at, from_server)
          local connects = not from_server and tvb:len() >= at + 19 and tvb(at + 2, 2):le_uint() == 1052
          return connects and tvb:raw(at + 12, 7) == "res.dat" and { accountServer = 1 } or nil
        end""";
  }
}
