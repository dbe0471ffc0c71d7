package dev.wirelore.capture.internal.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.wirelore.core.Game;
import dev.wirelore.core.InputException;
import dev.wirelore.core.Origin;
import dev.wirelore.core.Sender;
import dev.wirelore.core.internal.declared.DeclaredGame;
import dev.wirelore.core.spi.LogContext;
import dev.wirelore.core.spi.Transport;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the two peers of a followed stream sent. Peer 0 is only the one that was seen first, so the
 * start is held back until it shows the game and which peer is the server.
 */
final class TwoSides {
  /** Wireshark writes this into the stream itself. */
  private static final Pattern MISSING =
      Pattern.compile("\\[(\\d{1,10}) bytes missing in capture file]\\x00?");

  private static final int BYTES_TO_TELL = 8192;
  private static final int EVENTS_TO_TELL = 1024;

  private final Input input;
  private final int number;
  private final String[] addresses = {"", ""};
  private final int[] ports = new int[2];
  private final List<Event> held = new ArrayList<>();
  private int heldBytes;
  private int server = 1;
  private Transport.@Nullable Conversation conversation;

  /** Bytes, or a gap if there is a cause. */
  private record Event(
      int peer, byte[] bytes, long missing, @Nullable String cause, Origin origin) {}

  TwoSides(Input input, int number) {
    this.input = input;
    this.number = number;
  }

  void name(int peer, String host, int port) {
    addresses[peer] = host + ":" + port;
    ports[peer] = port;
  }

  boolean isEmpty() {
    return conversation == null && held.isEmpty();
  }

  void data(int peer, byte[] bytes, Origin origin) {
    int at = 0;
    for (Matcher hole = MISSING.matcher(new String(bytes, ISO_8859_1));
        hole.find();
        at = hole.end()) {
      accept(new Event(peer, Arrays.copyOfRange(bytes, at, hole.start()), 0, null, origin));
      gap(
          peer,
          Long.parseLong(hole.group(1)),
          "a gap: " + hole.group(1) + " bytes are missing from the capture",
          origin);
    }
    accept(new Event(peer, Arrays.copyOfRange(bytes, at, bytes.length), 0, null, origin));
  }

  /** {@code missing} is 0 if nothing shows how much is missing. */
  void gap(int peer, long missing, String cause, Origin origin) {
    accept(new Event(peer, new byte[0], missing, cause, origin));
  }

  private void accept(Event event) {
    if (event.bytes.length == 0 && event.cause == null) {
      return;
    }
    if (conversation != null) {
      passOn(event, conversation);
      return;
    }
    held.add(event);
    heldBytes += event.bytes.length;
    if (heldBytes > BYTES_TO_TELL || held.size() > EVENTS_TO_TELL) {
      settle();
    }
  }

  private void passOn(Event event, Transport.Conversation target) {
    Sender sender = event.peer == server ? Sender.SERVER : Sender.CLIENT;
    String stream = addresses[0].isEmpty()
        ? "stream " + number
        : number + " " + addresses[1 - server] + "-" + addresses[server];
    var origin = new Origin(
        input.name, event.origin.line(), event.origin.time(), stream, Set.of(), null, null);
    if (event.cause == null) {
      target.data(sender, event.bytes, 0, event.bytes.length, origin);
    } else {
      target.gap(sender, event.missing > 0 ? event.missing : Transport.Conversation.UNKNOWN);
      input.sink.problem(origin, event.cause);
    }
  }

  void close() {
    if (conversation == null && heldBytes > 0) {
      settle();
    }
    if (conversation == null) {
      held.forEach(gap -> input.sink.problem(gap.origin, String.valueOf(gap.cause)));
    } else {
      conversation.close();
    }
  }

  private void settle() {
    Transport.Conversation chosen = choose();
    conversation = chosen;
    held.forEach(event -> passOn(event, chosen));
    held.clear();
  }

