// What `inarow bot` does beyond the example bots.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { describe, test } from "node:test";
import { commands, meet, playOut, startBot } from "../bots/programs.mjs";
import { startRelay } from "../bots/relay.mjs";
import { certify } from "./support/certificates.mjs";
import { binary, inarow, startServer, tempFolder } from "./support/server.mjs";

const easy = commands.builtIn;
const hard = [binary, "bot", "--level", "hard"];

describe("inarow bot", { concurrency: 3 }, () => {
  test("wrong usage exits with 2", async (t) => {
    const { port, wsUrl } = await startServer(t);
    for (const flags of [
      "--name Ada",
      "--level easy --engine x",
      "--level grand",
      `--level easy --url ftp://127.0.0.1:${port}/ws`,
      `--level easy --url ws://127.0.0.1:${port + 65536}/ws`,
      "--level easy --join a --tournament b",
      "--level easy --join http://127.0.0.1/#/g/",
      "--level easy --k 4",
      "--level easy --games 0",
      "--engine x --k 4",
      "--engine x --size 3",
      "--engine x --gravity",
      "--engine x --game connect4",
      "--level easy --game chess",
      "--level easy --rows 6",
      "--level easy --game renju --k 4",
      "--level easy --game connect4 --opening-rule swap2",
    ]) {
      const url = flags.includes("--url") ? [] : ["--url", wsUrl];
      assert.equal((await inarow(["bot", ...url, ...flags.split(" ")])).code, 2, flags);
    }
  });

  test("gives up on a server that it has never reached", async (t) => {
    const server = await startServer(t);
    const wrongPath = await startBot(t, easy, { url: `${server.wsUrl}x` }).exits(1);
    assert.match(wrongPath.stderr, /^inarow: cannot connect to .*: HTTP 404 instead of a WebSocket\n$/);
    const rude = createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
    t.after(() => rude.close());
    await once(rude, "listening");
    const { stderr } = await startBot(t, easy, { url: `ws://127.0.0.1:${rude.address().port}` }).exits(1);
    assert.match(stderr, /trying again\ninarow: cannot connect to ws:.*\/ws: .*\n$/);
  });

  test("plays on a newer server, whose messages have more types, fields and words", async (t) => {
    const server = await startServer(t);
    const addField = (_, value) => (value?.constructor === Object ? { ...value, extra: [{}] } : value);
    const rewrite = (text) => {
      const message = JSON.parse(text, addField);
      if (message.type === "state") message.offers.push({ what: "takeback", side: "x" });
      if (message.type === "over") Object.assign(message, { reason: "novel", detail: "unheard_of" });
      return [JSON.stringify({ type: "lobby", game: 7 }), JSON.stringify(message)];
    };
    const relay = await startRelay(t, server, { rewrite });
    const bot = startBot(t, easy, { url: relay.url, games: 1 });
    const human = await server.player();
    assert.match((await playOut(human, await meet(human))).reason, /line|full/);
    assert.match((await bot.exits()).stdout, /^Game \w+: (won|lost|draw) \(novel\).* \[unheard_of\]$/m);
  });

  test("accepts a draw only when it cannot win", async (t) => {
    const server = await startServer(t);
    const human = await server.player();
    for (const [settings, answer] of [
      [{ size: 15, k: 5 }, "declined"],
      [{ size: 3, opening_rule: "swap2" }, "declined"],
      [{ size: 3 }, "over"],
    ]) {
      const { game } = await human.ask({ type: "create", ...settings }, { status: "waiting" });
      startBot(t, hard, { url: server.wsUrl, join: game });
      await human.next({ game, status: "playing" });
      human.send({ type: "offer", game, what: "draw" });
      assert.equal((await human.next((m) => ["declined", "over"].includes(m.type))).type, answer);
    }
  });

  test("finishes a game across a crash of the server, and stops on SIGTERM", async (t) => {
    const server = await startServer(t);
    const bot = startBot(t, easy, { url: server.wsUrl, size: 5, k: 4, rule: "exact" });
    const before = await server.player();
    await meet(before, { size: 5, k: 4, rule: "exact" });
    await server.restart();
    const human = await server.player({ token: before.token });
    assert.match((await playOut(human, await human.next("state"))).reason, /line|full/);
    await bot.prints(/^Game /m);
    bot.child.kill("SIGTERM");
    assert.match((await bot.exits()).stdout, /Total: .*1/);
  });

  test("--token-file never destroys what the file held", async (t) => {
    const { wsUrl: url } = await startServer(t);
    const file = join(tempFolder(), "token");
    writeFileSync(file, "my notes\n");
    assert.match(
      (await startBot(t, easy, { url, "token-file": file }).exits(1)).stderr,
      /cannot read a token/,
    );
    assert.equal(readFileSync(file, "utf8"), "my notes\n");
    writeFileSync(file, "from-another-server\n");
    await startBot(t, easy, { url, "token-file": file }).prints(/Playing as/);
    assert.equal(readFileSync(`${file}.old`, "utf8"), "from-another-server\n");
    const unwritable = startBot(t, easy, { url, "token-file": `${file}s/token` });
    assert.match((await unwritable.exits(1)).stderr, /cannot write/);
  });

  for (const [names, host, stranger] of [
    ["DNS:localhost", "localhost", "127.0.0.1"],
    ["IP:127.0.0.1", "127.0.0.1", "localhost"],
  ]) {
    test(`wss:// needs a trusted certificate for the host: ${names}`, async (t) => {
      const server = await startServer(t);
      const { tls, env } = certify(names);
      const relay = await startRelay(t, server, { tls });
      const connect = (name, options) =>
        startBot(t, easy, { url: `wss://${name}:${relay.port}/ws`, games: 1 }, options);
      assert.match((await connect(host).exits(1)).stderr, /not trusted: unable to/);
      assert.match((await connect(stranger, { env }).exits(1)).stderr, /not trusted: .* mismatch/);
      assert.deepEqual(relay.requests, []);
      const bot = connect(host, { env });
      const human = await server.player();
      assert.match((await playOut(human, await meet(human))).reason, /line|full/);
      await bot.exits();
    });
  }
});
