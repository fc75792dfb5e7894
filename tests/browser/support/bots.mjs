// Runs the example bot as a student does: downloaded from the server into an empty folder.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { launch, tempFolder } from "../../e2e/support/server.mjs";
import { LAN_HOST } from "./browser.mjs";

const PYTHON = process.env.PYTHON ?? "/usr/bin/python3";

export async function pythonBot(t, server, args) {
  const cwd = tempFolder();
  writeFileSync(join(cwd, "bot.py"), (await server.http("/examples/bot.py")).bytes);
  const bot = launch(PYTHON, ["bot.py", ...args], { cwd });
  t.after(() => bot.child.kill("SIGKILL"));
  return bot;
}

/** `commands` are the page's three lines. The first, which installs a package, is not run. */
export function pasteIntoShell(t, commands) {
  const [, download, run] = commands.replaceAll(LAN_HOST, "127.0.0.1").split("\n");
  const script = `${download} && exec ${run.replace("python3", PYTHON)}`;
  const bot = launch("sh", ["-c", script], { cwd: tempFolder(), env: { no_proxy: "127.0.0.1" } });
  t.after(() => bot.child.kill("SIGKILL"));
  return bot;
}
