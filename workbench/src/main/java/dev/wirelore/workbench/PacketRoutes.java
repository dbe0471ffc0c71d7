package dev.wirelore.workbench;

import dev.wirelore.capture.internal.json.Json;
import java.util.Map;

/** What the page can ask about one packet, or one message across the capture. */
record PacketRoutes(Api api, Layouts layouts) {
  void addTo(Map<String, Api.Handler> routes) {
    routes.put("packet", context -> {
      api.session().shown();
      return Views.packet(api.packet(context));
    });
    routes.put(
        "inspect",
        context -> Views.inspect(
            api.packet(context), Api.number(context, "from"), Api.number(context, "length")));
    routes.put("message", context -> Views.message(api.samples(context, true)));
    routes.put(
        "encode",
        context -> Views.encode(
            api.packet(context), Json.parseObject(context.body()), layouts.definitions()));
  }
}
