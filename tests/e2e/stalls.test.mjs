// The sleeps here are the faults themselves: each outlasts the time-out that must not fire.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import {
  assertHas,
  cells,
  ending,
  invited,
  move,
  paired,
  play,
  playOut,
  watch,
  X_WINS,
} from "./support/games.mjs";
import { startServer } from "./support/server.mjs";
import { holdSyncs, setDateAhead, stall, startFaultyServer } from "./support/system_faults.mjs";
import { it, topic } from "./support/topic.mjs";
import { eventually } from "./support/waiting.mjs";

const threeSeconds = { rated: true, time: { move_ms: 3000 } };

topic("a stopped process", () => {
  it("takes a move that was sent in time, and then runs the clock again", async (t) => {
    const server = await startServer(t);
    const table = await paired(server, threeSeconds);
    await play(table, cells("00 11"));
    await stall(server, 4000, () => table.x.send(move(table.game, 2, 2)));
    assertHas(await table.o.next({ type: "moved", ply: 3 }), { turn: "o" });
    assertHas(await ending(table), { result: "x", reason: "time" });
  });

  it("tells both players what time is left", async (t) => {
    const server = await startServer(t);
    const table = await paired(server, threeSeconds);
    await play(table, cells("00 11"));
    await stall(server, 3500);
    for (const player of [table.x, table.o]) {
      assert.deepEqual((await player.next("clock")).clock, { x: 3000, o: 3000, running: true });
    }
  });

  it("drops nobody for its own silence", async (t) => {
    const limits = [
      "--ping-interval",
      0.5,
      "--silence-timeout",
      3,
      "--hello-timeout",
      3,
      "--first-move-timeout",
      3,
    ];
    const server = await startServer(t, limits);
    const [table, newcomer] = [await paired(server), await server.connect()];
    await stall(server, 4000);
    await newcomer.hello();
    assertHas(await playOut(table, X_WINS), { reason: "line" });
  });
});

topic("a hanging disk", () => {
  const parkings = {
    "has just reconnected": async (server, table) => {
      table.x.drop();
      const client = await server.connect();
      client.send({ type: "hello", token: table.x.token });
      return client;
    },
    "watches a finished game": (_, table, finished) => {
      table.x.send({ type: "watch", game: finished.game });
      return table.x;
    },
  };
  for (const [name, park] of Object.entries(parkings)) {
    it(`costs no time to a player who ${name}, and shows in /healthz`, async (t) => {
      const server = await startFaultyServer(t);
      const finished = await invited(server);
      await playOut(finished, X_WINS);
      const table = await paired(server, threeSeconds);
      await play(table, cells("00 11"));

      let x;
      await holdSyncs(server, async () => {
        finished.x.send({ type: "rename", name: "Ada" });
        await eventually("/healthz to say 503", async () => (await server.http("/healthz")).status === 503);
        x = await park(server, table, finished);
        x.send(move(table.game, 2, 2));
        await sleep(3500);
      });
      assertHas(await x.next((message) => message.ply === 3 || message.type === "over"), { type: "moved" });
      assert.equal((await server.http("/healthz")).status, 200);
    });
  }
});

topic("a jump of the date", () => {
  it("aborts no game, and charges no clock", async (t) => {
    // A short expiry makes the sweeps frequent. A tournament that expires shows that they have run.
    const server = await startFaultyServer(t, ["--idle-timeout", 4, "--tournament-expiry", 0.2]);
    const host = await server.player();
    await host.ask({ type: "create" }, "state");
    await host.next("over");

    const table = await invited(server, { time: { initial_ms: 600000, increment_ms: 0 } });
    await play(table, cells("00 11"));
    setDateAhead(server, 30);
    await host.ask({ type: "tournament_create", name: "Cup" }, "tournament");
    await host.next({ type: "tournament", status: "finished" });
    const later = await host.ask({ type: "create" }, { type: "state", status: "waiting" });
    assert.ok(later.created_at - table.state.created_at >= 30 * 86400000, "the date has moved");

    const { status, clock } = await watch(table.x, table.game);
    assert.equal(status, "playing");
    assert.ok(clock.x > 500000);
    assertHas(await ending(table), { result: "aborted", detail: "idle" });
  });
});
