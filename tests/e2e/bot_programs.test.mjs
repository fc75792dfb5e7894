// What the two example bots and `inarow bot` all promise.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import {
  commands,
  createTournament,
  entrants,
  meet,
  opponentIn,
  playAgainstEntrant,
  playOut,
  startBot,
} from "../bots/programs.mjs";
import { startRelay } from "../bots/relay.mjs";
import { lock } from "./support/database.mjs";
import { startServer, tempFolder } from "./support/server.mjs";
import { eventually } from "./support/waiting.mjs";

const programs = { ...commands };
// Without the flag, Node.js 20 loads ws; with it, it has the WebSocket that later versions have built in.
if (!globalThis.WebSocket && process.allowedNodeEnvironmentFlags.has("--experimental-websocket")) {
  programs["javascript, built-in WebSocket"] = [
    process.execPath,
    "--experimental-websocket",
    commands.javascript[1],
  ];
}

/** Where the released bots keep a token. */
const releasedTokenFile = (url, name) =>
  `${createHash("sha256").update(`${url} ${name}`).digest("hex").slice(0, 12)}.token`;

for (const [title, command] of Object.entries(programs)) {
  describe(title, { concurrency: 3 }, () => {
    test("seeks the given board, and prints each result", async (t) => {
      const server = await startServer(t);
      const bot = startBot(t, command, { url: server.wsUrl, name: "Zoë", size: 4, k: 3, games: 2 });
      const human = await server.player();
      const first = await meet(human, { size: 4, k: 3 });
      assert.deepEqual([opponentIn(first).name, opponentIn(first).bot], ["Zoë", true]);
      const { result, reason } = await playOut(human, first);
      const second = await meet(human, { size: 4, k: 3 });
      human.send({ type: "resign", game: second.game });
      const { stdout } = await bot.exits();
      const outcome = result === "draw" ? "draw" : result === first.you ? "lost" : "won";
      assert.ok(stdout.includes(`Game ${first.game}: ${outcome} (${reason})`), stdout);
      assert.ok(stdout.includes(`Game ${second.game}: won (resign)`), stdout);
    });

    test("is the same player next time, resumes its game, and survives a bad token", async (t) => {
      const server = await startServer(t);
      const cwd = tempFolder();
      const start = () => startBot(t, command, { url: server.wsUrl, name: "../Ada", games: 1 }, { cwd });
      const human = await server.player();
      const killed = start();
      const state = await meet(human);
      killed.child.kill("SIGKILL");
      await killed.exited;
      const resumed = start();
      assert.match((await playOut(human, state)).reason, /line|full/);
      await resumed.exits();

      const file = join(
        cwd,
        readdirSync(cwd).find((name) => name.endsWith(".token")),
      );
      const token = readFileSync(file, "utf8").trim();
      assert.equal(statSync(file).mode & 0o777, 0o600);
      assert.ok(!(resumed.stdout + resumed.stderr).includes(token));
      writeFileSync(file, token.replace(/^./, token[0] === "a" ? "b" : "a"));
      start();
      const stranger = opponentIn(await meet(human));
      assert.notEqual(stranger.id, opponentIn(state).id);
      assert.equal((await server.player({ token: readFileSync(file, "utf8").trim() })).id, stranger.id);
    });

    test("plays with the token that a released bot kept", async (t) => {
      // The name of a file that one wrote.
      assert.equal(releasedTokenFile("ws://127.0.0.1:18473/ws", "Zoë L"), "2119ef4ff90a.token");
      const server = await startServer(t);
      const { id, token } = await server.player({ name: "Zoë L", bot: true });
      const cwd = tempFolder();
      writeFileSync(join(cwd, releasedTokenFile(server.wsUrl, "Zoë L")), token);
      startBot(t, command, { url: `${server.url}/`, name: "Zoë L" }, { cwd });
      assert.equal(opponentIn(await meet(await server.player())).id, id);
    });

    test("two nameless copies in one folder play each other", async (t) => {
      const server = await startServer(t);
      const cwd = tempFolder();
      const first = startBot(t, command, { url: server.wsUrl, games: 3 }, { cwd });
      await first.prints(/Playing as/);
      await startBot(t, command, { url: server.wsUrl, games: 3 }, { cwd }).exits();
      assert.equal((await first.exits()).stdout.match(/^Game /gm).length, 3);
    });

    test("goes on when a move, and then the answer to one, is lost with the connection", async (t) => {
      const server = await startServer(t);
      let moves = 0;
      const request = (message, bot, upstream) => {
        if (message.type !== "move" || ++moves > 2) return false;
        if (moves === 2) upstream.send(JSON.stringify(message));
        bot.terminate();
        return true;
      };
      const relay = await startRelay(t, server, { request });
      const bot = startBot(t, command, { url: relay.url, size: 4, games: 1 });
      const human = await server.player();
      assert.match((await playOut(human, await meet(human, { size: 4 }))).reason, /line|full/);
      await bot.exits();
      const [lost, again] = relay.requests.filter(({ type }) => type === "move");
      assert.ok(lost.ply >= 1 && again.ply === lost.ply);
    });

    test("waits out rate_limited and unavailable", async (t) => {
      const server = await startServer(t);
      const refusals = { hello: "unavailable", seek: "rate_limited", move: "unavailable" };
      const request = ({ type, game }, bot) => {
        const code = refusals[type];
        if (code)
          bot.send(
            JSON.stringify({ type: "error", code, message: "Wait.", request: type, game, retry_ms: 20 }),
          );
        return code && delete refusals[type];
      };
      const relay = await startRelay(t, server, { request });
      const bot = startBot(t, command, { url: relay.url, games: 1 });
      const human = await server.player();
      assert.match((await playOut(human, await meet(human))).reason, /line|full/);
      assert.equal((await bot.exits()).stderr.match(/Wait\./g).length, 3);
      assert.equal(relay.requests.filter(({ type }) => type === "hello").length, 2);
    });

    test("says hello again until a server that cannot store anything recovers", async (t) => {
      const server = await startServer(t);
      const human = await server.player();
      const unlock = await lock(t, server.db);
      human.send({ type: "create", size: 5 });
      await eventually("the outage", async () => (await server.http("/healthz")).status === 503);
      const bot = startBot(t, command, { url: server.wsUrl, games: 1 });
      await bot.prints(/unavailable.*unavailable/s);
      await unlock();
      await bot.prints(/Playing as/);
      assert.match((await playOut(human, await meet(human))).reason, /line|full/);
      await bot.exits();
    });

    test("says that its time ran out, and shows the refusal of its late move", async (t) => {
      const server = await startServer(t);
      let sendLateMove;
      const request = (message, _, upstream) => {
        if (message.type !== "move" || message.ply < 3) return false;
        sendLateMove = () => upstream.send(JSON.stringify(message));
        return true;
      };
      const relay = await startRelay(t, server, { request });
      const host = await server.player();
      const tournament = await createTournament(host, { time: { move_ms: 2000 } });
      const bot = startBot(t, command, { url: relay.url, tournament });
      await playAgainstEntrant(host, tournament);
      const { game, reason } = await playOut(host, await host.next("state"));
      assert.equal(reason, "time");
      await bot.prints(new RegExp(`lost \\(time\\).*our time ran out in game ${game}`, "s"));
      await eventually("the bot's move", () => sendLateMove);
      sendLateMove();
      await bot.prints(/^(?=.*game_over)(?=.*time ran out)/m);
    });

    test("prints the detail of a result", async (t) => {
      const server = await startServer(t);
      const bot = startBot(t, command, { url: server.wsUrl, games: 1 });
      const human = await server.player();
      const { game } = await meet(human);
      human.send({ type: "resign", game, cause: "hang" });
      assert.match((await bot.exits()).stdout, /won \(resign\).* \[hang\]$/m);
    });

    test("learns of a game that ended while it was away", async (t) => {
      const server = await startServer(t);
      const relay = await startRelay(t, server);
      const bot = startBot(t, command, { url: relay.url, games: 1 });
      const human = await server.player();
      const { game, you } = await meet(human);
      if (you === "x") human.send({ type: "move", game, row: 0, col: 0 });
      await human.next({ type: "moved", turn: you });
      relay.open = false;
      relay.cut();
      await human.ask({ type: "resign", game }, "over");
      relay.open = true;
      assert.match((await bot.exits()).stdout, /won \(resign\)/);
    });

    test("two copies under two names play a tournament, one by its link", async (t) => {
      const server = await startServer(t);
      const host = await server.player();
      const tournament = await createTournament(host, {
        size: 5,
        k: 4,
        openings: [JSON.parse("[[2,2],[0,1],[4,4]]")],
      });
      const cwd = tempFolder();
      const ada = startBot(t, command, { url: server.wsUrl, name: "Ada", tournament }, { cwd });
      await entrants(host, 1);
      const bob = startBot(
        t,
        command,
        { name: "Bob", tournament: `${server.url}/#/t/${tournament}` },
        { cwd },
      );
      await entrants(host, 2);
      host.send({ type: "tournament_start", tournament });
      for (const bot of [ada, bob]) {
        const { stdout, stderr } = await bot.exits();
        assert.match(
          stdout,
          /^Playing as .*\nEntered Cup as .*\n(Game .*\((line|full)\).*\n){2}The tournament is over: rank [12]/m,
        );
        assert.equal(stderr, "");
      }
    });

    test("exits if the tournament finished while it was away, and says why if it is too late", async (t) => {
      const server = await startServer(t);
      const relay = await startRelay(t, server);
      const host = await server.player();
      const tournament = await createTournament(host);
      const bot = startBot(t, command, { url: relay.url, tournament });
      host.send({ type: "tournament_enter", tournament });
      await entrants(host, 2);
      await host.ask({ type: "tournament_start", tournament }, { status: "running" });
      const late = startBot(t, command, { url: server.wsUrl, tournament });
      assert.match((await late.exits(1)).stderr, /wrong_status/);
      relay.open = false;
      relay.cut();
      await host.ask({ type: "tournament_cancel", tournament }, { status: "finished" });
      relay.open = true;
      assert.match((await bot.exits()).stdout, /The tournament is over/);
    });

    test("exits with the server's words at an unknown tournament or a bad name", async (t) => {
      const { wsUrl: url } = await startServer(t);
      assert.match(
        (await startBot(t, command, { url, tournament: "nope" }).exits(1)).stderr,
        /unknown_tournament/,
      );
      assert.match((await startBot(t, command, { url, name: "x".repeat(40) }).exits(1)).stderr, /bad_field/);
    });
  });
}