  /** A game's transport knows its ciphers. Its framers take what no transport knows, such as a user's protocol. */
  private Transport.Conversation choose() {
    // The lower port is the likelier one to be listened on.
    int likely = ports[0] < ports[1] ? 0 : 1;
    List<Integer> servers = input.options.ports().contains(ports[0])
        ? List.of(0)
        : input.options.ports().contains(ports[1]) ? List.of(1) : List.of(likely, 1 - likely);
    for (boolean byContent : new boolean[] {true, false}) {
      for (Game game : input.games) {
        Transport transport = game.transport(input.options, input.sink);
        for (int peer : servers) {
          if (transport != null && claims(game, transport, peer, byContent)) {
            server = byContent ? bestServer(game, peer, servers) : peer;
            return game instanceof DeclaredGame
                ? new Plain(input.context(game))
                : transport.converse();
          }
        }
      }
    }
    Game game = input.bestGame(each -> trial(each, bestServer(each, servers.get(0), servers)));
    if (game == null) {
      throw new InputException("this stream does not show which game it is; name it with --game");
    }
    server = bestServer(game, servers.get(0), servers);
    Transport transport = game.transport(input.options, input.sink);
    return transport == null
            || transport.datagrams()
            || game instanceof DeclaredGame
            || trial(game, server).score(input.options) > 1
        ? new Plain(input.context(game))
        : transport.converse();
  }

  private boolean claims(Game game, Transport transport, int peer, boolean byContent) {
    if (game instanceof DeclaredGame) {
      return byContent && transport.ports().contains(ports[peer]);
    }
    return !transport.datagrams()
        && (byContent
            ? transport.recognises(sent(1 - peer), sent(peer), true)
            : transport.ports().contains(ports[peer]));
  }

  /** The peer that was supposed to be the server, unless the plain bytes read clearly better the other way. */
  private int bestServer(Game game, int supposed, List<Integer> servers) {
    return servers.stream()
        .max(Comparator.comparingDouble(
            peer -> trial(game, peer).score(input.options) + (peer == supposed ? 0.5 : 0)))
        .orElseThrow();
  }

  private Trial trial(Game game, int serverPeer) {
    var trial = new Trial();
    var context = new LogContext(game, input.name, input.options, trial);
    for (Event event : held) {
      context
          .framer(event.peer == serverPeer ? Sender.SERVER : Sender.CLIENT)
          .feed(event.bytes, event.origin);
    }
    if (heldBytes <= BYTES_TO_TELL) {
      Arrays.stream(Sender.values()).forEach(side -> context.framer(side).finish());
    }
    return trial;
  }

  private byte[] sent(int peer) {
    var bytes = new ByteArrayOutputStream();
    held.stream()
        .filter(event -> event.peer == peer)
        .forEach(event -> bytes.writeBytes(event.bytes));
    return bytes.toByteArray();
  }

  /** A conversation under no cipher. */
  private static final class Plain implements Transport.Conversation {
    private final LogContext context;
    private final Map<Sender, AfterGap> lost = new EnumMap<>(Sender.class);
    private final AfterGap.Patience patience = new AfterGap.Patience();
    private Origin last;

    Plain(LogContext context) {
      this.context = context;
      last = context.origin(0);
    }

    @Override
    public void data(Sender sender, byte[] bytes, int from, int to, Origin origin) {
      last = origin;
      AfterGap seeker = lost.get(sender);
      if (seeker == null) {
        context.framer(sender).feed(bytes, from, to, origin);
      } else {
        seeker.feed(Arrays.copyOfRange(bytes, from, to), origin);
      }
    }

    @Override
    public void gap(Sender sender, long missing) {
      finish(sender);
      lost.put(sender, new AfterGap(context, sender, last, patience));
    }

    private void finish(Sender sender) {
      AfterGap seeker = lost.remove(sender);
      if (seeker != null) {
        seeker.finish();
      }
      context.framer(sender).finish();
    }

    @Override
    public int held(Sender sender) {
      return context.framer(sender).pending();
    }

    @Override
    public void close() {
      Arrays.stream(Sender.values()).forEach(this::finish);
    }
  }
}
