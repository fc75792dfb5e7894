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

/** Runs until it exits or the test `t` ends. `flags` is an object: {name: "Ada"} gives --name Ada. */
export function startBot(t, [program, ...args], flags, { cwd = tempFolder(), env } = {}) {
  const words = Object.entries(flags).flatMap(([flag, value]) => [`--${flag}`, String(value)]);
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
    assert.doesNotMatch(ending.stderr, /Sanitizer|runtime error|Traceback/);
    return ending;
  };
  return bot;
}

/** Seeks, and gives the game's first `state`. */
export const meet = (client, settings = {}) =>
  client.ask({ type: "seek", ...settings }, { type: "state", status: "playing" });

/** Plays on from `state`, taking the last free cell or what `pick` says. Gives `over`, with `moves` added. */
export async function playOut(client, state, pick = (free) => free.at(-1)) {
  const { game, size, you } = state;
  const moves = [...state.moves];
  const cells = Array.from({ length: size * size }, (_, index) => [Math.floor(index / size), index % size]);
  for (let message = state; message.type !== "over"; ) {
    if (message.type === "moved") moves.push([message.row, message.col]);
    if (message.turn === you) {
      const taken = new Set(moves.map(String));
      const [row, col] = pick(cells.filter((cell) => !taken.has(String(cell))));
      client.send({ type: "move", game, row, col });
    }
    message = await client.next((m) => m.game === game && ["moved", "over"].includes(m.type));
    if (message.type === "over") return { ...message, moves };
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
