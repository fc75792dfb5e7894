// Clocks of players who are not on the leader.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { assertHas, ending, invited, play, playOut, watch, X_WINS } from "../e2e/support/games.mjs";
import { it, topic } from "../e2e/support/topic.mjs";
import { startCluster } from "./support/testbed.mjs";

/** A game with x to move and its clock running. Each player is on a node of their own, and neither on the leader. */
async function runningGame(t, move_ms) {
  const cluster = await startCluster(t, [], { proxied: true });
  const [, ofX, ofO] = cluster.order;
  const table = await invited(cluster, { time: { move_ms } }, [await ofX.player(), await ofO.player()]);
  await play(table, X_WINS.slice(0, 1));
  const before = performance.now();
  await play(table, X_WINS.slice(1, 2), 1);
  return { table, ofX, ofO, before };
}

topic("a clock on another node", () => {
  it("runs out, and not early", async (t) => {
    const { table, before } = await runningGame(t, 500);
    assertHas(await ending(table), { result: "o", reason: "time", clock: { x: 0, o: 500, running: false } });
    assert.ok(performance.now() - before >= 499);
  });

  it("runs out for a player who left a node that is well", async (t) => {
    const { table } = await runningGame(t, 1500);
    table.x.drop();
    assertHas(await table.o.next("over"), { result: "o", reason: "time" });
  });

  const losses = {
    "is killed": (node) => node.kill(),
    "is shut down": (node) => node.stop(),
    "loses the bus": (node) => node.links.nats.blackHole(),
  };
  for (const [name, lose] of Object.entries(losses)) {
    it(`stands still when that node ${name}, until its player is back on another`, async (t) => {
      const moveMs = 1800;
      const { table, ofX, ofO } = await runningGame(t, moveMs);
      const { game, o } = table;
      await lose(ofX);
      await o.next({ type: "presence", side: "x", online: false });
      await sleep(moveMs + 200);
      assertHas(await watch(o, game), { status: "playing", clock: { x: moveMs, o: moveMs, running: false } });

      const x = await ofO.player({ token: table.x.token });
      await o.next(({ type, clock }) => type === "clock" && clock.running);
      assertHas(await playOut({ game, x, o }, X_WINS.slice(2), 2), { result: "x", reason: "line" });
    });
  }
});
