// Rectangles, gravity and renju over the wire, and the bots that are kept out of them.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertHas,
  cells,
  ending,
  invited,
  move,
  newPlayers,
  paired,
  play,
  playOut,
  resume,
  watch,
} from "./support/games.mjs";
import { startServer } from "./support/server.mjs";
import { hostTournament } from "./support/tournaments.mjs";

const CONNECT_FOUR = { rows: 6, cols: 7, k: 4, gravity: true };
const RENJU = { size: 15, k: 5, rule: "renju" };
const FOUR_IN_A_COLUMN = cells("50 51 40 41 30 31 20");

/** x's moves, with o's far from them and from one another. x is then to move. */
const withIdleO = (text) => cells(text).flatMap((cell, index) => [cell, [14, 2 * index]]);

test("settings come back whole, and those at odds with one another name their field", async (t) => {
  const server = await startServer(t);
  const player = await server.player();
  const seeking = (settings) => player.ask({ type: "seek", ...settings }, "seeking");
  assertHas(await seeking({}), { size: 3, rows: 3, cols: 3, k: 3, gravity: false, opening_rule: null });
  const { type: _type, ...echoed } = await seeking({ rows: 9, cols: 4 });
  assertHas(echoed, { size: 9, rows: 9, cols: 4, k: 4 });
  const { seek: _id, ...settled } = echoed;
  assertHas(await seeking(echoed), settled);
  assertHas(await seeking({ rows: 3, cols: 9, k: 9 }), { size: 9, k: 9 });

  for (const [settings, field] of [
    [{ rows: 6 }, "cols"],
    [{ cols: 6 }, "rows"],
    [{ rows: 2, cols: 7 }, "rows"],
    [{ rows: 6, cols: 101 }, "cols"],
    [{ size: 6, rows: 6, cols: 7 }, "size"],
    [{ rows: 6, cols: 7, k: 8 }, "k"],
    [{ gravity: "yes" }, "gravity"],
    [{ size: 15, rule: "renju" }, "rule"],
    [{ ...RENJU, gravity: true }, "rule"],
    [{ rows: 15, cols: 14, k: 5, rule: "renju" }, "rule"],
    [{ ...CONNECT_FOUR, opening_rule: "swap2" }, "opening_rule"],
    [{ opening_rule: "pie" }, "opening_rule"],
  ]) {
    assertHas(await player.refused({ type: "seek", ...settings }, "bad_field"), { field });
  }
});

test("seeks and ratings are kept apart by every rule", async (t) => {
  const server = await startServer(t);
  const others = [
    { ...CONNECT_FOUR, gravity: false },
    { ...CONNECT_FOUR, rows: 7, cols: 6 },
    { ...CONNECT_FOUR, rows: 7 },
    { ...CONNECT_FOUR, gravity: false, opening_rule: "swap2" },
  ];
  for (const settings of others) {
    await (await server.player()).ask({ type: "seek", ...settings, rated: true }, "seeking");
  }
  const table = await paired(server, { ...CONNECT_FOUR, rated: true });
  await playOut(table, FOUR_IN_A_COLUMN);

  const leaders = async (settings) =>
    (await server.json(`/api/leaderboard?${new URLSearchParams(settings)}`)).players;
  assert.deepEqual(
    (await leaders(CONNECT_FOUR)).map(({ id }) => id),
    [table.x.id, table.o.id],
  );
  for (const settings of others) assert.deepEqual(await leaders(settings), []);
});

test("a rectangle ends at its own edges, and is drawn when full", async (t) => {
  const table = await invited(await startServer(t), { rows: 3, cols: 4, k: 4 });
  const { message } = await table.x.refused(move(table.game, 3, 0), "off_board");
  assert.match(message, /row from 0 to 2 and a col from 0 to 3/);
  assertHas(await playOut(table, cells("00 01 02 03 10 11 12 13 20 21 22 23")), {
    result: "draw",
    reason: "full",
  });
});

