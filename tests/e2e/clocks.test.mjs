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
import { it, topic } from "./support/topic.mjs";

const MINUTE = 60000;
const fischer = { time: { initial_ms: 10 * MINUTE, increment_ms: 5 * MINUTE } };

/** The clock as a watcher is told it now. */
const clockOf = async (client, game) => (await watch(client, game)).clock;

topic("clocks", () => {
  it("runs only once each side has moved", async (t) => {
    const table = await invited(await startServer(t), { time: { move_ms: 100 } });
    const full = { x: 100, o: 100, running: false };
    assert.deepEqual(table.state.clock, full);
    await sleep(250);
    assert.deepEqual((await play(table, cells("00"))).clock, full);
    await sleep(250);
    assertHas((await play(table, cells("11"), 1)).clock, { o: 100, running: true });
    assertHas(await ending(table), { result: "o", reason: "time", clock: { x: 0, o: 100, running: false } });
    await table.x.refused(move(table.game, 2, 2), "game_over");
  });

  it("charges the mover alone and adds the increment", async (t) => {
    const table = await invited(await startServer(t), fischer);
    const before = (await play(table, cells("00 10"))).clock;
    await sleep(300);
    const during = await clockOf(table.o, table.game);
    assert.ok(during.x <= before.x - 250, "a state has the time as of sending");
    const after = (await play(table, cells("01"), 2)).clock;
    assert.equal(after.o, before.o);
    assert.ok(after.x > before.x && after.x <= during.x + 5 * MINUTE, JSON.stringify([before, after]));
  });

  it("gives a per-move limit afresh each turn", async (t) => {
    const table = await invited(await startServer(t), { time: { move_ms: MINUTE } });
    await play(table, cells("00 10"));
    await sleep(100);
    assertHas((await play(table, cells("01 11"), 2)).clock, { x: MINUTE, o: MINUTE });
  });

  it("stops with the game", async (t) => {
    const server = await startServer(t);
    const table = await invited(server, fischer);
    const { clock } = await playOut(table, X_WINS);
    assert.equal(clock.running, false);
    await server.restart();
    assert.deepEqual((await server.json(`/api/games/${table.game}`)).clock, clock);
  });

  it("runs out while both friends are away", async (t) => {
    const server = await startServer(t);
    const table = await invited(server, { time: { initial_ms: 500, increment_ms: 0 } });
    await play(table, cells("00 11"));
    table.x.drop();
    table.o.drop();
    await server.metricReaches('inarow_results_total{result="o"}', 1);
    assertHas(await server.json(`/api/games/${table.game}`), { result: "o", reason: "time" });
  });

  it("tells a late mover, and only them, that their time ran out", async (t) => {
    const table = await invited(await startServer(t), { time: { move_ms: 300 } });
    assertHas(await playOut(table, cells("00 11")), { result: "o", reason: "time" });
    assert.match((await table.x.refused(move(table.game, 2, 2), "game_over")).message, /time ran out/);
    assert.doesNotMatch((await table.o.refused(move(table.game, 2, 2), "game_over")).message, /time/);
  });

  it("frees the room of a long game that its player has left, and keeps its clock", async (t) => {
    const server = await startServer(t, ["--max-rooms", 1]);
    const player = await server.player();
    const create = { type: "create", opponent: "easy", size: 9, time: { move_ms: 24 * 60 * MINUTE } };
    const { game } = await player.ask(create, "state");
    await player.ask(move(game, 4, 4), { type: "moved", ply: 2 });
    await player.close();
    await server.metricReaches("inarow_rooms", 0);
    const { clock } = await server.json(`/api/games/${game}`);
    assert.equal(clock.running, true);

    await (await server.player()).ask(create, "state");
    const state = await (await server.player({ token: player.token })).next("state");
    assertHas(state, { game, status: "playing", ply: 2 });
    assert.ok(state.clock.x <= clock.x && state.clock.x < create.time.move_ms, JSON.stringify(state.clock));
  });
});

topic("downtime", () => {
  it("leaves the clocks as at the last move until the player to move is back", async (t) => {
    const server = await startServer(t, ["--grace", 600]);
    const table = await paired(server, fischer);
    const { game } = table;
    const { clock } = await play(table, cells("00 10 01"));
    await sleep(200);
    await server.restart();

    const x = await server.player({ token: table.x.token });
    await x.next("state");
    await sleep(200);
    assert.deepEqual(await clockOf(x, game), { ...clock, running: false });
    const o = await server.player({ token: table.o.token });
    assert.deepEqual((await x.next("clock")).clock, { ...clock, running: true });
    assertHas(await playOut({ game, x, o }, X_WINS.slice(3), 3), { reason: "line" });
  });

  it("holds the other side's clock too, until that side is back", async (t) => {
    const server = await startServer(t, ["--grace", 600]);
    const table = await paired(server, { time: { move_ms: 2000 } });
    const { game } = table;
    await play(table, cells("00 10"));
    await server.restart();

    const x = await server.player({ token: table.x.token });
    const stopped = { x: 2000, o: 2000, running: false };
    assert.deepEqual((await x.ask(move(game, 0, 1), "moved")).clock, stopped);
    await sleep(100);
    assert.deepEqual(await clockOf(x, game), stopped);
    const o = await server.player({ token: table.o.token });
    assert.deepEqual((await o.next("clock")).clock, { ...stopped, running: true });
    assertHas(await o.next("over"), { result: "x", reason: "time" });
  });

  it("starts the clock after the grace if the player stays away", async (t) => {
    const server = await startServer(t, ["--grace", 0.3]);
    const table = await invited(server, { time: { move_ms: 2000 } });
    await play(table, cells("00 11"));
    await server.restart();
    await server.metricReaches('inarow_results_total{result="o"}', 1);
    assertHas(await server.json(`/api/games/${table.game}`), { result: "o", reason: "time" });
  });

  it("holds the time-outs too", async (t) => {
    const server = await startServer(t);
    const [unmoved, moved] = [await paired(server), await paired(server)];
    await play(moved, cells("00 11"));
    await server.restart({ flags: ["--grace", 600, "--first-move-timeout", 0.1, "--move-timeout", 0.1] });
    await sleep(500);
    for (const [table, result] of [
      [unmoved, "aborted"],
      [moved, "o"],
    ]) {
      const o = await server.player({ token: table.o.token });
      assertHas(await o.next("state"), { status: "playing" });
      await server.player({ token: table.x.token });
      assertHas(await o.next("over"), { result, reason: "abandoned" });
    }
  });
});
