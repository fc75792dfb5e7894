// Every bot rides out a server that is stopped in the middle of a timed game.
import assert from "node:assert/strict";
import { join } from "node:path";
import { commands, createTournament, entrants, startBot } from "../bots/programs.mjs";
import { autoplay, firstFreeCell, move } from "./support/games.mjs";
import { binary, root, startServer, tempFolder } from "./support/server.mjs";
import { stall } from "./support/system_faults.mjs";
import { it, topic } from "./support/topic.mjs";

const MOVE_MS = 3000;
const engine = `'${process.execPath}' '${join(root, "tests/bots/scripted_engine.mjs")}'`;
const programs = { ...commands, bridge: [binary, "bot", "--engine", engine] };

/** A tournament of a bot and a human. */
async function seat(t, server, command) {
  const human = await server.player();
  const tournament = await createTournament(human, { size: 7, k: 5, time: { move_ms: MOVE_MS } });
  const env = { ENGINE_LOG: join(tempFolder(), "log") };
  const bot = startBot(t, command, { url: server.wsUrl, tournament, games: 1 }, { env });
  human.send({ type: "tournament_enter", tournament });
  await entrants(human, 2);
  return { human, bot, tournament };
}

/** Plays until both sides have moved and the human is to move; gives the game and the human's next move. */
async function startClocks({ human, tournament }) {
  const { game, you } = await human.ask({ type: "tournament_start", tournament }, "state");
  const moves = [];
  const nextMove = () => move(game, ...firstFreeCell(7, moves), moves.length + 1);
  for (let turn = "x"; moves.length < 2 || turn !== you; ) {
    if (turn === you) human.send(nextMove());
    const moved = await human.next({ type: "moved", game });
    moves.push([moved.row, moved.col]);
    turn = moved.turn;
  }
  return { game, pending: nextMove() };
}

/** Stops the server for `stallMs`. It wakes to a move which the bot must answer. */
async function rideOut(t, command, stallMs) {
  const server = await startServer(t);
  const table = await seat(t, server, command);
  const { human, bot } = table;
  const { game, pending } = await startClocks(table);
  await stall(server, stallMs, () => human.send(pending));
  await human.next({ type: "moved", game, ply: pending.ply });
  assert.match((await autoplay(human).next({ type: "over", game })).reason, /^(line|full)$/);
  await bot.exits();
}

topic("a server stopped for longer than the clock", () => {
  for (const [name, command] of Object.entries(programs)) {
    it(`costs ${name} no game`, (t) => rideOut(t, command, MOVE_MS + 1000));
  }
});