test("under gravity a move needs only its column, and is safe to send twice", async (t) => {
  const server = await startServer(t);
  const table = await invited(server, CONNECT_FOUR);
  const { game, x, o } = table;
  const drop = (col, ply) => ({ type: "move", game, col, ply });
  await x.refused(move(game, 0, 3), "wrong_row");
  await x.refused(drop(7), "off_board");
  for (let ply = 1; ply <= 6; ply++) {
    assertHas(await (ply % 2 ? x : o).ask(drop(3, ply), { type: "moved", ply }), { row: 6 - ply, col: 3 });
  }
  await o.ask(drop(3, 6), "duplicate");
  await o.refused(drop(3), "not_your_turn");
  await x.refused(drop(3), "column_full");
  await x.refused(move(game, 0, 3), "column_full");

  await server.kill();
  await server.start();
  const again = await resume(server, table);
  assertHas(again.state, { ...CONNECT_FOUR, size: 7, ply: 6 });
  assertHas(await playOut(again, cells("52 42 51 41 50"), 6), { result: "x", line: cells("50 51 52 53") });
});

test("without gravity a move still needs its row", async (t) => {
  const { game, x } = await invited(await startServer(t));
  assertHas(await x.refused({ type: "move", game, col: 0 }, "bad_field"), { field: "row" });
});

test("renju lists x's forbidden points, and refuses each with its foul", async (t) => {
  const server = await startServer(t);
  for (const [moves, cell, foul] of [
    ["75 76 57 67", [7, 7], /double three/],
    ["74 75 76 47 57 67", [7, 7], /double four/],
    ["71 72 73 75 76", [7, 4], /overline/],
  ]) {
    const table = await invited(server, RENJU);
    assert.deepEqual(table.state.forbidden, []);
    const { forbidden } = await play(table, withIdleO(moves));
    assert.ok(forbidden.some(([row, col]) => row === cell[0] && col === cell[1]));
    assert.deepEqual((await watch(table.o, table.game)).forbidden, forbidden);
    assert.deepEqual((await server.json(`/api/games/${table.game}`)).forbidden, forbidden);
    assert.match((await table.x.refused(move(table.game, ...cell), "forbidden_move")).message, foul);

    assert.equal((await table.x.ask(move(table.game, 0, 0), "moved")).forbidden, undefined);
    await table.o.ask(move(table.game, ...cell), { type: "moved", side: "o" });
  }
});

test("under renju o wins with six", async (t) => {
  const table = await invited(await startServer(t), RENJU);
  await play(table, cells("00 71 02 72 04 73 06 75 08 76 29 74"));
  assertHas(await ending(table), { result: "o", line: cells("71 72 73 74 75 76") });
});

test("a tournament's openings must keep its rules", async (t) => {
  const host = await (await startServer(t)).player();
  for (const [settings, opening, cause] of [
    [CONNECT_FOUR, cells("53 33"), /move 2 on a cell where no mark would land/],
    [RENJU, [...withIdleO("75 76 57 67"), [7, 7]], /move 9 on a forbidden point/],
    [{ size: 15, k: 5, opening_rule: "swap2" }, cells("00 11 22 33"), /three marks/],
  ]) {
    const request = { type: "tournament_create", name: "Cup", ...settings, openings: [opening] };
    assert.match((await host.refused(request, "bad_field")).message, cause);
  }
});

test("a bot joins and enters the variants only if its hello says that it knows them", async (t) => {
  const server = await startServer(t);
  const [host, person] = await newPlayers(server, 2);
  const older = await server.player({ bot: true });
  const updated = await server.player({ token: older.token, variants: true });
  for (const [settings, reason] of [
    [{ rows: 3, cols: 4 }, /rectangular/],
    [{ gravity: true }, /gravity/],
    [RENJU, /renju/],
    [{ opening_rule: "swap2" }, /swap2/],
  ]) {
    const { game } = await host.ask({ type: "create", ...settings }, { type: "state", status: "waiting" });
    assert.match((await older.refused({ type: "join", game }, "wrong_status")).message, reason);
    await updated.ask({ type: "join", game }, { type: "state", game });
    const cup = await hostTournament(server, [person], settings);
    assert.match((await older.refused(cup.request("enter"), "wrong_status")).message, reason);
    assert.equal((await cup.ask("enter", updated)).standings.length, 2);
  }
  await invited(server, { rows: 4, cols: 4, rule: "exact" }, [host, older]);
});
