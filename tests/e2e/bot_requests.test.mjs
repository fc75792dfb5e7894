// What the two example bots and `inarow bot` can ask a server for: timed and rated games, and a game's free seat.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { commands, meet, playOut, startBot } from "../bots/programs.mjs";
import { assertHas } from "./support/games.mjs";
import { startServer } from "./support/server.mjs";

for (const [title, command] of Object.entries(commands)) {
  describe(title, { concurrency: 3 }, () => {
    for (const [typed, time] of [
      ["3+2", { initial_ms: 180_000, increment_ms: 2000 }],
      [" 1.5 + 0 ", { initial_ms: 90_000, increment_ms: 0 }],
      ["60.5s", { move_ms: 60_500 }],
    ]) {
      test(`seeks a rated game at "${typed}"`, async (t) => {
        const server = await startServer(t);
        const flags = {
          url: server.wsUrl,
          name: "Ada L",
          game: "connect4",
          time: typed,
          rated: true,
          games: 1,
        };
        const bot = startBot(t, command, flags);
        const human = await server.player();
        await playOut(human, await meet(human, { rows: 6, cols: 7, k: 4, gravity: true, time, rated: true }));
        await bot.exits();
        const { players } = await server.json("/api/leaderboard?game=connect4&who=bots");
        assertHas(players[0], { name: "Ada L", games: 1 });
      });
    }

    test("names a flag that is wrong, and exits with 2", async (t) => {
      const { wsUrl: url } = await startServer(t);
      const times = ["5", "3+", "0s", "1441+0", "nan+1"].map((time) => ({ time }));
      for (const flags of [...times, { code: "ABC" }, { url: "127.0.0.1" }, { join: "a", tournament: "b" }]) {
        const { stderr } = await startBot(t, command, { url, ...flags }).exits(2);
        assert.match(
          stderr,
          new RegExp(
            `--${Object.keys(flags)[0]}:? (must|needs|requires|excludes|is not)|with argument --join`,
          ),
        );
      }
    });

    test("says that --size 15 alone is fifteen in a row, and prints its tally on Ctrl-C", async (t) => {
      const server = await startServer(t);
      const bot = startBot(t, command, { url: server.wsUrl, size: 15 });
      const human = await server.player();
      const { game } = await meet(human, { size: 15, k: 15 });
      human.send({ type: "resign", game });
      await bot.prints(/^Game /m);
      bot.child.kill("SIGINT");
      const { stdout, stderr } = await bot.exits();
      assert.match(stderr, /means 15 in a row.*--k 5/);
      assert.match(stdout, /\nTotal: 1 won, 0 drawn, 0 lost\n$/);
    });

    test("joins by link, and with --games plays rematches until one is declined", async (t) => {
      const server = await startServer(t);
      const human = await server.player({ name: "Ada" });
      const { game } = await human.ask({ type: "create" }, "state");
      const bot = startBot(t, command, { join: `${server.url}/#/g/${game}`, games: 3 });
      await human.next({ status: "playing" });
      human.send({ type: "resign", game });
      await human.next({ type: "offered", what: "rematch" });
      const rematch = await human.ask({ type: "offer", game, what: "rematch" }, { rematch_of: game });
      await human.next({ type: "moved", game: rematch.game });
      human.send({ type: "resign", game: rematch.game });
      await human.next({ type: "offered", game: rematch.game });
      human.send({ type: "decline", game: rematch.game, what: "rematch" });
      assert.match(
        (await bot.exits()).stdout,
        /won \(resign\) as x against Ada\nThe rematch was declined\nTotal: 2 won, 0 drawn, 0 lost\n$/,
      );
    });

    test("joins by id for one game, and says why when it can't", async (t) => {
      const server = await startServer(t);
      const join = (game) => startBot(t, command, { url: server.wsUrl, join: game });
      const human = await server.player();
      const { game } = await human.ask({ type: "create", size: 4, gravity: true }, "state");
      const bot = join(game);
      const state = await human.next({ status: "playing" });
      assert.match((await join(game).exits(1)).stderr, /^.*seat_taken.*\n$/);
      assert.match((await playOut(human, state)).reason, /line|full/);
      await bot.exits();
      assert.match((await join("nosuchgame1").exits(1)).stderr, /^.*unknown_game.*\n$/);
    });
  });
}
