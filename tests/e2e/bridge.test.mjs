// The Gomocup bridge, between the real server and engines that behave as real ones do.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { gomoku, harmless, invite, script, startBridge, topRow } from "../bots/bridges.mjs";
import { createTournament, meet, playAgainstEntrant, playOut } from "../bots/programs.mjs";
import { startRelay } from "../bots/relay.mjs";
import { root, startServer, tempFolder } from "./support/server.mjs";
import { eventually } from "./support/waiting.mjs";

describe("the Gomocup bridge", { concurrency: 3 }, () => {
  let server;
  before(async () => {
    server = await startServer(null);
  });
  after(() => server.close());

  for (const habits of [
    "",
    "lf chatters",
    "cr",
    "chatters",
    "lower-case suggests chatters",
    "comments",
    "drops-early-input",
    "starts-slowly",
    "needs-folder",
    "lingers",
  ]) {
    test(`an engine wins with the habits: ${habits || "none"}`, async (t) => {
      const { human, bot, state } = await invite(t, server, habits);
      assert.deepEqual((await playOut(human, state, harmless)).line, topRow);
      assert.equal((await bot.exits()).stderr, "");
      assert.deepEqual(bot.told("START|BEGIN|TURN|BOARD|END|ABOUT"), [
        "START 15",
        "BEGIN",
        "TURN 13,14",
        "TURN 10,14",
        "TURN 7,14",
        "TURN 4,14",
        "END",
      ]);
      await bot.leavesNobody();
    });
  }

  for (const [habit, cause, message, patience = 60] of [
    ["crashes", "crash", /the engine crashed \(Killed\) after TURN 13,14/],
    ["exits", "crash", /the engine exited with code 3 after TURN/],
    ["closes-output", "crash", /the engine closed its output after TURN/],
    ["refuses-size", undefined, /the engine refused START 15: "ERROR unsupported size"/],
    ["reports-error", undefined, /the engine refused TURN 13,14: "ERROR out of memory"/],
    ["plays-occupied", "illegal_move", /the engine played "0,0", which is occupied/],
    ["plays-off-board", "illegal_move", /the engine played "15,0", which is off the board/],
    ["says-swap", "illegal_move", /the engine said "SWAP" for a move/],
    ["never-starts", "hang", /the engine gave no answer to START 15 in 3000 ms.*raise --engine-timeout/, 3],
    ["hangs lingers", "hang", /the engine gave no answer to TURN 13,14 in 3100 ms/, 3],
    ["babbles", "hang", /the engine gave no answer to TURN/, 3],
    ["garbles", "hang", /no answer to TURN .*; its last line was "h8"/, 3],
  ]) {
    test(`resigns, and says why, for an engine that ${habit}`, async (t) => {
      const { human, bot, state } = await invite(
        t,
        server,
        habit,
        {},
        { "move-time": 0.1, "engine-timeout": patience },
      );
      const { result, reason, detail } = await playOut(human, state, harmless);
      assert.deepEqual([result, reason, detail], ["o", "resign", cause]);
      assert.match((await bot.exits()).stderr, message);
      await bot.leavesNobody();
    });
  }

  test("shows the ERROR of an engine that plays on", async (t) => {
    const { human, bot, state } = await invite(t, server, "greets lacks-rule");
    assert.deepEqual((await playOut(human, state, harmless)).line, topRow);
    assert.equal(
      (await bot.exits()).stderr,
      'inarow: the engine says "ERROR no book"\ninarow: the engine says "ERROR unknown rule"\n',
    );
  });

  test("resigns on an older server, which ignores the cause", async (t) => {
    const request = (message, _, upstream) => {
      if (!message.cause) return false;
      upstream.send(JSON.stringify({ ...message, cause: undefined, unheard_of: true }));
      return true;
    };
    const relay = await startRelay(t, server, { request });
    const { human, bot, state } = await invite(t, server, "crashes", {}, { url: relay.url });
    const { reason, detail } = await playOut(human, state, harmless);
    assert.deepEqual([reason, detail], ["resign", undefined]);
    await bot.exits();
  });

  for (const [habit, starts, restarts] of [
    ["knows-restart", 1, 2],
    ["ignores-restart", 3, 1],
    ["refuses-restart", 3, 1],
    ["crashes", 3, 0],
  ]) {
    test(`an engine that ${habit} is started ${starts} times for three games`, async (t) => {
      let { human, bot, state } = await invite(t, server, habit, {}, { games: 3 });
      for (let played = 1; played <= 3; played++) {
        const { game, line } = await playOut(human, state, harmless);
        assert.deepEqual(line, habit === "crashes" ? undefined : topRow);
        if (played < 3)
          state = await human.ask({ type: "offer", game, what: "rematch" }, { rematch_of: game });
      }
      await bot.exits();
      assert.deepEqual([bot.told("START").length, bot.told("RESTART").length], [starts, restarts]);
      await bot.leavesNobody();
    });
  }

  test("gives an opening as a BOARD in move order, with either colour", async (t) => {
    const host = await server.player();
    const openings = [JSON.parse("[[9,1],[3,7],[8,2]]")];
    const tournament = await createTournament(host, { ...gomoku, rule: "exact", openings });
    const bot = startBridge(t, server, "", { tournament });
    await playAgainstEntrant(host, tournament);
    for (const _ of "xo")
      assert.deepEqual((await playOut(host, await host.next("state"), harmless)).line, topRow);
    await bot.exits();
    assert.ok(bot.log().includes("BOARD\n1,9,2\n7,3,1\n2,8,2\nDONE\n"), bot.log());
    assert.ok(bot.log().includes("BOARD\n1,9,1\n7,3,2\n2,8,1\n13,14,2\nDONE\n"), bot.log());
    assert.deepEqual(bot.told("INFO rule"), ["INFO rule 1", "INFO rule 1"]);
  });

  test("a new run takes up a game where the last was killed", async (t) => {
    const flags = { "token-file": join(tempFolder(), "token") };
    const { human, bot, game } = await invite(t, server, "lingers", {}, flags);
    await human.next("moved");
    bot.child.kill("SIGKILL");
    await bot.leavesNobody();
    await human.ask({ type: "move", game, row: 14, col: 13 }, "moved");
    const state = await human.ask({ type: "watch", game }, "state");
    const second = startBridge(t, server, "", { ...flags, join: game });
    assert.deepEqual((await playOut(human, state, harmless)).line, topRow);
    await second.exits();
    assert.ok(second.log().includes("BOARD\n0,0,1\n13,14,2\nDONE\n"), second.log());
  });

  test("a move lost with the connection is sent again, not thought again", async (t) => {
    let moves = 0;
    const request = ({ type }, socket) => type === "move" && ++moves === 2 && (socket.terminate() ?? true);
    const relay = await startRelay(t, server, { request });
    const { human, bot, state } = await invite(t, server, "", {}, { url: relay.url });
    assert.deepEqual((await playOut(human, state, harmless)).line, topRow);
    await bot.exits();
    assert.deepEqual([moves, bot.told("START|RESTART|BOARD").length], [6, 1]);
  });

  const told = (bot, key) => bot.told(`INFO ${key}`).map((line) => Number(line.split(" ")[2]));

  test("passes a Fischer clock on, less a margin", async (t) => {
    const { human, bot, state } = await invite(t, server, "", {
      time: { initial_ms: 100_000, increment_ms: 0 },
    });
    await playOut(human, state, harmless);
    await bot.exits();
    assert.deepEqual(told(bot, "timeout_match"), [100_000]);
    const [first, ...later] = told(bot, "time_left");
    assert.deepEqual([first, later.length], [99_000, 4]);
    assert.ok(later.every((ms) => ms > 0 && ms < first));
    assert.deepEqual(
      told(bot, "timeout_turn").slice(1),
      later.map((ms) => Math.floor(ms / 10)),
    );
  });

  test("leaves a margin under a limit for each move", async (t) => {
    const { human, bot, state } = await invite(t, server, "hangs", { time: { move_ms: 2000 } });
    assert.equal((await playOut(human, state, harmless)).result, "o");
    assert.match((await bot.exits()).stdout, /lost \((resign|time)\)/);
    assert.deepEqual(told(bot, "timeout_match"), [0]);
    const [first, second] = told(bot, "timeout_turn");
    assert.ok(first === 1800 && second <= first, bot.log());
  });

  for (const [settings, flags] of [
    [{}, { "move-time": 0 }],
    [{ time: { move_ms: 60_000 } }, { "move-time": 0 }],
    [{ time: { move_ms: 100 } }, {}],
  ]) {
    test(`never sends timeout_turn 0: ${JSON.stringify({ ...settings, ...flags })}`, async (t) => {
      const { human, bot } = await invite(t, server, "", settings, flags);
      await human.next("moved");
      assert.deepEqual(told(bot, "timeout_turn"), [1]);
    });
  }

  test("lets an engine think undisturbed, and overrun a little", async (t) => {
    const { human, bot, state } = await invite(t, server, "overruns", {}, { "move-time": 0.05 });
    assert.deepEqual((await playOut(human, state, harmless)).line, topRow);
    await bot.exits();
    assert.deepEqual([bot.told("INTERRUPTED"), told(bot, "timeout_turn")], [[], [50, 50, 50, 50, 50]]);
  });

  test("answers pings while the engine thinks, and stops it when the game ends", async (t) => {
    let socket;
    const request = (_, from) => {
      socket = from;
    };
    const relay = await startRelay(t, server, { request });
    const { human, bot, game } = await invite(
      t,
      server,
      "overruns",
      {},
      { url: relay.url, "move-time": 3600 },
    );
    await eventually("the engine to think", () => bot.told("BEGIN").length);
    let answered = false;
    socket.once("pong", () => {
      answered = true;
    });
    socket.ping();
    await eventually("a pong", () => answered);
    human.send({ type: "resign", game });
    assert.match((await bot.exits()).stdout, /won \(resign\)/);
    await bot.leavesNobody();
  });

  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    test(`${signal} in mid-thought leaves no process behind`, async (t) => {
      const { bot } = await invite(t, server, "overruns lingers", {}, { "move-time": 3600 });
      await eventually("the engine to think", () => bot.told("BEGIN").length);
      bot.child.kill(signal);
      assert.match((await bot.exits()).stdout, /Total: 0 won/);
      assert.deepEqual(bot.told("INTERRUPTED"), ["INTERRUPTED BY END"]);
      await bot.leavesNobody();
    });
  }

  test("seeks 15×15 by default, and gives up after three failures running", async (t) => {
    const bot = startBridge(t, server, "refuses-size", {});
    const human = await server.player();
    for (const _ of [1, 2, 3])
      assert.equal((await playOut(human, await meet(human, gomoku))).reason, "resign");
    assert.match((await bot.exits(1)).stderr, /giving up: the engine failed 3 games running/);
  });

  test("plays nothing but five in a row", async (t) => {
    const { human, bot } = await invite(t, server, "", { k: 4 });
    assert.equal((await human.next("over")).reason, "resign");
    assert.match((await bot.exits()).stderr, /five in a row, not 4/);
    const tournament = await createTournament(human);
    assert.match((await startBridge(t, server, "", { tournament }).exits(1)).stderr, /cannot enter .* not 3/);
  });

  test("runs a path with spaces in its own folder, and shell syntax in this one", async (t) => {
    const folder = tempFolder();
    const wrapper = join(folder, "my engine");
    writeFileSync(join(folder, "data"), "");
    writeFileSync(wrapper, `#!/bin/sh\ntest -f data && '${process.execPath}' '${root}${script}'\n`, {
      mode: 0o755,
    });
    for (const engine of [wrapper, `cd tests && '${process.execPath}' ../${script} 2>/dev/null`]) {
      const { human, state } = await invite(t, server, "", {}, { engine });
      assert.deepEqual((await playOut(human, state, harmless)).line, topRow);
    }
    const absent = await startBridge(t, server, "", { engine: "./absent" }).exits(1);
    assert.equal(absent.stderr, "inarow: cannot start ./absent: No such file or directory\n");
  });
});
