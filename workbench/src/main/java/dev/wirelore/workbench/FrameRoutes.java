package dev.wirelore.workbench;

import dev.wirelore.analysis.MessageKind;
import dev.wirelore.capture.internal.json.Json;
import dev.wirelore.capture.internal.net.ForeignPorts;
import dev.wirelore.core.InputException;
import dev.wirelore.core.Interpreter;
import dev.wirelore.core.Packet;
import dev.wirelore.core.ReadOptions;
import dev.wirelore.core.Reading;
import dev.wirelore.core.spi.Transport;
import dev.wirelore.scout.Samples;
import dev.wirelore.scout.Scout;
import dev.wirelore.scout.WireDraft;
import dev.wirelore.scout.frames.FrameSurvey;
import io.javalin.http.Context;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** The ports that no layout reads, and scout's draft of the protocol on one of them. */
record FrameRoutes(Api api, Layouts layouts) {
  private static final int MOST_PORTS = 200;

  void addTo(Map<String, Api.Handler> routes) {
    routes.put("ports", context -> ports());
    routes.put("find-frames", this::findFrames);
  }

  private Object ports() {
    List<ForeignPorts.Port> ports = api.session().foreignPorts;
    return ports.stream()
        .limit(MOST_PORTS)
        .map(port -> Json.object(
            "transport",
            port.tcp() ? "tcp" : "udp",
            "port",
            port.number(),
            "connections",
            port.connections(),
            "bytes",
            port.bytes(),
            "otherEnd",
            port.otherEnd()))
        .toList();
  }

  /** The text is for a file that does not exist yet. Nothing is written, or put to use. */
  private Object findFrames(Context context) {
    Opened opened = api.opened();
    String transport = Api.text(context, "transport");
    if (!List.of("tcp", "udp").contains(transport)) {
      throw new InputException("the transport is tcp or udp, not '" + transport + "'");
    }
    int port = OpenRoutes.port(Api.text(context, "port"));
    String protocol = layouts.unusedName(transport + port);
    var warnings = new ArrayList<String>();
    var samples = new Samples(MessageKind::of);
    String frames = FrameSurvey.run(
        (options, each) -> read(opened, options, transport.equals("udp"), each),
        port,
        protocol,
        note -> warnings.add(note.replaceFirst("^warning: ", "")),
        reading -> take(reading, samples));
    samples.noteSampling(warnings::add);
    String messages = WireDraft.messages(Scout.proposeAll(samples.groups(), null));
    api.noteDraft(opened, protocol, warnings);
    return Json.object(
        "name",
        layouts.files.nameFor(protocol + ".wire"),
        "text",
        warnings.stream()
                .map(warning -> "// Scout: " + warning + ".\n")
                .collect(Collectors.joining())
            + frames
            + messages);
  }

  /** One port number may carry a protocol over TCP and another over UDP. */
  private static void read(
      Opened opened, ReadOptions options, boolean datagrams, Consumer<Reading> each) {
    opened.source().read(options, new Interpreter(options, reading -> {
      Transport transport = reading.packet().game().transport(options, packet -> {});
      if (transport != null && transport.datagrams() == datagrams) {
        each.accept(reading);
      }
    }));
  }

  private static void take(Reading reading, Samples samples) {
    if (reading.packet().damage() == null && reading.packet().id() != Packet.NO_ID) {
      samples.add(reading);
    }
    if (samples.isFull()) {
      samples.thin();
    }
  }
}
