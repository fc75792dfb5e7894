// What crosses the bus: floods, large messages and searches.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { describe, it } from "node:test";
import { assertHas, invited, move, playOut, X_WINS } from "../e2e/support/games.mjs";
import { ownNats, startCluster } from "./support/testbed.mjs";

const LARGE_PING = '{"type":"ping"}'.padEnd(16000);

/** The CPU time, in ticks, of a node's threads of low priority, which are those that search. */
function searchTicks({ pid }) {
  const stat = (thread) => readFileSync(`/proc/${pid}/task/${thread}/stat`, "utf8").split(") ")[1].split(" ");
  const [userTime, niceness] = [11, 16];
  return readdirSync(`/proc/${pid}/task`)
    .map(stat)
    .filter((fields) => Number(fields[niceness]) > Number(stat(pid)[niceness]))
    .reduce((sum, fields) => sum + Number(fields[userTime]), 0);
}

/** Opens a game against `hard` from a position in no book, and gives its id. Its first move takes a search. */
async function startSearch(player, index) {
  const moves = [
    [3, 3 + (index % 12)],
    [15, 15 - Math.floor(index / 12)],
    [9, 9],
  ];
  const create = { type: "create", opponent: "hard", size: 19, k: 5, moves };
  return (await player.ask(create, { type: "state", moves })).game;
}

// One at a time: each keeps this process or a core busy.
describe("the bus", () => {
  it("carries little of a flood that is not being answered", async (t) => {
    const cluster = await startCluster(t, ["--no-rate-limits"], { proxied: true });
    const [leader, node] = cluster.order;
    const flooder = await node.player();
    const before = node.links.nats.bytesIn;
    leader.signal("SIGSTOP");
    for (let sent = 0; sent < 2000; sent++) flooder.send(LARGE_PING);
    await flooder.closed();
    const carried = node.links.nats.bytesIn - before;
    assert.ok(carried > LARGE_PING.length && carried < 4e6, `${carried} of 32 million bytes`);
  });

  it("carries all of a flood that is, in order, while others play", async (t) => {
    const cluster = await startCluster(t, ["--no-rate-limits"]);
    const [, node] = cluster.order;
    const [flooder, table] = [await node.player(), await invited(node)];
    const games = Array.from({ length: 5000 }, (_, index) => `game${index}`);
    for (const game of games) flooder.send({ type: "watch", game });
    assertHas(await playOut(table, X_WINS), { reason: "line" });
    await flooder.next({ game: games.at(-1) });
    assert.deepEqual(
      flooder.received.slice(1).map(({ game }) => game),
      games,
    );
  });

  it("carries requests, messages and HTTP answers that are larger than NATS allows", async (t) => {
    const nats = await ownNats(t, { settings: { max_payload: 8192 } });
    const cluster = await startCluster(t, ["--max-message-bytes", 100000], { nats });
    const [, node, other] = cluster.order;
    const opening = Array.from({ length: 2000 }, (_, ply) => [Math.floor(ply / 100), ply % 100]);
    const create = { type: "tournament_create", name: "Cup", size: 100, openings: [opening] };
    const { tournament } = await (await node.player()).ask(create, "tournament");
    const watched = await (await other.player()).ask({ type: "tournament_watch", tournament }, "tournament");
    assert.deepEqual(watched.openings, [opening]);
    assert.deepEqual((await other.json(`/api/tournaments/${tournament}`)).openings, [opening]);

    const player = await node.player();
    const { game } = await player.ask(
      { type: "create", opponent: "club", size: 100, moves: opening },
      "state",
    );
    await player.ask(move(game, 50, 50), { type: "moved", ply: opening.length + 2 });
  });

  it("takes searches to the other nodes, and games go on when those die searching", async (t) => {
    const cluster = await startCluster(t, ["--no-rate-limits", "--max-games-per-player", 100]);
    const [leader, ...others] = cluster.order;
    const player = await leader.player();
    let searches = 0;
    const searchAtOnce = () => Promise.all([0, 1, 2].map(() => startSearch(player, searches++)));
    const answered = (games) => Promise.all(games.map((game) => player.next({ type: "moved", game })));
    const idle = others.map(searchTicks);
    while (others.some((node, index) => searchTicks(node) < idle[index] + 3)) {
      assert.ok(searches < 45, "a node has done none of 45 searches");
      await answered(await searchAtOnce());
    }

    const games = await searchAtOnce();
    await Promise.all(others.map((node) => node.kill()));
    for (const moved of await answered(games)) assertHas(moved, { ply: 4, side: "o" });
  });
});
