import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { newPlayers } from "./support/games.mjs";
import { startServer } from "./support/server.mjs";
import { eventually } from "./support/waiting.mjs";

const TOURNAMENTS = 200;
const FLAGS = [
  "--no-rate-limits",
  "--max-tournaments-per-player",
  TOURNAMENTS,
  "--max-message-bytes",
  100000,
];

/** Makes each `tournament` message 46 KB, so that the greeting is more than the kernel and the limit hold. */
const OPENINGS = [0, 20, 40].map((row) =>
  Array.from({ length: 2000 }, (_, ply) => [row + Math.floor(ply / 100), ply % 100]),
);

/** The host of many large tournaments, who has logged in again and read nothing since. */
async function stalledHost(server) {
  const first = await server.player();
  const ids = [];
  while (ids.length < TOURNAMENTS) {
    const create = { type: "tournament_create", name: `Cup ${ids.length}`, size: 100, openings: OPENINGS };
    ids.push((await first.ask(create, { type: "tournament", name: create.name })).tournament);
  }
  await first.close();

  const host = await server.connect();
  host.socket.pause();
  host.send({ type: "hello", token: first.token, name: "Back" });
  const isBack = async () => (await server.json(`/api/tournaments/${ids[0]}`)).host.name === "Back";
  await eventually("the host to be greeted", isBack);
  return { host, ids };
}

// One at a time: each keeps this process busy.
describe("a greeting of many large tournaments", () => {
  it("waits for a slow reader, who gets each tournament as it stands", async (t) => {
    const server = await startServer(t, FLAGS);
    const { host, ids } = await stalledHost(server);
    const [watcher, entrant] = await newPlayers(server, 2);
    const last = ids.at(-1);
    await watcher.ask({ type: "tournament_watch", tournament: last }, "tournament");
    entrant.send({ type: "tournament_enter", tournament: last });
    await watcher.next(({ standings }) => standings?.length === 1);

    host.socket.resume();
    const [welcome, ...updates] = await host.drain();
    assert.equal(welcome.type, "welcome");
    assert.deepEqual(new Set(updates.map(({ tournament }) => tournament)), new Set(ids));
    assert.equal(updates.find(({ tournament }) => tournament === last).standings.length, 1);
  });

  it("does not keep a client who never reads it, though they keep sending", async (t) => {
    const server = await startServer(t, [...FLAGS, "--ping-interval", 1, "--silence-timeout", 5]);
    const { host } = await stalledHost(server);
    const pongs = setInterval(() => host.socket.pong(), 100);
    t.after(() => clearInterval(pongs));
    await server.metricReaches("inarow_connections", 0);
  });
});
