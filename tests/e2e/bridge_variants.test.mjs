// The Gomocup bridge under renju, on rectangles and in swap2.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { gomoku, harmless, invite, startBridge, topRow } from "../bots/bridges.mjs";
import { createTournament, meet, playAgainstEntrant, playOut } from "../bots/programs.mjs";
import { startRelay } from "../bots/relay.mjs";
import { startServer, tempFolder } from "./support/server.mjs";
import { eventually } from "./support/waiting.mjs";

const swap2 = { opening_rule: "swap2" };
const humanOpens = { ...swap2, side: "x" };
const quick = { "move-time": 0.05, "engine-timeout": 4 };
const harmlessThree = "13,14\n10,14\n7,14\n";

describe("the Gomocup bridge's variants", { concurrency: 3 }, () => {
  let server;
  before(async () => {
    server = await startServer(null);
  });
  after(() => server.close());

  test("seeks renju, passes it on as rule 4, and resigns for a foul", async (t) => {
    const bot = startBridge(t, server, "fouls", { rule: "renju", games: 1 });
    const seeker = await server.player();
    const { game } = await meet(seeker, { ...gomoku, rule: "renju" });
    await eventually("the engine to be told the rule", () => bot.told("INFO rule 4").length);
    seeker.send({ type: "resign", game });

    const fouler = await invite(t, server, "fouls", { rule: "renju" });
    const { result, detail, moves } = await playOut(fouler.human, fouler.state, harmless);
    assert.deepEqual([result, detail, moves.length], ["o", "illegal_move", 8]);
    assert.match((await fouler.bot.exits()).stderr, /played "7,7", which is forbidden as a double three/);
  });

  const rectangle = { size: undefined, rows: 9, cols: 12 };

  test("starts a rectangle with its width first", async (t) => {
    const { human, bot, state } = await invite(t, server, "rectangles", rectangle);
    assert.deepEqual((await playOut(human, state, harmless)).line, topRow);
    await bot.exits();
    assert.deepEqual(bot.told("START|RECTSTART|TURN").slice(0, 2), ["RECTSTART 12,9", "TURN 10,8"]);
  });

  for (const [habit, message] of [
    ["", /no answer to RECTSTART 12,9 .*only on square boards.*--engine-timeout/],
    ["says-unknown", /the engine refused RECTSTART 12,9: "UNKNOWN RECTSTART"/],
  ]) {
    test(`resigns a rectangle for an engine that ${habit || "is silent"}`, async (t) => {
      const { human, bot } = await invite(t, server, habit, rectangle, quick);
      assert.equal((await human.next("over")).reason, "resign");
      assert.match((await bot.exits()).stderr, message);
    });
  }

  test("refuses gravity: to seek, in a game and in a tournament", async (t) => {
    const reason = /Gomocup engines do not play with gravity/;
    assert.match((await startBridge(t, server, "", { gravity: true }).exits(2)).stderr, reason);
    const { human, bot } = await invite(t, server, "", { gravity: true });
    assert.equal((await human.next("over")).reason, "resign");
    assert.match((await bot.exits()).stderr, reason);
    const tournament = await createTournament(human, { ...gomoku, gravity: true });
    assert.match((await startBridge(t, server, "", { tournament }).exits(1)).stderr, reason);
  });

  const opened = "0,0\n1,0\n2,0\n";
  // The engine's habit, who opens, the human's choice and final side, and the lists that the engine is sent.
  for (const [habit, settings, choice, side, lists] of [
    ["stays", swap2, "x", "x", ["SWAP2BOARD\n", "BOARD\n0,0,2\n1,0,1\n2,0,2\n"]],
    ["stays", swap2, "o", "o", ["SWAP2BOARD\n", "BOARD\n0,0,1\n1,0,2\n2,0,1\n13,14,2\n"]],
    ["swaps", swap2, "more", "o", ["SWAP2BOARD\n", `SWAP2BOARD\n${opened}13,14\n10,14\n`, "BOARD\n0,0,1\n"]],
    ["stays", swap2, "more", "x", ["SWAP2BOARD\n", `SWAP2BOARD\n${opened}13,14\n10,14\n`, "BOARD\n0,0,2\n"]],
    ["swaps lower-case", humanOpens, "x", "o", [`SWAP2BOARD\n${harmlessThree}`, "BOARD\n13,14,1\n"]],
    [
      "stays",
      humanOpens,
      "x",
      "x",
      [`SWAP2BOARD\n${harmlessThree}`, "BOARD\n13,14,2\n10,14,1\n7,14,2\n0,0,1\n"],
    ],
    [
      "lays-more",
      humanOpens,
      "x",
      "x",
      [`SWAP2BOARD\n${harmlessThree}`, "BOARD\n13,14,2\n10,14,1\n7,14,2\n0,0,1\n1,0,2\n"],
    ],
    [
      "lays-more",
      humanOpens,
      "o",
      "o",
      [`SWAP2BOARD\n${harmlessThree}`, "BOARD\n13,14,1\n10,14,2\n7,14,1\n0,0,2\n1,0,1\n"],
    ],
  ]) {
    const role = settings === swap2 ? "opens" : "chooses";
    test(`swap2: an engine that ${role} and ${habit}, against the choice ${choice}`, async (t) => {
      const { human, bot, state } = await invite(t, server, `swap2 ${habit}`, settings);
      const { result, reason, you } = await playOut(human, state, harmless, choice);
      assert.deepEqual([you, reason, result === you], [side, "line", false]);
      const { stdout, stderr } = await bot.exits();
      assert.match(stdout, new RegExp(`won \\(line\\) as ${result} `));
      assert.equal(stderr, "");
      const sent = bot.log().match(/^(SWAP2)?BOARD\n([\d,]+\n)*/gm);
      assert.deepEqual(
        sent.map((list, index) => list.slice(0, lists[index]?.length)),
        lists,
      );
      assert.deepEqual(bot.told("START|RESTART"), ["START 15"]);
    });
  }

  test("swap2: asks again with owners if the engine saw no marks without them", async (t) => {
    const { human, bot, state } = await invite(t, server, "swap2 needs-owners swaps", humanOpens);
    assert.equal((await playOut(human, state, harmless)).you, "o");
    assert.equal((await bot.exits()).stderr, "");
    assert.ok(bot.log().includes("SWAP2BOARD\n13,14,2\n10,14,1\n7,14,2\nDONE\n"), bot.log());
  });

  for (const [habit, message] of [
    ["", /gave no answer to SWAP2BOARD/],
    ["says-unknown", /refused SWAP2BOARD: "UNKNOWN SWAP2BOARD"/],
    ["says-error", /refused SWAP2BOARD: "ERROR no command SWAP2BOARD"/],
    ["swap2 miscounts", /answered SWAP2BOARD of 0 marks with "0,0 1,0 2,0 3,0"/],
  ]) {
    test(`swap2: the built-in search opens and chooses for an engine that ${habit || "is silent"}`, async (t) => {
      const { human, bot, game, state } = await invite(t, server, habit, swap2, { ...quick, games: 2 });
      assert.equal((await playOut(human, state, harmless)).reason, "line");
      const rematch = await human.ask({ type: "offer", game, what: "rematch" }, { rematch_of: game, ply: 0 });
      assert.equal(rematch.opener, human.id);
      assert.equal((await playOut(human, rematch, harmless)).reason, "line");
      const { stderr } = await bot.exits();
      assert.match(stderr, message);
      assert.equal(stderr.match(/the built-in search/g).length, 1);
      assert.equal(bot.told("SWAP2BOARD").length, 1);
    });
  }

  test("swap2: gives up on a silent engine before the first move's time-out", async (t) => {
    const strict = await startServer(t, ["--first-move-timeout", 10]);
    const bot = startBridge(t, strict, "", { game: "swap2", games: 1, ...quick, "engine-timeout": 600 });
    const human = await strict.player();
    const state = await meet(human, { ...gomoku, ...swap2, rule: "exact" });
    assert.equal((await playOut(human, state, harmless)).reason, "line");
    assert.match((await bot.exits()).stderr, /gave no answer to SWAP2BOARD/);
  });

  for (const [habit, cause, message] of [
    ["lays-twice-on-a-cell", "illegal_move", /played "1,1", which is occupied/],
    ["tires", undefined, /resigning .* refused SWAP2BOARD: "ERROR tired"/],
  ]) {
    test(`swap2: resigns for an engine that knows it, but ${habit}`, async (t) => {
      const { human, bot, state } = await invite(t, server, `swap2 ${habit}`, swap2);
      const { reason, detail } = await playOut(human, state, harmless, "more");
      assert.deepEqual([reason, detail], ["resign", cause]);
      assert.match((await bot.exits()).stderr, message);
    });
  }

  test("swap2: a new run finishes the marks that the last had begun", async (t) => {
    const relay = await startRelay(t, server, { request: ({ type, ply }) => type === "move" && ply > 1 });
    const flags = { "token-file": join(tempFolder(), "token"), ...quick };
    const { human, bot, game } = await invite(t, server, "swap2", swap2, { ...flags, url: relay.url });
    await human.next("moved");
    bot.child.kill("SIGKILL");
    const state = await human.ask({ type: "watch", game }, "state");
    const second = startBridge(t, server, "swap2", { ...flags, join: game });
    assert.equal((await playOut(human, state, harmless)).reason, "line");
    assert.match((await second.exits()).stderr, /built-in search lays mark 2 .*\n.* lays mark 3 .*\n$/);
  });

  test("swap2: a tournament's three marks go to the engine only when it is the chooser", async (t) => {
    const host = await server.player();
    const openings = [JSON.parse("[[9,1],[3,7],[8,2]]")];
    const tournament = await createTournament(host, { ...gomoku, ...swap2, openings });
    const bot = startBridge(t, server, "swap2", { tournament });
    await playAgainstEntrant(host, tournament);
    for (const _ of [1, 2]) {
      assert.deepEqual((await playOut(host, await host.next("state"), harmless)).line, topRow);
    }
    assert.equal((await bot.exits()).stderr, "");
    assert.deepEqual(bot.log().match(/SWAP2BOARD[\d,\n]*/g), ["SWAP2BOARD\n1,9\n7,3\n2,8\n"]);
  });
});
