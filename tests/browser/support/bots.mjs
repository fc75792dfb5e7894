// Runs the example bot as a student does: by the page's command, in an empty folder.
import { launch, tempFolder } from "../../e2e/support/server.mjs";
import { LAN_HOST } from "./browser.mjs";

/** `commands` are the page's three lines. The first, which installs a package, is not run. */
export function pasteIntoShell(t, commands) {
  const [, download, run] = commands.replaceAll(LAN_HOST, "127.0.0.1").split("\n");
  const script = `${download} && exec ${run.replace("python3", process.env.PYTHON ?? "/usr/bin/python3")}`;
  const bot = launch("sh", ["-c", script], { cwd: tempFolder(), env: { no_proxy: "127.0.0.1" } });
  t.after(() => bot.child.kill("SIGKILL"));
  return bot;
}
