import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import {
  assertHas,
  cells,
  invited,
  move,
  newPlayers,
  nextTable,
  paired,
  play,
  playOut,
  watch,
  X_WINS,
} from "./support/games.mjs";
import { startServer } from "./support/server.mjs";
import { it, topic } from "./support/topic.mjs";

topic("walking away", () => {
  it("aborts, unrated, a pairing with a ghost, and lets the live player seek again", async (t) => {
    const server = await startServer(t, ["--first-move-timeout", 0.3]);
    const [ghost, live] = await newPlayers(server, 2);
    await ghost.ask({ type: "seek", rated: true }, "seeking");
    ghost.socket.pause();
    await live.ask({ type: "seek", rated: true }, "state");
    assertHas(await live.next("over"), { result: "aborted", reason: "abandoned", ratings: undefined });
    await live.ask({ type: "seek", rated: true }, "seeking");
    assert.deepEqual((await server.json("/api/leaderboard?size=3&k=3&rule=freestyle")).players, []);
  });

  it("aborts when o never makes its first move", async (t) => {
    const table = await paired(await startServer(t, ["--first-move-timeout", 3]));
    const ending = { result: "aborted", reason: "abandoned", detail: "no_first_move" };
    assertHas(await playOut(table, cells("00")), ending);
    assertHas(await watch(table.x, table.game), { ...ending, deadline_ms: undefined });
    assert.match((await table.o.refused(move(table.game, 1, 1), "game_over")).message, /time ran out/);
  });

  it("says how long the side to move has, wherever a time-out runs", async (t) => {
    const server = await startServer(t, ["--first-move-timeout", 500, "--move-timeout", 900]);
    const timed = { time: { initial_ms: 600000, increment_ms: 0 } };
    for (const [table, expected] of [
      [await paired(server), [500000, 500000, 900000]],
      [await paired(server, timed), [500000, 500000, undefined]],
      [await invited(server), [undefined, undefined, undefined]],
    ]) {
      const told = [table.state, await play(table, cells("00")), await play(table, cells("11"), 1)];
      assert.deepEqual(
        told.map((message) => message.deadline_ms),
        expected,
      );
      for (const state of [await watch(table.x, table.game), await server.json(`/api/games/${table.game}`)]) {
        assert.ok(expected[2] ? state.deadline_ms <= expected[2] : state.deadline_ms === undefined);
      }
    }
  });

  it("keeps the cause that a bot gives for resigning", async (t) => {
    const server = await startServer(t);
    for (const cause of ["crash", "hang", "illegal_move"]) {
      const { game, x } = await paired(server);
      await x.refused({ type: "resign", game, cause: "offline" }, "bad_field");
      assertHas(await x.ask({ type: "resign", game, cause }, "over"), { reason: "resign", detail: cause });
      assertHas(await server.json(`/api/games/${game}`), { detail: cause });
    }
  });

  for (const [leaver, result] of [
    ["x", "o"],
    ["o", "x"],
  ]) {
    it(`makes ${leaver} lose for being offline past the grace`, async (t) => {
      const table = await paired(await startServer(t, ["--grace", 0.2]), { time: { move_ms: 600000 } });
      await play(table, cells("00 11"));
      table[leaver].drop();
      assertHas(await table[result].next("over"), { result, reason: "abandoned", detail: "offline" });
    });
  }

  it("forgives a player who is back within the grace", async (t) => {
    const server = await startServer(t, ["--grace", 3]);
    const [back, gone] = [await paired(server), await paired(server)];
    for (const table of [back, gone]) await play(table, X_WINS.slice(0, 2));
    for (const table of [back, gone]) {
      table.x.drop();
      await table.o.next("presence");
    }
    const x = await server.player({ token: back.x.token });
    // The one who left later has lost, so the first one's grace would have run out too.
    await gone.o.next("over");
    assertHas(await playOut({ ...back, x }, X_WINS.slice(2), 2), { reason: "line" });
  });

  it("aborts when both are offline", async (t) => {
    const server = await startServer(t, ["--grace", 2]);
    const table = await paired(server);
    const watcher = await server.player();
    await watch(watcher, table.game);
    await play(table, cells("00 11"));
    table.x.drop();
    table.o.drop();
    assertHas(await watcher.next("over"), { result: "aborted", reason: "abandoned" });
  });

  it("makes a side that doesn't move lose, unless there is a clock", async (t) => {
    const server = await startServer(t, ["--move-timeout", 0.2]);
    const [timed, untimed] = [await paired(server, { time: { move_ms: 600000 } }), await paired(server)];
    await play(timed, cells("00 11"));
    assertHas(await playOut(untimed, cells("00 11")), { result: "o", reason: "abandoned", detail: "idle" });
    assertHas(await watch(timed.x, timed.game), { status: "playing" });
  });

  it("lets friends take their time, in a rematch too", async (t) => {
    const server = await startServer(t, ["--grace", 0.1, "--first-move-timeout", 0.1, "--move-timeout", 0.1]);
    const first = await invited(server);
    await playOut(first, X_WINS);
    for (const player of [first.x, first.o])
      player.send({ type: "offer", game: first.game, what: "rematch" });
    const table = await nextTable(first.x, first.o);
    await sleep(300);
    await play(table, cells("00 11"));
    table.x.drop();
    await sleep(300);
    assertHas(await watch(table.o, table.game), { status: "playing" });
  });

  it("aborts an idle invitation, and an idle game that is not in memory", async (t) => {
    const server = await startServer(t, ["--idle-timeout", 3]);
    const table = await invited(server);
    await play(table, cells("00 11"));
    table.x.drop();
    table.o.drop();
    const host = await server.player();
    await host.ask({ type: "create" }, "state");
    assertHas(await host.next("over"), { result: "aborted", reason: "abandoned" });
    await server.metricReaches('inarow_results_total{result="aborted"}', 2);
    assertHas(await server.json(`/api/games/${table.game}`), {
      result: "aborted",
      reason: "abandoned",
      detail: "idle",
    });
    assert.deepEqual((await server.player({ token: table.x.token })).welcome.games, []);
  });
});
