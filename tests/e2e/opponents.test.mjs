import assert from "node:assert/strict";
import {
  assertHas,
  autoplay,
  cells,
  DRAW,
  invited,
  move,
  newPlayers,
  O_WINS,
  play,
  playOut,
  watch,
  X_WINS,
  X_WINS_FIVE,
} from "./support/games.mjs";
import { startServer } from "./support/server.mjs";
import { it, topic } from "./support/topic.mjs";

const challenge = (client, fields) => client.ask({ type: "create", ...fields }, "state");

const BOARD = cells("00 01 02 10 11 12 20 21 22");
const LINES = ["012", "345", "678", "036", "147", "258", "048", "246"];
const solved = new Map();

/** The 3×3 position's result under best play and the moves that keep it, by plain minimax. */
function solve(moves) {
  const marks = Array(9).fill("-");
  for (const [index, [row, col]] of moves.entries()) marks[row * 3 + col] = "xo"[index % 2];
  const [mover, other] = moves.length % 2 ? "ox" : "xo";
  if (LINES.some((line) => [...line].every((at) => marks[at] === other))) return { value: other, best: [] };
  if (moves.length === 9) return { value: "draw", best: [] };
  const position = marks.join("");
  if (!solved.has(position)) {
    const free = BOARD.filter((_, at) => marks[at] === "-");
    const values = free.map((cell) => solve([...moves, cell]).value);
    const value = [mover, "draw", other].find((wish) => values.includes(wish));
    solved.set(position, { value, best: free.filter((_, index) => values[index] === value) });
  }
  return solved.get(position);
}

topic("built-in opponents", () => {
  for (const level of ["easy", "medium", "hard"]) {
    it(`${level} plays a whole game, unrated`, async (t) => {
      const human = autoplay(await (await startServer(t)).player());
      const state = await challenge(human, { opponent: level, rated: true });
      assertHas(state, { status: "playing", kind: "computer", you: "x", rated: false });
      assertHas(state.players.o, { bot: true, online: true, level });
      const over = await human.next("over");
      assert.match(over.reason, /^(line|full)$/);
      assert.equal(over.ratings, undefined);
      if (level === "hard") assert.equal(over.result, "o");
    });
  }

  it("moves first as x, and wins on a large board with a clock", async (t) => {
    const human = autoplay(await (await startServer(t)).player());
    await challenge(human, { opponent: "medium", side: "o", size: 15, k: 5, time: { move_ms: 30000 } });
    assertHas(await human.next("over"), { result: "x", reason: "line" });
  });

  it("accepts a rematch, and opens it", async (t) => {
    const human = await (await startServer(t)).player();
    const { game } = await challenge(human, { opponent: "easy" });
    await human.ask({ type: "resign", game }, "over");
    const next = await human.ask({ type: "offer", game, what: "rematch" }, "state");
    assertHas(next, { you: "o", rematch_of: game, kind: "computer" });
    assertHas(await human.next("moved"), { game: next.game, side: "x" });
  });

  it("declines a draw when it can force a win, and accepts when it can't", async (t) => {
    const human = await (await startServer(t)).player();
    for (const [size, answer] of [
      [4, "declined"],
      [3, "over"],
    ]) {
      const { game } = await challenge(human, { opponent: "hard", side: "o", size, k: 3 });
      await human.next({ type: "moved", game });
      await human.ask({ type: "offer", game, what: "draw" }, "offered");
      assertHas(await human.next(({ type }) => type === "declined" || type === "over"), {
        type: answer,
        game,
      });
    }
  });

  it("goes on after a restart that catches it thinking", async (t) => {
    const server = await startServer(t);
    const human = await server.player();
    const { game } = await challenge(human, { opponent: "hard", size: 15, k: 5 });
    human.send(move(game, 7, 7));
    const reply = await human.next({ type: "moved", ply: 2 });
    await human.ask(move(game, reply.row === 8 ? 6 : 8, 7), { type: "moved", ply: 3 });
    await server.restart();
    const back = await server.player({ token: human.token });
    assertHas(await back.next({ game, ply: 4 }), { turn: "x" });
  });

  it("makes no move in a game that ended while it thought", async (t) => {
    const server = await startServer(t, ["--search-threads", 1]);
    const human = await server.player();
    const { game } = await challenge(human, { opponent: "hard", size: 15, k: 5 });
    human.send(move(game, 7, 7));
    await human.ask({ type: "resign", game }, "over");
    const { ply } = await watch(human, game);
    const later = await challenge(human, { opponent: "hard", side: "o" });
    await human.next({ type: "moved", game: later.game });
    assertHas(await watch(human, game), { ply, reason: "resign" });
  });
});

