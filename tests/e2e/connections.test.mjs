import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { describe } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { assertHas, invited, newPlayers, play, playOut, settle, watch, X_WINS } from "./support/games.mjs";
import { startServer } from "./support/server.mjs";
import { it, topic } from "./support/topic.mjs";
import { eventually, inTime } from "./support/waiting.mjs";
import { frame, openWire, UPGRADE } from "./support/wire.mjs";

const UNLIMITED_OUTPUT = ["--no-rate-limits", "--max-output-bytes", 1e9, "--silence-timeout", 600];
// By default `ws` takes a backlog of pings for a flood, and hangs up.
const PATIENT = { maxPendingAutoPongs: 0 };
const procFile = (server, name) => readFileSync(`/proc/${server.pid}/${name}`, "utf8");
const descriptors = (server) => readdirSync(`/proc/${server.pid}/fd`).length;
const residentKib = (server) => Number(/VmRSS:\s+(\d+)/.exec(procFile(server, "status"))[1]);
const cpuTicks = (server) =>
  procFile(server, "stat")
    .split(" ")
    .slice(13, 15)
    .reduce((a, b) => +a + +b);

/** A request with an answer of over 4 KB, which is more than Beast puts in a frame unless told. */
async function bulkyRequest(server) {
  const host = await server.player({}, PATIENT);
  const opening = Array.from({ length: 600 }, (_, index) => [10 + Math.floor(index / 30), 10 + (index % 30)]);
  const create = { type: "tournament_create", name: "Cup", size: 100, openings: [opening] };
  return { type: "tournament_watch", tournament: (await host.ask(create, "tournament")).tournament };
}

const BUFFER_FILLING_REQUESTS = 2500;

/** A player who has stopped reading, with more output due than the kernel's buffers hold. */
async function stalledClient(server, request) {
  const client = await server.player();
  const { game } = await client.ask({ type: "create" }, "state");
  client.socket.pause();
  for (let sent = 0; sent < BUFFER_FILLING_REQUESTS; sent++) client.send(request);
  client.send({ type: "cancel", game });
  const done = async () => (await server.json(`/api/games/${game}`)).status === "over";
  await eventually("the server to answer everything", done);
  return client;
}

topic("quiet connections", () => {
  it("closes one that sends no request, or only ever part of one", async (t) => {
    const server = await startServer(t, ["--request-timeout", 0.3]);
    const [mute, dripping] = [await openWire(t, server), await openWire(t, server)];
    dripping.socket.write("GET / HTTP/1.1\r\nSlow: ");
    const drip = setInterval(() => dripping.socket.write("a"), 50);
    t.after(() => clearInterval(drip));
    await Promise.all([mute.closed(), dripping.closed()]);
  });

  it("closes one that pings but never says hello, and keeps one that did", async (t) => {
    const server = await startServer(t, ["--request-timeout", 2, "--hello-timeout", 2]);
    const [player, stranger] = [await server.player(), await server.connect()];
    const pings = setInterval(() => stranger.send({ type: "ping" }), 100);
    t.after(() => clearInterval(pings));
    await stranger.closed();
    await player.ask({ type: "ping" }, "pong");
  });

  it("pings, so that a proxy never sees silence, and drops only those who don't answer", async (t) => {
    const server = await startServer(t, ["--ping-interval", 0.2, "--silence-timeout", 3]);
    const [idle, dead] = [await server.player(), await server.player({}, { autoPong: false })];
    let pings = 0;
    idle.socket.on("ping", () => pings++);
    await dead.closed();
    await eventually("repeated pings", () => pings >= 3);
    await idle.ask({ type: "ping" }, "pong");
  });
});

