// A server and its clients from npm's minecraft-protocol, in offline mode on loopback.
// It listens on the given port, waits for a line of input, and then prints each packet that it sends.
const { once } = require("node:events");
const mc = require("minecraft-protocol");

const host = "127.0.0.1";
const version = "1.16.5";

const write = mc.Client.prototype.write;
mc.Client.prototype.write = function (name, params) {
  if (this.serializer.writable) {
    const plain = this.serializer.createPacketBuffer({ name, params }).toString("hex");
    const sent = { from: this.isServer ? "server" : "client", phase: this.state, name, params, plain };
    const hex = (_, value) => (value?.type === "Buffer" ? Buffer.from(value.data).toString("hex") : value);
    console.log(JSON.stringify(sent, hex));
  }
  write.call(this, name, params);
};

const server = mc.createServer({ host, port: Number(process.argv[2]), version, "online-mode": false, keepAlive: false, motd: "Grüße" });

/** Runs one connection to its end, with `serve` as the server's part. */
async function visit(username, serve) {
  server.once("connection", serve);
  const client = mc.createClient({ host, port: server.socketServer.address().port, version, username, auth: "offline" });
  client.on("chat", () => client.write("chat", { message: "hello" }));
  await once(client, "end");
}

/** Replaces the library's own login with one question and its answer. */
const asking = (name, params, answer, then) => (client) => {
  client.removeAllListeners("login_start");
  client.once("login_start", () => client.write(name, params));
  client.once(answer, () => then(client));
};

const playing = (client) =>
  server.once("playerJoin", () => {
    const message = JSON.stringify({ text: "Welcome! ".repeat(100) });
    client.write("chat", { message, position: 1, sender: client.uuid });
    client.once("chat", () => client.end("bye"));
  });

server.once("listening", async () => {
  const port = server.socketServer.address().port;
  console.log("listening");
  await once(process.stdin, "data");
  await mc.ping({ host, port, version });
  await visit("Alex", playing);
  // A name this long takes LoginSuccess over the threshold of compression.
  await visit("Steve".repeat(60), playing);
  const question = { messageId: 300, channel: "wirelore:test", data: Buffer.from([1, 2, 3]) };
  await visit("Modded", asking("login_plugin_request", question, "login_plugin_response", (client) => client.end("no mods")));
  const publicKey = server.serverKey.exportKey("pkcs8-public-der");
  const challenge = { serverId: "-", publicKey, verifyToken: Buffer.from([9, 8, 7, 6]) };
  await visit("Careful", asking("encryption_begin", challenge, "encryption_begin", (client) => client.socket.end()));
  process.stdout.write("", () => process.exit(0));
});
