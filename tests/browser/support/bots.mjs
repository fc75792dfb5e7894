// Runs the example bots as a student does: downloaded from the server into an empty folder.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { launch, tempFolder } from "../../e2e/support/server.mjs";

export async function pythonBot(t, server, args) {
  const cwd = tempFolder();
  writeFileSync(join(cwd, "bot.py"), (await server.http("/examples/bot.py")).bytes);
  const bot = launch(process.env.PYTHON ?? "/usr/bin/python3", ["bot.py", ...args], { cwd });
  t.after(() => bot.child.kill("SIGKILL"));
  return bot;
}