// One at a time: each keeps this process busy, which would make the others' clients slower than meant.
describe("slow readers", () => {
  it("drops a watcher who stops reading and keeps sending, with flat memory and the game unharmed", async (t) => {
    const server = await startServer(t, [
      "--no-rate-limits",
      "--close-timeout",
      0.1,
      "--silence-timeout",
      600,
    ]);
    const request = await bulkyRequest(server);
    const table = await invited(server, { size: 20 });
    const resident = [];
    for (let round = 0; round < 16; round++) {
      const watcher = await server.player();
      await watch(watcher, table.game);
      watcher.socket.pause();
      for (let sent = 0; sent < BUFFER_FILLING_REQUESTS; sent++) watcher.send(request);
      await play(table, [[0, round]], round);
      await server.metricReaches("inarow_connections", 3);
      watcher.drop();
      resident.push(residentKib(server));
    }
    assert.deepEqual(await settle(table.x, table.o), [[], []]);
    // Keeping each watcher's 2 MiB would have added 24 MiB over these rounds.
    assert.ok(resident[15] - resident[3] < 16 * 1024, `resident KiB: ${resident}`);
  });

  it("drops a client who pings and never reads the pongs", async (t) => {
    const server = await startServer(t, ["--max-output-bytes", 10000, "--silence-timeout", 600]);
    const [deaf, other] = await newPlayers(server, 2);
    deaf.socket.pause();
    // Their pongs are 10 MB, which is more than the kernel's buffers hold.
    for (let sent = 0; sent < 80000; sent++) deaf.socket.ping("a".repeat(125));
    await server.metricReaches("inarow_connections", 1);
    await other.ask({ type: "ping" }, "pong");
  });

  it("frees the descriptor of a link that stalls with full buffers while it is being closed", async (t) => {
    const server = await startServer(t, [...UNLIMITED_OUTPUT, "--close-timeout", 0.2]);
    const stalled = await stalledClient(server, await bulkyRequest(server));
    const before = descriptors(server);
    stalled.socket.close();
    await server.metricReaches("inarow_connections", 1);
    await eventually("the descriptor to be freed", () => descriptors(server) < before);
  });

  it("keeps frames whole and in order when a backlog meets pings, pongs and a close", async (t) => {
    const server = await startServer(t, [
      ...UNLIMITED_OUTPUT,
      "--ping-interval",
      0.01,
      "--close-timeout",
      60,
    ]);
    const request = await bulkyRequest(server);
    const client = await server.player({}, PATIENT);
    const pongs = [];
    client.socket.on("pong", (payload) => pongs.push(Number(payload)));
    client.socket.pause();
    const expected = ["welcome"];
    for (let sent = 0; sent < BUFFER_FILLING_REQUESTS; sent++) {
      client.send(request);
      client.send({ type: "watch", game: `game${sent}` });
      expected.push("tournament", `game${sent}`);
      if (sent % 50 === 0) client.socket.ping(sent);
    }
    await sleep(300);
    client.socket.resume();
    await client.next({ game: expected.at(-1) });
    assert.deepEqual(
      client.received.map((message) => message.game ?? message.type),
      expected,
    );
    assert.deepEqual(
      pongs,
      Array.from({ length: BUFFER_FILLING_REQUESTS / 50 }, (_, index) => index * 50),
    );

    for (let sent = 0; sent < 200; sent++) client.send(request);
    assert.equal((await client.close()).code, 1000);
  });

  it("on SIGTERM says 1001 to a slow client, and exits without waiting for a stalled one", async (t) => {
    const server = await startServer(t, [...UNLIMITED_OUTPUT, "--close-timeout", 600]);
    const request = await bulkyRequest(server);
    await stalledClient(server, request);
    const [slow, prompt] = await newPlayers(server, 2);
    await openWire(t, server);
    slow.socket.pause();
    for (let sent = 0; sent < 50; sent++) slow.send(request);
    const exit = server.stop();
    assert.equal((await prompt.closed()).code, 1001);
    slow.socket.resume();
    assert.equal((await slow.closed()).code, 1001);
    assert.equal((await exit).code, 0);
  });
});

