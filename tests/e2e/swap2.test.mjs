// The swap2 opening: whose turn it is, and what follows the people when they change seats.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertHas,
  cells,
  ending,
  invited,
  move,
  newPlayers,
  nextTable,
  paired,
  playOut,
  resume,
  settle,
  watch,
} from "./support/games.mjs";
import { startServer } from "./support/server.mjs";
import { hostTournament, rowOf } from "./support/tournaments.mjs";

const SWAP2 = { size: 15, k: 5, rule: "exact", opening_rule: "swap2" };
// From any point of the opening on, x wins.
const GAME = cells("00 10 01 11 02 12 03 13 04");

/** One player lays the marks after the first `from`, up to `to`. Gives the last `moved`. */
async function lay({ game }, player, from, to) {
  let moved;
  for (let ply = from + 1; ply <= to; ply++) {
    moved = await player.ask(move(game, ...GAME[ply - 1], ply), { type: "moved", game, ply });
  }
  return moved;
}

/** Gives the table as it is afterwards, with the state that the chooser got. */
async function choose({ game, x, o }, chooser, choice) {
  await settle(x, o);
  const state = await chooser.ask({ type: "choose", game, choice }, { type: "state", game });
  const other = chooser === x ? o : x;
  assert.notEqual((await other.next({ type: "state", game })).you, state.you);
  return state.you === "x" ? { game, x: chooser, o: other, state } : { game, x: other, o: chooser, state };
}

for (const [choices, openerPlays] of [
  [["x"], "o"],
  [["o"], "x"],
  [["more", "x"], "x"],
  [["more", "o"], "o"],
]) {
  test(`after ${choices.join(" and ")} the opener plays ${openerPlays}, in the game, the lists and the ratings`, async (t) => {
    const server = await startServer(t);
    let table = await invited(server, { ...SWAP2, rated: true });
    const { game, x: opener, o: second } = table;
    assertHas(table.state, { turn: "x", phase: "place", opener: opener.id });
    const watcher = await server.player();
    await watch(watcher, game);

    assertHas(await lay(table, opener, 0, 2), { side: "o", turn: "x", phase: "place" });
    assertHas(await lay(table, opener, 2, 3), { side: "x", turn: "o", phase: "choose" });
    table = await choose(table, second, choices[0]);
    if (choices[0] === "more") {
      assertHas(table.state, { you: "o", turn: "o", phase: "place" });
      assertHas(await lay(table, second, 3, 5), { side: "x", turn: "x", phase: "choose" });
      table = await choose(table, opener, choices[1]);
    }
    assert.equal(table[openerPlays], opener);
    const seen = await watcher.next((message) => message.type === "state" && !message.phase);
    assertHas(seen, { turn: "o", you: null, opener: opener.id });
    assert.equal(seen.players[openerPlays].id, opener.id);
    await opener.ask(move(game, ...GAME[1], 2), "duplicate");
    await second.refused(move(game, ...GAME[1], 2), "stale_ply");

    const over = await playOut(table, GAME.slice(seen.ply), seen.ply);
    assert.ok(over.result === "x" && over.ratings.x.change > 0);
    const { players } = await server.json(`/api/leaderboard?${new URLSearchParams(SWAP2)}`);
    assert.equal(players[0].id, table.x.id);
    for (const { id } of [opener, second]) {
      const { games } = await server.json(`/api/games?player=${id}`);
      assert.deepEqual(
        games.map((state) => [state.players.x.id, state.opener]),
        [[table.x.id, opener.id]],
      );
    }
  });
}

test("what is out of its phase or turn is refused", async (t) => {
  const server = await startServer(t);
  const table = await invited(server, SWAP2);
  const { game, x: opener, o: second } = table;
  const choice = (word) => ({ type: "choose", game, choice: word });
  await lay(table, opener, 0, 1);
  await second.refused(move(game, 5, 5), "not_your_turn");
  await opener.refused(choice("x"), "wrong_status");
  await lay(table, opener, 1, 3);
  await second.refused(move(game, 5, 5), "choice_needed");
  await opener.refused(move(game, 5, 5), "not_your_turn");
  await opener.refused(choice("x"), "not_your_turn");
  await second.refused(choice("black"), "bad_field");
  await (await server.player()).refused(choice("x"), "not_a_player");
  await choose(table, second, "more");
  await second.refused(choice("more"), "wrong_status");
  await lay(table, second, 3, 5);
  assertHas(await opener.refused(choice("more"), "bad_field"), { field: "choice" });

  const plain = await invited(server);
  await plain.x.refused({ type: "choose", game: plain.game, choice: "x" }, "wrong_status");
});