topic("addresses that share the computer", () => {
  const behindProxy = ["--trusted-proxy", "127.0.0.1", "--search-threads", 1];
  const from = (address) => ({ headers: { "x-forwarded-for": address } });

  it("answers trivial games, and another address's search, while a long search runs", async (t) => {
    const server = await startServer(t, behindProxy);
    const greedy = await server.player({}, from("192.0.2.1"));
    const other = await server.player({}, from("192.0.2.2"));
    const gomoku = { opponent: "hard", size: 15, k: 5 };
    const seat = async (client, settings) => ({ client, game: (await challenge(client, settings)).game });
    const replyTo = ({ client, game }) => client.next({ type: "moved", game, ply: 2 });
    // With so long a clock, the search takes its longest time.
    const slow = await seat(greedy, { ...gomoku, time: { move_ms: 60_000 } });
    const overtakers = [
      await seat(greedy, { ...gomoku, opponent: "easy" }),
      await seat(greedy, { opponent: "hard" }),
      await seat(other, gomoku),
    ];
    await greedy.ask(move(slow.game, 1, 1), { type: "moved", game: slow.game, ply: 1 });
    for (const { client, game } of overtakers) client.send(move(game, 1, 1));
    const overtaken = Promise.all(overtakers.map(replyTo)).then(() => "overtaken");
    const slowReply = replyTo(slow);
    assert.equal(await Promise.race([overtaken, slowReply]), "overtaken");
    await slowReply;
  });

  it("gives a class of thirty, and the next address, the same review of the same moves", async (t) => {
    const server = await startServer(t, behindProxy);
    const players = await newPlayers(server, 2);
    const games = [];
    for (let count = 0; count < 31; count++) {
      const table = await invited(server, { size: 30, k: 5 }, players);
      await play(table, cells("44 00 45 09 55 90 64 99"));
      await table.x.ask({ type: "resign", game: table.game }, { type: "over", game: table.game });
      games.push(table.game);
    }
    const ask = (game, address) => server.http(`/api/games/${game}/analysis`, from(address));
    const askUntilServed = async (game) => {
      const answer = await ask(game, "192.0.2.1");
      return answer.status === 503 ? askUntilServed(game) : answer;
    };
    const answers = await Promise.all([...games.slice(1).map(askUntilServed), ask(games[0], "192.0.2.2")]);
    for (const { status, json } of answers) {
      assert.equal(status, 200);
      assert.deepEqual(json, answers[0].json);
    }
  });
});

topic("analysis", () => {
  it("gives the exact value and every best move of each 3×3 position", async (t) => {
    const server = await startServer(t);
    for (const moves of [X_WINS, O_WINS, DRAW]) {
      const table = await invited(server);
      const path = `/api/games/${table.game}/analysis`;
      assertHas((await server.http(path)).json, { code: "not_over" });
      assert.equal((await server.http(path)).status, 409);
      await playOut(table, moves);
      const { plies } = await server.json(path);
      assert.equal(plies.length, moves.length + 1);
      for (const [ply, found] of plies.entries()) {
        assert.deepEqual({ ...found, best: found.best.sort() }, { ply, ...solve(moves.slice(0, ply)) });
      }
    }
  });

  it("leaves a large board's opening unproven, and proves its end", async (t) => {
    const server = await startServer(t);
    const table = await invited(server, { size: 15, k: 5 });
    await playOut(table, X_WINS_FIVE);
    const { plies } = await server.json(`/api/games/${table.game}/analysis`);
    assert.deepEqual(plies[0], { ply: 0, value: null, best: [] });
    assert.deepEqual(plies[8], { ply: 8, value: "x", best: [[0, 4]] });
  });
});
