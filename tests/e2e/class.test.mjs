import assert from "node:assert/strict";
import { test } from "node:test";
import { classSize, gamesInAll, gatherClass } from "../bots/classroom.mjs";
import { startServer } from "./support/server.mjs";
import { assertRoundRobin } from "./support/tournaments.mjs";
import { eventually } from "./support/waiting.mjs";

async function storedGames(server) {
  const games = [];
  for (let cursor = ""; cursor !== null; ) {
    const page = await server.json(`/api/games?limit=100${cursor && `&cursor=${cursor}`}`);
    games.push(...page.games);
    cursor = page.next;
  }
  return games.map(({ players, ...game }) => ({ ...game, x: players.x.id, o: players.o.id }));
}

test("a class's tournament survives a crash of the server and a bot that never comes back", async (t) => {
  const server = await startServer(t, ["--grace", 5]);
  const { teacher, tournament, bots } = await gatherClass(t, server);
  const [quitter, ...others] = bots;
  const table = () => server.json(`/api/tournaments/${tournament}`);
  teacher.send({ type: "tournament_start", tournament });

  // Stopping one bot keeps the tournament from finishing before the crash, however fast the rest play.
  await quitter.prints(/^Game /m);
  quitter.child.kill("SIGSTOP");
  await eventually("a third of the games", async () => (await table()).games_played >= gamesInAll / 3);
  await server.kill();
  quitter.child.kill("SIGKILL");
  await server.start();
  const playedAtRestart = (await table()).games_played;
  assert.ok(playedAtRestart >= gamesInAll / 3 && playedAtRestart < gamesInAll);

  for (const bot of others) await bot.exits(0, 180_000);
  const { status, standings, games_played } = await table();
  assert.deepEqual([status, games_played, standings.length], ["finished", gamesInAll, classSize]);

  // The public list leaves out forfeits, and the tournament's own leaves out aborted games.
  const results = (await server.json(`/api/tournaments/${tournament}/games`)).games;
  const stored = [...(await storedGames(server)), ...results.filter((game) => game.detail === "forfeit")];
  assertRoundRobin({ standings, games_per_pair: 2 }, stored);

  const idOf = (index) => standings.find((row) => row.player.name === `Bot ${index}`).player.id;
  const forfeits = stored.filter((game) => game.reason === "abandoned" && game.result !== "aborted");
  assert.ok(forfeits.length > 0);
  for (const game of forfeits) assert.equal(game[game.result === "x" ? "o" : "x"], idOf(0));

  // Whatever a bot was told, before the crash or after, is what is stored.
  const byId = new Map(stored.map((game) => [game.game, game]));
  bots.forEach((bot, index) => {
    for (const [, id, outcome] of bot.stdout.matchAll(/^Game (\S+): (\w+)/gm)) {
      const game = byId.get(id);
      assert.equal(
        outcome,
        game[game.result] ? (game[game.result] === idOf(index) ? "won" : "lost") : game.result,
      );
    }
  });
  t.diagnostic(`${playedAtRestart} games before the crash, ${forfeits.length} forfeits`);
});
