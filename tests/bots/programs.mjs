// Starts the bot programs for a test, and plays against them.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { binary, launch, root, tempFolder } from "../e2e/support/server.mjs";
import { eventually, inTime } from "../e2e/support/waiting.mjs";

const hasWebsockets = (python) => spawnSync(python, ["-c", "import websockets"]).status === 0;
const python = process.env.PYTHON ?? ["/usr/bin/python3"].find(hasWebsockets) ?? "python3";

export const commands = {
  python: [python, join(root, "bots/examples/bot.py")],
  javascript: [process.execPath, join(root, "bots/examples/bot.mjs")],
  builtIn: [binary, "bot", "--level", "easy"],
};

/** Runs until it exits or the test `t` ends. The flags {k: 4, gravity: true} give --k 4 --gravity. */
export function startBot(t, [program, ...args], flags, { cwd = tempFolder(), env } = {}) {
  const words = Object.entries(flags).flatMap(([flag, value]) =>
    value === true ? [`--${flag}`] : [`--${flag}`, String(value)],
  );
  const bot = launch(program, [...args, ...words], { cwd, env });
  t?.after(() => bot.child.kill("SIGKILL"));
  const output = () => `\n${bot.stdout}${bot.stderr}`;
  bot.prints = (pattern) =>
    eventually(`the bot to print ${pattern}`, () => {
      assert.ok(bot.running || pattern.test(output()), `the bot exited without ${pattern}: ${output()}`);
      return pattern.test(output());
    });
  bot.exits = async (code = 0, patienceMs = undefined) => {
    const ending = await inTime(bot.exited, () => `the bot to exit: ${output()}`, patienceMs);
    assert.equal(ending.code, code, output());
    // A trace may show a student's code, but never ours.
    assert.doesNotMatch(ending.stderr, /Sanitizer|runtime error|(\/|inarow_)bot\.(py", line|mjs:\d)/);
    return ending;
  };
  return bot;
}

export const opponentIn = (state) => state.players[state.you === "x" ? "o" : "x"];

/** Seeks, and gives the game's first `state`. */
export const meet = (client, settings = {}) =>
  client.ask({ type: "seek", ...settings }, { type: "state", status: "playing" });

function legalMoves({ rows, cols, gravity, moves, forbidden = [] }) {
  const taken = new Set([...moves, ...forbidden].map(String));
  const cells = Array.from({ length: rows * cols }, (_, index) => [Math.floor(index / cols), index % cols]);
  const rests = ([row, col]) => !gravity || row === rows - 1 || taken.has(String([row + 1, col]));
  return cells.filter((cell) => !taken.has(String(cell)) && rests(cell));
}

/**
 * Plays on from `state`, taking the last legal cell or what `pick` says, and in swap2 making this choice.
 * Gives `over`, with `moves` and the final `you` added.
 */
export async function playOut(client, state, pick = (free) => free.at(-1), choice = "x") {
  const { game } = state;
  const types = state.opening_rule ? ["moved", "over", "state"] : ["moved", "over"];
  for (let now = state; ; ) {
    if (now.turn === now.you && now.phase === "choose") client.send({ type: "choose", game, choice });
    else if (now.turn === now.you) {
      const [row, col] = pick(legalMoves(now));
      client.send({ type: "move", game, row, col });
    }
    const message = await client.next((m) => m.game === game && types.includes(m.type));
    const { type, row, col, turn, phase, forbidden } = message;
    if (type === "over") return { ...message, moves: now.moves, you: now.you };
    now = type === "state" ? message : { ...now, moves: [...now.moves, [row, col]], turn, phase, forbidden };
  }
}

/** Creates a tournament, and gives its id. */
export async function createTournament(host, settings = {}) {
  return (await host.ask({ type: "tournament_create", name: "Cup", ...settings }, "tournament")).tournament;
}

export const entrants = (host, count) =>
  host.next(
    (m) => m.type === "tournament" && m.standings.filter((row) => row.player.online).length === count,
  );

/** The host enters too, and starts the tournament once one bot has. */
export async function playAgainstEntrant(host, tournament) {
  host.send({ type: "tournament_enter", tournament });
  await entrants(host, 2);
  host.send({ type: "tournament_start", tournament });
}
