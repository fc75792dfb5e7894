// Starts the bridge on the scripted engine for a test, and reads what that engine was told.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { binary, root, tempFolder } from "../e2e/support/server.mjs";
import { eventually } from "../e2e/support/waiting.mjs";
import { startBot } from "./programs.mjs";

export const script = "tests/bots/scripted_engine.mjs";
export const gomoku = { size: 15, k: 5 };
export const topRow = [0, 1, 2, 3, 4].map((col) => [0, col]);
// Every third cell from the bottom, which neither makes a line nor disturbs the engine's.
export const harmless = (free) => free.findLast(([row, col]) => (row + col) % 3 === 0);

export function startBridge(t, server, habits, flags) {
  const log = join(tempFolder(), "log");
  writeFileSync(log, "");
  const engine = `'${process.execPath}' ${script} ${habits}`;
  const all = { url: server.wsUrl, engine, "token-file": `${log}.token`, ...flags };
  const bot = startBot(t, [binary, "bot"], all, { cwd: root, env: { ENGINE_LOG: log } });
  bot.log = () => readFileSync(log, "utf8");
  bot.told = (pattern) => bot.log().match(new RegExp(`^(${pattern}).*`, "gm")) ?? [];
  bot.leavesNobody = async () => {
    const pids = bot.told("PID").map((line) => line.slice(4));
    assert.ok(pids.length > 0);
    const states = () => spawnSync("ps", ["-o", "stat=", "-p", pids.join()], { encoding: "utf8" }).stdout;
    await eventually("the engine's processes to be gone", () => !/^[^Z\n]/m.test(states()));
  };
  return bot;
}

/** A human who has invited the engine, which moves first unless `settings` say otherwise. */
export async function invite(t, server, habits, settings = {}, flags = {}) {
  const human = await server.player();
  const { game } = await human.ask({ type: "create", ...gomoku, side: "o", ...settings }, "state");
  const bot = startBridge(t, server, habits, { join: game, ...flags });
  return { human, bot, game, state: await human.next({ status: "playing" }) };
}