test("clocks and offers follow the people, through a crash too", async (t) => {
  const server = await startServer(t);
  const [initial_ms, increment_ms] = [600_000, 100_000];
  let table = await invited(server, { ...SWAP2, time: { initial_ms, increment_ms } });
  const { game, x: opener, o: second } = table;
  const increments = ({ clock }) =>
    [clock.x, clock.o].map((ms) => Math.round((ms - initial_ms) / increment_ms) + 0);
  assert.equal((await lay(table, opener, 0, 3)).clock.running, false);
  assert.equal((await choose(table, second, "more")).state.clock.running, true);
  await lay(table, second, 3, 5);
  await opener.ask({ type: "offer", game, what: "draw" }, "offered");

  await server.kill();
  await server.start();
  table = await resume(server, table);
  assertHas(table.state, { turn: "x", phase: "choose", you: "x" });
  table = await choose(table, table.x, "o");
  assert.deepEqual(increments(table.state), [2, 1]);
  assert.deepEqual(table.state.offers, [{ what: "draw", side: "o" }]);

  await server.kill();
  await server.start();
  table = await resume(server, table);
  assertHas(table.state, { turn: "o", phase: undefined, you: "x", opener: opener.id });
  assert.deepEqual([table.x.id, increments(table.state)], [second.id, [2, 1]]);
  assertHas(await playOut(table, GAME.slice(5), 5), { result: "x" });
});

test("whoever must choose runs out of time", async (t) => {
  const table = await invited(await startServer(t), { ...SWAP2, time: { move_ms: 1500 } });
  const { game, x: opener, o: second } = table;
  await lay(table, opener, 0, 3);
  second.send({ type: "choose", game, choice: "more" });
  for (const ply of [4, 5]) second.send(move(game, ...GAME[ply - 1]));
  assertHas(await ending(table), { result: "o", reason: "time" });
  assert.match(
    (await opener.refused({ type: "choose", game, choice: "o" }, "game_over")).message,
    /time ran out/,
  );
});

test("a first choice has the first move's time-out", async (t) => {
  const server = await startServer(t, ["--first-move-timeout", "1"]);
  const table = await paired(server, SWAP2);
  for (const cell of GAME.slice(0, 3)) table.x.send(move(table.game, ...cell));
  assert.ok((await table.o.next({ type: "moved", phase: "choose" })).deadline_ms > 0);
  assertHas(await ending(table), { result: "aborted", detail: "no_first_move" });
});

/** The second player takes x and wins. */
async function swapAndWin(table, pliesGiven = 0) {
  await lay(table, table.x, pliesGiven, 3);
  const swapped = await choose(table, table.o, "x");
  await playOut(swapped, GAME.slice(3), 3);
  return swapped;
}

test("a rematch has the other opener, and its score follows the people", async (t) => {
  const first = await invited(await startServer(t), SWAP2);
  const { x: opener, o: second } = first;
  await swapAndWin(first);
  for (const player of [opener, second]) player.send({ type: "offer", game: first.game, what: "rematch" });
  const rematch = await nextTable(opener, second);
  assertHas(rematch.state, { opener: second.id, you: "o", score: { x: 1, o: 0 } });
  assertHas((await swapAndWin(rematch)).state, { you: "x", score: { x: 0, o: 1 } });
  for (const player of [opener, second]) player.send({ type: "offer", game: rematch.game, what: "rematch" });
  assertHas((await nextTable(opener, second)).state, { opener: opener.id, score: { x: 1, o: 1 } });
});

test("a tournament alternates the opener, and credits whoever ends in the winning seat", async (t) => {
  const server = await startServer(t);
  const entrants = await newPlayers(server, 2);
  const cup = await hostTournament(server, entrants, { ...SWAP2, openings: [GAME.slice(0, 3)] });
  await cup.ask("start");
  const first = await nextTable(...entrants);
  assertHas(first.state, { phase: "choose", turn: "o", opener: first.x.id });
  const winner = (await swapAndWin(first, 3)).x;

  const second = await nextTable(...entrants);
  assert.equal(second.state.opener, first.o.id);
  await playOut(await choose(second, second.o, "o"), GAME.slice(3), 3);
  assertHas(rowOf(await cup.reaches({ status: "finished" }), winner), { wins: 2, losses: 0 });
  assert.deepEqual(
    (await cup.games()).map(({ x, result }) => [x, result]),
    [
      [winner.id, "x"],
      [winner.id, "x"],
    ],
  );
});
