import assert from "node:assert/strict";
import {
  assertHas,
  cells,
  DRAW,
  ending,
  invited,
  move,
  O_WINS,
  play,
  playOut,
  typesIn,
  watch,
  X_WINS,
} from "./support/games.mjs";
import { startServer } from "./support/server.mjs";
import { it, topic } from "./support/topic.mjs";

topic("moves", () => {
  it("announces a move to both players alike", async (t) => {
    const { game, x, o } = await invited(await startServer(t));
    x.send({ type: "move", game, row: 1, col: 2 });
    const moved = { type: "moved", game, ply: 1, side: "x", row: 1, col: 2, turn: "o" };
    assert.deepEqual(await x.drain(), [moved]);
    assert.deepEqual(await o.drain(), [moved]);
  });

  const overline = cells("00 50 01 52 03 54 02");
  const endings = [
    ["a row for x", {}, X_WINS, "x", cells("00 01 02")],
    ["a row for o", {}, O_WINS, "o", cells("10 11 12")],
    ["a win on the last free cell", {}, cells("00 01 02 10 11 12 21 20 22"), "x", cells("00 11 22")],
    ["a full board", {}, DRAW, "draw", undefined],
    ["a run longer than k, given whole", { size: 6, k: 3 }, overline, "x", cells("00 01 02 03")],
    [
      "a run of k after one too long",
      { size: 6, k: 3, rule: "exact" },
      [...overline, [5, 3]],
      "o",
      cells("52 53 54"),
    ],
    [
      "the far corner of the largest board",
      { size: 100, k: 3 },
      [
        [99, 99],
        [0, 0],
        [98, 99],
        [0, 1],
        [97, 99],
      ],
      "x",
      [
        [97, 99],
        [98, 99],
        [99, 99],
      ],
    ],
  ];
  for (const [name, settings, moves, result, line] of endings) {
    it(`ends a game with ${name}`, async (t) => {
      const table = await invited(await startServer(t), settings);
      assert.equal((await play(table, moves)).turn, null);
      const outcome = { result, reason: line ? "line" : "full", line };
      assertHas(await ending(table), outcome);
      assertHas(await watch(table.x, table.game), {
        ...outcome,
        status: "over",
        moves,
        you: "x",
        turn: null,
      });
    });
  }

  it("lets either side resign, on its turn or not", async (t) => {
    const server = await startServer(t);
    for (const [loser, result] of [
      ["x", "o"],
      ["o", "x"],
    ]) {
      const table = await invited(server);
      await play(table, cells("00 11"));
      table[loser].send({ type: "resign", game: table.game });
      assertHas(await ending(table), { result, reason: "resign" });
    }
  });

  it("answers requests in the order asked, also when one waits for a game to load", async (t) => {
    const server = await startServer(t);
    const finished = await invited(server);
    await playOut(finished, X_WINS);
    await server.restart();
    const client = await server.connect();
    client.send({ type: "hello", token: finished.x.token });
    client.send({ type: "watch", game: finished.game });
    client.send({ type: "nonsense" });
    client.send({ type: "create" });
    client.send({ type: "watch", game: "k3v9x2ma7q" });
    client.send({ type: "seek" });
    const answers = (await client.drain()).map((answer) => answer.code ?? answer.status ?? answer.type);
    assert.deepEqual(answers, ["welcome", "over", "unknown_type", "waiting", "unknown_game", "seeking"]);
  });
});

topic("retries", () => {
  it("makes one mark when a bot loses its connection before the reply and sends again", async (t) => {
    const server = await startServer(t);
    const { game, x, o } = await invited(server);
    x.socket.pause();
    x.send(move(game, 1, 1, 1));
    await o.next("moved");
    x.drop();
    const back = await server.player({ token: x.token });
    assert.deepEqual(await back.ask(move(game, 1, 1, 1), "duplicate"), { type: "duplicate", game, ply: 1 });
    assert.ok(!typesIn(await o.drain()).includes("moved"));
    assert.deepEqual((await watch(o, game)).moves, [[1, 1]]);
  });

  it("knows a repeat of any ply after the game's end and a restart", async (t) => {
    const server = await startServer(t);
    const table = await invited(server);
    await playOut(table, X_WINS);
    await table.x.ask(move(table.game, 0, 2, 5), { type: "duplicate", ply: 5 });
    await server.restart();
    const o = await server.player({ token: table.o.token });
    await o.ask(move(table.game, 1, 0, 2), { type: "duplicate", ply: 2 });
    await o.refused(move(table.game, 2, 2, 2), "game_over");
  });

  it("calls every other wrong ply stale", async (t) => {
    const table = await invited(await startServer(t));
    const { game, x, o } = table;
    await play(table, cells("00 11"));
    await x.refused(move(game, 2, 2, 1), "stale_ply");
    await x.refused(move(game, 2, 2, 4), "stale_ply");
    await x.refused(move(game, 1, 1, 2), "stale_ply");
    await o.refused(move(game, 0, 0, 1), "stale_ply");
    await x.refused(move(game, 0, 0), "cell_taken");
  });
});
