// Stands between a bot and the real server, to lose, refuse or rewrite chosen messages, or to add TLS.
import { once } from "node:events";
import { createServer } from "node:http";
import { createServer as createTlsServer } from "node:https";
import WebSocket, { WebSocketServer } from "ws";

/**
 * `request(message, bot, server)` sees each request with both sockets, and returns true to hold it back.
 * `rewrite(text)` gives the list of texts that the bot gets in place of each of the server's.
 */
export async function startRelay(t, server, { tls, request = () => false, rewrite = (text) => [text] } = {}) {
  const listener = tls ? createTlsServer(tls) : createServer();
  const sockets = new WebSocketServer({ server: listener, verifyClient: () => relay.open });
  const relay = {
    open: true,
    requests: [],
    cut() {
      for (const bot of sockets.clients) bot.terminate();
    },
  };
  sockets.on("connection", (bot) => {
    const upstream = new WebSocket(server.wsUrl);
    const opened = new Promise((done) => upstream.on("open", done));
    upstream.on("message", (data) => {
      for (const text of rewrite(String(data))) bot.send(text);
    });
    bot.on("message", async (data) => {
      await opened;
      const message = JSON.parse(data);
      relay.requests.push(message);
      if (!request(message, bot, upstream)) upstream.send(data);
    });
    upstream.on("error", () => {}).on("close", () => bot.terminate());
    bot.on("error", () => {}).on("close", () => upstream.close());
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  t.after(() => {
    relay.cut();
    listener.close();
  });
  relay.port = listener.address().port;
  relay.url = `${tls ? "wss" : "ws"}://127.0.0.1:${relay.port}/ws`;
  return relay;
}
