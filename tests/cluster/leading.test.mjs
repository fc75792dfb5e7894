// Who leads, and what the others do meanwhile.
import assert from "node:assert/strict";
import { Cluster, sharedServices } from "../e2e/support/cluster.mjs";
import { assertHas, invited, play, playOut, resume, X_WINS } from "../e2e/support/games.mjs";
import { startServer } from "../e2e/support/server.mjs";
import { it, topic } from "../e2e/support/topic.mjs";
import { startCluster, statusBecomes } from "./support/testbed.mjs";

/** Two nodes on one database with no bus: the leader, then the standby. */
async function startPair(t) {
  const { postgres } = await sharedServices();
  const pair = new Cluster([], {
    urls: Array(2).fill({ db: postgres.url(await postgres.createDatabase()) }),
  });
  await Promise.all(pair.nodes.map((node) => node.start()));
  t.after(() => pair.close());
  const leader = await pair.leader();
  await leader.ready();
  return [leader, pair.nodes.find((node) => node !== leader)];
}

topic("without a bus", () => {
  it("a server on SQLite is ready", async (t) => {
    assert.equal((await (await startServer(t)).http("/readyz")).status, 200);
  });

  it("a standby is healthy but not ready, and sends a player on", async (t) => {
    const [, standby] = await startPair(t);
    assert.equal((await standby.http("/healthz")).status, 200);
    assert.equal((await standby.http("/readyz")).status, 503);
    assert.equal(await standby.metric("inarow_leader"), 0);
    const client = await standby.connect();
    client.send({ type: "hello" });
    assert.equal((await client.closed()).code, 1001);
    assert.deepEqual(client.received, []);
  });

  for (const signal of ["SIGKILL", "SIGTERM"]) {
    it(`the standby takes over after ${signal}, and the old leader comes back as a standby`, async (t) => {
      const [leader, standby] = await startPair(t);
      const table = await invited(leader);
      await play(table, X_WINS.slice(0, 2));
      await leader.stop(signal);
      await statusBecomes(standby, "/readyz", 200);
      const resumed = await resume(standby, table);
      await leader.start();
      assertHas(await playOut(resumed, X_WINS.slice(2), 2), { result: "x", reason: "line" });
      assert.deepEqual([await leader.leads(), await leader.isReady()], [false, false]);
    });
  }
});

topic("with a bus", () => {
  it("connections are counted where they are, and moves on the leader", async (t) => {
    const { order } = await startCluster(t);
    const [leader, ...others] = order;
    await playOut(await invited(leader, {}, await Promise.all(others.map((node) => node.player()))), X_WINS);
    const samples = (name) => Promise.all(order.map((node) => node.metric(name)));
    assert.deepEqual(await samples("inarow_leader"), [1, 0, 0]);
    assert.deepEqual(await samples("inarow_connections"), [0, 1, 1]);
    assert.deepEqual(await samples("inarow_moves_total"), [X_WINS.length, 0, 0]);
  });

  it("a leader that was stopped past its lease says nothing more to its players", async (t) => {
    const cluster = await startCluster(t);
    const [old, ...others] = cluster.order;
    const table = await invited(old);
    await play(table, X_WINS.slice(0, 2));
    old.signal("SIGSTOP");
    table.x.send({ type: "move", game: table.game, row: 2, col: 2 });
    const heir = await cluster.leader(others);
    await playOut(await resume(heir, table), X_WINS.slice(2), 2);
    old.signal("SIGCONT");
    for (const player of [table.x, table.o]) {
      assert.equal((await player.closed()).code, 1001);
      assert.ok(!player.received.some(({ ply }) => ply > 2));
    }
    await old.ready();
    assertHas(await old.json(`/api/games/${table.game}`), { moves: X_WINS, result: "x" });
  });

  it("two clusters share one NATS without mixing", async (t) => {
    const clusters = await Promise.all([startCluster(t), startCluster(t)]);
    const tables = await Promise.all(clusters.map((cluster) => invited(cluster)));
    await Promise.all(tables.map((table) => playOut(table, X_WINS)));
    for (const [index, { nodes }] of clusters.entries()) {
      const strange = tables[1 - index];
      for (const node of nodes) {
        const client = await node.connect();
        await client.refused({ type: "hello", token: strange.x.token }, "bad_token");
        await client.hello({ token: tables[index].x.token });
        await client.refused({ type: "watch", game: strange.game }, "unknown_game");
      }
    }
  });
});
