import assert from "node:assert/strict";
import { test } from "node:test";
import { assertIntact } from "./support/database.mjs";
import { anyFreeCell, generator } from "./support/dice.mjs";
import { autoplay, newPlayers } from "./support/games.mjs";
import { startServer } from "./support/server.mjs";
import { Testimony } from "./support/testimony.mjs";
import { inTime } from "./support/waiting.mjs";

const KILLS = Number(process.env.INAROW_KILLS ?? 5);
const GAMES = 50;
const SETTINGS = { size: 7, k: 5, rated: true };

test(`loses no announced move to ${KILLS} SIGKILLs under ${GAMES} live games`, async (t) => {
  const server = await startServer(t, ["--no-rate-limits", "--grace", 600, "--first-move-timeout", 600]);
  const [randomCell, randomMoment] = [generator(1), generator(2)];
  const testimony = new Testimony();
  const choose = anyFreeCell(randomCell);
  const tokens = (await newPlayers(server, 2 * GAMES)).map((player) => player.token);
  await server.restart();
  const connectAll = () => Promise.all(tokens.map((token) => server.player({ token })));

  for (let kill = 0; kill < KILLS; kill++) {
    const players = await connectAll();
    let movesLeft = 2 * GAMES + randomMoment(30 * GAMES);
    const moment = new Promise((reached) => {
      for (const player of players) {
        const seek = () => player.send({ type: "seek", ...SETTINGS });
        player.socket.on("message", (data) => {
          const { type } = JSON.parse(data);
          if (type === "over") seek();
          if (type === "moved" && --movesLeft === 0) reached();
        });
        if (!player.welcome.games.length) seek();
        autoplay(player, choose);
      }
    });
    await inTime(moment, "the games to get going");
    await server.kill();
    await Promise.all(players.map((player) => player.closed()));
    const messages = players.flatMap((player) => player.received.splice(0));
    for (const message of messages) testimony.hear(message);
    await server.start();
    await testimony.assertStored(server, new Set(messages.flatMap((message) => message.game ?? [])));
  }

  const players = (await connectAll()).map((player) => autoplay(player, choose));
  for (const player of players) {
    for (const game of player.welcome.games) await player.next({ type: "over", game });
    for (const message of player.received) testimony.hear(message);
  }
  await testimony.assertStored(server, testimony.games.keys());
  assert.deepEqual((await server.json("/api/games?status=playing")).games, []);
  const { players: rated } = await server.json("/api/leaderboard?size=7&k=5&rule=freestyle&limit=100");
  assert.equal(
    rated.reduce((sum, { games }) => sum + games, 0),
    2 * testimony.games.size,
    "each result is rated once",
  );
  await assertIntact(server.db);
  const moves = [...testimony.games.values()].reduce((sum, game) => sum + game.moves.length, 0);
  t.diagnostic(`${moves} moves in ${testimony.games.size} games`);
});
