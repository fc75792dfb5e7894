// The two example bots and `inarow bot` on rectangles, with gravity, under renju and in swap2.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import {
  commands,
  createTournament,
  entrants,
  meet,
  playAgainstEntrant,
  playOut,
  startBot,
} from "../bots/programs.mjs";
import { startRelay } from "../bots/relay.mjs";
import { assertHas, cells } from "./support/games.mjs";
import { binary, startServer, tempFolder } from "./support/server.mjs";

const swap2 = { size: 6, k: 4, opening_rule: "swap2" };
const swap2Flags = { size: 6, k: 4, "opening-rule": "swap2", games: 1 };
const played = /^(line|full)$/;

// Flags, and the settings that they stand for.
const games = [
  [{ game: "tic-tac-toe" }, { size: 3 }],
  [{ game: "connect4" }, { rows: 6, cols: 7, k: 4, gravity: true }],
  [
    { game: "gomoku", rows: 6 },
    { rows: 6, cols: 15, k: 5 },
  ],
  [{ game: "swap2" }, { size: 15, k: 5, rule: "exact", opening_rule: "swap2" }],
  [
    { game: "renju", size: 7 },
    { size: 7, k: 5, rule: "renju" },
  ],
  [
    { game: "connect4", "no-gravity": true, k: 3 },
    { rows: 6, cols: 7, k: 3 },
  ],
  [
    { rows: 7, cols: 3, gravity: true, rule: "exact" },
    { rows: 7, cols: 3, gravity: true, rule: "exact" },
  ],
];

for (const [title, command] of Object.entries(commands)) {
  describe(`${title}, in variants`, { concurrency: 3 }, () => {
    for (const [flags, settings] of games) {
      test(`seeks and finishes ${JSON.stringify(flags)}`, async (t) => {
        const server = await startServer(t);
        const bot = startBot(t, command, { url: server.wsUrl, games: 1, ...flags });
        const human = await server.player();
        assert.match((await playOut(human, await meet(human, settings))).reason, played);
        assert.equal((await bot.exits()).stderr, "");
      });
    }

    test("never fouls under renju, even with one other cell left", async (t) => {
      const server = await startServer(t);
      const host = await server.player();
      // x's only free cells are the middle of the top row, which would be an overline, and the far corner.
      const rows = ["xxx.xx", "ooxoox", "xxoxxo", "oooxoo", "xxoxox", "ooxoo."];
      const marks = (mark) =>
        rows.flatMap((text, row) => [...text].flatMap((c, col) => (c === mark ? [[row, col]] : [])));
      const opening = marks("x").flatMap((cell, index) => [cell, marks("o")[index]]);
      const settings = { size: 6, k: 5, rule: "renju", games_per_pair: 8, openings: [opening] };
      const tournament = await createTournament(host, settings);
      const bots = ["Ada", "Bob"].map((name) =>
        startBot(t, command, { url: server.wsUrl, name, tournament }),
      );
      await entrants(host, 2);
      host.send({ type: "tournament_start", tournament });
      for (const bot of bots) assert.equal((await bot.exits()).stderr, "");
      const { games: stored } = await server.json(`/api/tournaments/${tournament}/games`);
      assert.equal(stored.length, 8);
      for (const { game } of stored) {
        assert.deepEqual((await server.json(`/api/games/${game}`)).moves[opening.length], [5, 5]);
      }
    });

    for (const choice of ["x", "o", "more"]) {
      test(`opens swap2, and plays on after the choice ${choice}`, async (t) => {
        const server = await startServer(t);
        const host = await server.player();
        const tournament = await createTournament(host, {
          ...swap2,
          openings: [cells("00")],
          time: { initial_ms: 600_000, increment_ms: 0 },
        });
        const bot = startBot(t, command, { url: server.wsUrl, tournament });
        await playAgainstEntrant(host, tournament);
        const lines = [];
        for (const _ of [1, 2]) {
          const state = await host.next("state");
          const hostChoice = state.opener === host.id ? "o" : choice;
          const { result, reason, you } = await playOut(host, state, undefined, hostChoice);
          const outcome = result === "draw" ? "draw" : result === you ? "lost" : "won";
          assert.match(reason, played);
          lines.push(`Game ${state.game}: ${outcome} (${reason})`);
        }
        const { stdout, stderr } = await bot.exits();
        for (const line of lines) assert.ok(stdout.includes(line), stdout);
        assert.equal(stderr, "");
      });
    }

    /** A tournament's game in which the bot must choose at once, and the human who opened it. */
    async function botToChoose(t, server, url, options) {
      const host = await server.player();
      const tournament = await createTournament(host, { ...swap2, openings: [cells("00 33 05")] });
      const start = () => startBot(t, command, { url, tournament }, options);
      const bot = start();
      await playAgainstEntrant(host, tournament);
      let state = await host.next("state");
      if (state.opener !== host.id) {
        host.send({ type: "resign", game: state.game });
        state = await host.next({ type: "state", opener: host.id });
      }
      return { host, bot, state, start };
    }

    test("goes on when its choice is lost, and then arrives twice", async (t) => {
      const server = await startServer(t);
      let choices = 0;
      const request = (message, bot, upstream) => {
        if (message.type !== "choose") return false;
        if (++choices === 1) bot.terminate();
        else for (const _ of [1, 2]) upstream.send(JSON.stringify(message));
        return true;
      };
      const relay = await startRelay(t, server, { request });
      const { host, state } = await botToChoose(t, server, relay.url);
      assert.match((await playOut(host, state)).reason, played);
      assert.equal(choices, 2);
    });

    test("a new run lays the two marks that the last one chose to lay", async (t) => {
      const server = await startServer(t);
      let killed = false;
      const request = (message, _, upstream) => {
        if (message.type === "choose") upstream.send(JSON.stringify({ ...message, choice: "more" }));
        return message.type === "choose" || (message.type === "move" && !killed);
      };
      const relay = await startRelay(t, server, { request });
      const { host, bot, start } = await botToChoose(t, server, relay.url, { cwd: tempFolder() });
      const state = await host.next({ type: "state", phase: "place" });
      bot.child.kill("SIGKILL");
      await bot.exited;
      killed = true;
      start();
      assertHas(await playOut(host, state, undefined, "o"), { you: "o", detail: undefined });
    });

    test("finishes swap2 across a crash of the server in the opening", async (t) => {
      const server = await startServer(t);
      const bot = startBot(t, command, { url: server.wsUrl, ...swap2Flags });
      const before = await server.player();
      const { game, you } = await meet(before, swap2);
      if (you === "x") before.send({ type: "move", game, row: 0, col: 0 });
      await before.next("moved");
      await server.restart();
      const human = await server.player({ token: before.token });
      assert.match((await playOut(human, await human.next("state"))).reason, played);
      await bot.exits();
    });
  });
}

