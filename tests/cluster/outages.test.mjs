// A service that every node loses. The sleeps are the faults themselves: each outlasts the clock.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { assertHas, invited, move, play, playOut, resume, X_WINS } from "../e2e/support/games.mjs";
import { it, topic } from "../e2e/support/topic.mjs";
import { startCluster, statusBecomes } from "./support/testbed.mjs";

const MOVE_MS = 3000;

topic("an outage", () => {
  for (const [service, name] of Object.entries({ postgres: "PostgreSQL", nats: "NATS" })) {
    for (const [how, words] of Object.entries({ reset: "is down", blackHole: "hangs" })) {
      it(`where ${name} ${words} shows in /readyz, announces nothing, runs no clock and mends`, async (t) => {
        const cluster = await startCluster(t, [], { proxied: true });
        const [leader, ...others] = cluster.order;
        const players = await Promise.all(others.map((node) => node.player()));
        const table = await invited(cluster, { time: { move_ms: MOVE_MS } }, players);
        await play(table, X_WINS.slice(0, 2));

        for (const { links } of cluster.nodes) links[service][how]();
        table.x.send(move(table.game, ...X_WINS[2], 3));
        const outlasted = sleep(MOVE_MS + 500);
        await statusBecomes(leader, "/readyz", 503);
        for (const player of players) {
          assert.equal((await player.closed()).code, 1001);
          assert.ok(!player.received.some(({ ply }) => ply > 2));
        }
        for (const node of others) await statusBecomes(node, "/readyz", 503);
        const { status, json } = await others[0].http(`/api/games/${table.game}`);
        assert.deepEqual([status, json.code], [503, "unavailable"]);
        assert.equal((await others[0].http("/")).status, 200);
        await outlasted;

        for (const { links } of cluster.nodes) links[service].mend();
        await cluster.ready();
        const resumed = await resume(cluster, table);
        // The move may have been on its way.
        const { ply } = resumed.state;
        assertHas(await playOut(resumed, X_WINS.slice(ply), ply), { result: "x", reason: "line" });
        for (const { password } of [cluster.postgres, cluster.nats])
          assert.ok(!cluster.log.includes(password));
      });
    }
  }

  it("of the leader's own bus makes it hand over to a node that has one", async (t) => {
    const cluster = await startCluster(t, [], { proxied: true });
    const [old, ...others] = cluster.order;
    const table = await invited(cluster);
    await play(table, X_WINS.slice(0, 2));
    old.links.nats.blackHole();
    await cluster.leader(others);
    const follower = (await others[0].leads()) ? others[1] : others[0];
    await follower.ready();
    assertHas(await playOut(await resume(follower, table), X_WINS.slice(2), 2), { reason: "line" });
    assert.equal(await old.isReady(), false);
  });
});
