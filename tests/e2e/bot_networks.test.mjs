// The two example bots and `inarow bot` on a school's network.
import assert from "node:assert/strict";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { describe, test } from "node:test";
import { commands, meet, playOut, startBot } from "../bots/programs.mjs";
import { startServer } from "./support/server.mjs";

/** Listens on a free port until the test ends, and gives its address. */
async function listen(t, onConnection) {
  const listener = createServer(onConnection);
  await once(listener.listen(0, "127.0.0.1"), "listening");
  t.after(() => listener.close());
  return `127.0.0.1:${listener.address().port}`;
}

/** Passes bytes to and from the server. After `goSilent()` the open connections carry nothing, not even a close. */
async function startLink(t, server) {
  const sockets = [];
  const address = await listen(t, (bot) => {
    const upstream = connect(server.port, "127.0.0.1");
    for (const socket of [bot, upstream]) sockets.push(socket.on("error", () => {}));
    bot.pipe(upstream).pipe(bot);
  });
  t.after(() => {
    for (const socket of sockets) socket.destroy();
  });
  const goSilent = () => {
    for (const socket of sockets) socket.unpipe().pause();
  };
  return { url: `ws://${address}/ws`, goSilent };
}

// Most of the time here is the bots' wait for an answer, so they all wait together.
describe("every bot", { concurrency: true }, () => {
  for (const [title, command] of Object.entries(commands)) {
    test(`${title} finishes a game whose link dies without a word`, async (t) => {
      const server = await startServer(t);
      const link = await startLink(t, server);
      const human = await server.player();
      const { game } = await human.ask({ type: "create" }, "state");
      const bot = startBot(t, command, { url: link.url, join: game });
      const state = await human.next({ status: "playing" });
      await bot.prints(/Playing as/);
      link.goSilent();
      assert.match((await playOut(human, state)).reason, /line|full/);
      assert.match((await bot.exits()).stderr, /trying again/);
    });

    test(`${title} goes past the proxy that variables name`, async (t) => {
      const server = await startServer(t);
      const proxy = `http://${await listen(t, (socket) => socket.destroy())}`;
      const names = ["http_proxy", "https_proxy", "all_proxy"].flatMap((name) => [name, name.toUpperCase()]);
      const env = { ...Object.fromEntries(names.map((name) => [name, proxy])), no_proxy: "", NO_PROXY: "" };
      const bot = startBot(t, command, { url: server.wsUrl, games: 1 }, { env });
      const human = await server.player();
      assert.match((await playOut(human, await meet(human))).reason, /line|full/);
      assert.equal((await bot.exits()).stderr, "");
    });
  }
});