describe("built-in levels and examples together", { concurrency: 3 }, () => {
  const level = (name) => [binary, "bot", "--level", name, "--move-time", "0.02"];

  for (const game of ["connect4", "swap2", "renju"]) {
    for (const pair of [
      ["medium", "club"],
      ["expert", "hard"],
    ]) {
      test(`${pair.join(" and ")} finish ${game}`, async (t) => {
        const { wsUrl: url } = await startServer(t);
        const board = game === "connect4" ? {} : { size: 9 };
        const bots = pair.map((name) => startBot(t, level(name), { url, game, ...board, games: 1 }));
        for (const bot of bots) {
          const { stdout, stderr } = await bot.exits();
          assert.match(stdout, /^Game \w+: \w+ \((line|full)\)/m);
          assert.equal(stderr, "");
        }
      });
    }
  }

  test("a swap2 tournament, whose standings agree with what each bot printed", async (t) => {
    const server = await startServer(t);
    const host = await server.player();
    const tournament = await createTournament(host, swap2);
    const bots = [commands.python, commands.javascript, level("easy"), level("hard")].map((command, index) =>
      startBot(t, command, { url: server.wsUrl, tournament, name: `Bot ${index}` }),
    );
    await entrants(host, 4);
    host.send({ type: "tournament_start", tournament });
    const { standings } = await host.next({ type: "tournament", status: "finished" });
    for (const bot of bots) {
      const { stdout, stderr } = await bot.exits();
      const { wins, losses } = standings.find(({ player }) =>
        stdout.includes(`Playing as ${player.name} on`),
      );
      const count = (pattern) => stdout.match(pattern)?.length ?? 0;
      assert.deepEqual(
        [count(/\((line|full)\)/g), count(/: won/g), count(/: lost/g), stderr],
        [6, wins, losses, ""],
      );
    }
  });
});