topic("broken peers", () => {
  it("reads frames that arrive in one packet", async (t) => {
    const wire = await openWire(t, await startServer(t));
    wire.socket.write(UPGRADE);
    await wire.reads(/ 101 /);
    wire.socket.write(
      Buffer.concat([frame('{"type":"hello"}'), frame("knock", 9), frame('{"type":"ping"}')]),
    );
    await wire.reads(/"welcome".*"pong"/s);
    await wire.reads(/knock/);
  });

  it("reads messages of 41 to 300 bytes and a few longer, whole or in fragments", async (t) => {
    const client = await (await startServer(t, ["--no-rate-limits"])).player();
    const lengths = [...Array.from({ length: 260 }, (_, index) => 41 + index), 1535, 1536, 1537, 16384];
    for (const length of lengths) {
      // The name comes last, in letters of two bytes, so that some cuts fall inside one.
      const end = `"type":"watch","game":"é${length}é"}`;
      const bytes = Buffer.from(`{${" ".repeat(length - 1 - Buffer.byteLength(end))}${end}`);
      const cut = length - 1 - (length % 12);
      client.socket.send(bytes, { binary: false });
      client.socket.send(bytes.subarray(0, cut), { binary: false, fin: false });
      client.socket.send(bytes.subarray(cut), { binary: false });
    }
    const answers = await client.drain();
    assert.deepEqual(
      answers.map(({ code, game }) => `${code} ${game}`),
      lengths.flatMap((length) => Array(2).fill(`unknown_game é${length}é`)),
    );
  });

  it("closes on text that is not UTF-8", async (t) => {
    const client = await (await startServer(t)).player();
    client.socket.send(Buffer.from([0x22, 0xff, 0x22]), { binary: false });
    assert.equal((await client.closed()).code, 1007);
  });

  it("leaves nothing behind of clients that reset at any point", async (t) => {
    const server = await startServer(t, ["--no-rate-limits"]);
    await server.json("/api/games");
    const before = descriptors(server);
    const session = Buffer.concat([
      Buffer.from(UPGRADE),
      frame('{"type":"hello"}'),
      frame('{"type":"seek","against":"bots"}'),
    ]);
    for (let length = 0; length <= session.length; length++) {
      const { socket } = await openWire(t, server);
      const upgraded = length > UPGRADE.length;
      if (upgraded) {
        socket.write(UPGRADE);
        await inTime(once(socket, "data"), "the upgrade");
      }
      await new Promise((sent) =>
        socket.write(session.subarray(upgraded ? UPGRADE.length : 0, length), sent),
      );
      socket.resetAndDestroy();
    }
    await server.metricReaches("inarow_connections", 0);
    await server.metricReaches("inarow_seeks", 0);
    await eventually("the descriptors to be freed", () => descriptors(server) <= before);
  });
});

topic("descriptors", () => {
  it("raises its limit to what the system allows", async (t) => {
    const server = await startServer(t, [], { wrapper: ["prlimit", "--nofile=100:900"] });
    assert.match(procFile(server, "limits"), /Max open files +900 +900/);
  });

  it("waits calmly when it runs out, still commits, and accepts again", async (t) => {
    const server = await startServer(t, ["--request-timeout", 600], { wrapper: ["prlimit", "--nofile=100"] });
    const table = await invited(server);
    const crowd = await Promise.all(Array.from({ length: 130 }, () => openWire(t, server)));
    await eventually("a warning", () => /descriptor|open files/i.test(server.log));
    const [ticks, logged] = [cpuTicks(server), server.log.split("\n").length];
    await sleep(1500);
    assert.ok(cpuTicks(server) - ticks < 25, "it spins");
    assert.ok(server.log.split("\n").length - logged < 3, server.log);
    await playOut(table, X_WINS);

    const queued = server.player();
    for (const { socket } of crowd) socket.destroy();
    await queued;
    assertHas(await server.json(`/api/games/${table.game}`), { moves: X_WINS });
  });
});
