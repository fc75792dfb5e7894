import assert from "node:assert/strict";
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
  resume,
  settle,
  watch,
  X_WINS,
} from "./support/games.mjs";
import { startServer } from "./support/server.mjs";
import { it, topic } from "./support/topic.mjs";
import { hostTournament } from "./support/tournaments.mjs";

const takeback = ({ game }, type = "offer") => ({ type, game, what: "takeback" });

/** Gives the state that the asker is sent. */
async function agree(table, asker) {
  const other = asker === table.x ? table.o : table.x;
  await asker.ask(takeback(table), "offered");
  await other.ask(takeback(table), "state");
  return asker.next("state");
}

topic("a take-back", () => {
  it("goes back to before the asker's last move, for everyone, and the game goes on from there", async (t) => {
    const server = await startServer(t);
    const table = await paired(server);
    const watcher = await server.player();
    await watch(watcher, table.game);
    await play(table, cells("00 10 22 21"));
    await table.o.ask({ type: "offer", game: table.game, what: "draw" }, "offered");
    assertHas(await agree(table, table.o), { moves: cells("00 10 22"), turn: "o", takebacks: 1, offers: [] });
    assertHas(await agree(table, table.o), { moves: cells("00"), turn: "o", takebacks: 2 });
    assertHas(await watcher.next({ takebacks: 2 }), { ply: 1, you: null });
    await table.o.refused(move(table.game, 2, 1, 4), "stale_ply");

    await server.restart();
    const resumed = await resume(server, table);
    assertHas(resumed.state, { moves: cells("00"), takebacks: 2 });
    assertHas(await playOut(resumed, X_WINS.slice(1), 1), { result: "x" });
    const stored = await server.json(`/api/games/${table.game}`);
    assert.deepEqual(stored.moves, X_WINS);
    assert.equal(stored.times_ms.length, X_WINS.length);
  });

  it("is asked for once a move, and ends with a decline, a withdrawal or either side's move", async (t) => {
    const table = await invited(await startServer(t), { size: 9 });
    const { game, x, o } = table;
    await x.refused(takeback(table), "wrong_status");
    let ply = 0;
    const step = () => play(table, [[ply, 0]], ply++);
    await step();
    await o.refused(takeback(table), "wrong_status");
    for (const end of [
      () => o.ask(takeback(table, "decline"), "declined"),
      () => x.ask(takeback(table, "withdraw"), "withdrawn"),
      step,
    ]) {
      await x.ask(takeback(table), "offered");
      await end();
      assert.deepEqual((await watch(o, game)).offers, []);
      await x.refused(takeback(table), "too_many");
      do await step();
      while (ply % 2 === 0);
    }
    await step();
    await x.ask(takeback(table), "offered");
    await step();
    assert.deepEqual((await watch(o, game)).offers, []);
  });

  it("frees a column under gravity, and brings renju's forbidden points back", async (t) => {
    const server = await startServer(t);
    const falling = await invited(server, { gravity: true });
    await play(falling, cells("20 10 00"));
    await agree(falling, falling.x);
    await falling.x.ask({ type: "move", game: falling.game, col: 0 }, { type: "moved", row: 0 });

    const renju = await invited(server, { size: 9, k: 5, rule: "renju" });
    await play(renju, cells("42 00 43 08 24 80 34 88 71 44"));
    assert.deepEqual((await watch(renju.x, renju.game)).forbidden, []);
    assert.deepEqual((await agree(renju, renju.x)).forbidden, [[4, 4]]);
  });

  it("leaves a swap2 opening alone", async (t) => {
    const table = await invited(await startServer(t), { size: 9, k: 5, opening_rule: "swap2" });
    const { game, x, o } = table;
    for (const [row, col] of cells("00 11 22")) await x.ask(move(game, row, col), "moved");
    await x.refused(takeback(table), "wrong_status");
    await o.ask({ type: "choose", game, choice: "x" }, "state");
    const swapped = { game, x: o, o: x };
    await settle(x, o);
    await play(swapped, cells("33 44 55"), 3);
    await swapped.x.refused(takeback(table), "wrong_status");
    assertHas(await agree(swapped, swapped.o), { ply: 5, turn: "o", you: "o", phase: undefined });
  });

  it("is refused in a rated game, in a tournament and after the end", async (t) => {
    const server = await startServer(t);
    const entrants = await newPlayers(server, 2);
    await (await hostTournament(server, entrants)).ask("start");
    for (const table of [await invited(server, { rated: true }), await nextTable(...entrants)]) {
      await play(table, cells("00"));
      await table.x.refused(takeback(table), "wrong_status");
    }
    const finished = await invited(server);
    await playOut(finished, X_WINS);
    await finished.o.refused(takeback(finished), "game_over");
  });

  it("is granted by the computer at once, ten times a game", async (t) => {
    const player = await (await startServer(t)).player();
    const table = await player.ask({ type: "create", opponent: "easy" }, "state");
    const playCentre = () => player.ask(move(table.game, 1, 1, 1), { type: "moved", ply: 2 });
    for (let takebacks = 1; takebacks <= 10; takebacks++) {
      await playCentre();
      assertHas(await player.ask(takeback(table), "state"), { moves: [], turn: "x", takebacks });
    }
    await playCentre();
    await player.refused(takeback(table), "too_many");
  });
});

topic("a game from a given position", () => {
  const create = (moves, fields) => ({ type: "create", opponent: "hard", moves: cells(moves), ...fields });

  it("goes on from there, keeps those moves from take-backs, and begins its rematch with them", async (t) => {
    const player = await (await startServer(t)).player();
    const table = await player.ask(create("00 10 01 11", { side: "o" }), "state");
    assertHas(table, { opening: 4, ply: 4, turn: "x", you: "o" });
    assertHas(await player.next("over"), { result: "x", line: cells("00 01 02") });
    const rematch = await player.ask({ type: "offer", game: table.game, what: "rematch" }, "state");
    assertHas(rematch, { moves: cells("00 10 01 11"), opening: 4, you: "x" });
    await player.refused(takeback(rematch), "wrong_status");
  });

  it("must be legal, unfinished and unrated", async (t) => {
    const player = await (await startServer(t)).player();
    for (const request of [
      create("00 00"),
      create("00 10 01 11 02"),
      create("00", { rated: true, opponent: undefined }),
      create("00 01 02 03", { size: 9, opening_rule: "swap2" }),
      { type: "create", moves: "a1" },
    ]) {
      assert.equal((await player.refused(request, "bad_field")).field, "moves");
    }
  });
});
