// Runs `inarow match` for a test, and writes the programs that play in it.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { commands } from "../bots/programs.mjs";
import { faultInServerMessage } from "../e2e/support/schema.mjs";
import { binary, launch, root, tempFolder } from "../e2e/support/server.mjs";
import { eventually, inTime } from "../e2e/support/waiting.mjs";

export const [python] = commands.python;
export const releasedBot = readFileSync(join(root, "tests/match/released_bot.py"), "utf8");

// Wide enough that only a program which is meant to be late is, however loaded the machine.
const PATIENT = { "time-margin": 30, "first-move-time": 60, "start-time": 120, python };
const PATIENCE_MS = 300_000;

/** A new folder with these files, by path. One that starts with #! is executable. */
export function folderOf(files) {
  const folder = tempFolder();
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text, { mode: String(text).startsWith("#!") ? 0o755 : 0o644 });
  }
  return folder;
}

/** A Python strategy whose choose_move has these lines. */
export const strategy = (...lines) =>
  `def choose_move(board, side, game):\n${lines.map((line) => `    ${line}\n`).join("")}`;

export const firstFree = strategy('return game["legal_moves"][0]');
export const lastFree = strategy('return game["legal_moves"][-1]');

export const scriptedEngine = (...habits) =>
  `engine:"${process.execPath}" "${join(root, "tests/bots/scripted_engine.mjs")}" ${habits.join(" ")}`;

/** The flags {games: 4, json: true} give --games=4 --json. */
export function startMatch(entrants, flags = {}, { cwd = tempFolder(), env } = {}) {
  const words = Object.entries({ ...PATIENT, ...flags }).map(([flag, value]) =>
    value === true ? `--${flag}` : `--${flag}=${value}`,
  );
  const [mark, scratch] = [randomUUID(), tempFolder()];
  const match = launch(binary, ["match", ...words, ...entrants], {
    cwd,
    env: { MATCH_UNDER_TEST: mark, TMPDIR: scratch, ENGINE_LOG: "/dev/null", ...env },
  });
  return Object.assign(match, {
    scratch,
    processes: () => processesMarked(mark),
    ends: () => inTime(match.exited, () => `the match to end: ${match.stderr}`, PATIENCE_MS),
    waitFor: (what, probe) =>
      eventually(
        what,
        () => {
          assert.ok(match.running, `the match ended before ${what}: ${match.stderr}`);
          return probe();
        },
        PATIENCE_MS,
      ),
  });
}

/** Runs a match to its end, and checks that it succeeded and left nothing behind. */
export async function runMatch(entrants, flags, options) {
  const match = startMatch(entrants, flags, options);
  const ending = await match.ends();
  assert.equal(ending.code, 0, ending.stderr);
  assert.deepEqual(match.processes(), []);
  assert.deepEqual(readdirSync(match.scratch), []);
  return ending;
}

/** The same with --json. Gives that object, with `rows` by name and `stderr`. */
export async function resultsOf(entrants, flags, options) {
  const { stdout, stderr } = await runMatch(entrants, { ...flags, json: true }, options);
  const results = JSON.parse(stdout);
  const rows = Object.fromEntries(results.standings.map((row) => [row.player.name, row]));
  return { ...results, rows, stderr };
}

/** Gives what the match said in refusing to run. */
export async function refusalOf(code, entrants, flags, options) {
  const ending = await startMatch(entrants, flags, options).ends();
  assert.equal(ending.code, code, ending.stderr);
  assert.equal(ending.stdout, "");
  return ending.stderr;
}

export function gamesIn(out) {
  const games = readFileSync(join(out, "games.ndjson"), "utf8").trimEnd().split("\n").map(JSON.parse);
  for (const game of games) assert.equal(faultInServerMessage(game), null);
  return games;
}

/** Whatever a match starts inherits its environment, even in another session. */
function processesMarked(mark) {
  return readdirSync("/proc").flatMap((pid) => {
    try {
      const isMarked = readFileSync(`/proc/${pid}/environ`, "latin1").includes(mark);
      return isMarked ? [readFileSync(`/proc/${pid}/cmdline`, "utf8").replaceAll("\0", " ")] : [];
    } catch {
      return [];
    }
  });
}
