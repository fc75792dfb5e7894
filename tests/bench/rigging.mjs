// What the server benchmarks share: their C++ tools, the servers under test and the printed tables.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { cpus, loadavg } from "node:os";
import { join } from "node:path";
import { launch, root, Server } from "../e2e/support/server.mjs";
import { eventually } from "../e2e/support/waiting.mjs";

const build = join(root, "build/check");

// Beside the build, since the temporary folder may be in memory, where syncing is free.
mkdirSync(build, { recursive: true });
const scratch = mkdtempSync(join(build, "bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));

export const scratchFolder = () => mkdtempSync(join(scratch, "db-"));

/** Builds bench_NAME and gives its path. */
export function tool(name) {
  execFileSync("cmake", ["--build", build, "--target", `bench_${name}`]);
  return join(build, `bench_${name}`);
}

/** inarow with every move synced, on a database that already holds `games`. Not yet started. */
export function inarowWith(games = 0, flags = []) {
  const server = new Server(["--no-rate-limits", ...flags], { folder: scratchFolder() });
  if (games > 0) execFileSync(tool("fill"), [server.db, String(games)]);
  return server;
}

/** `runtime` is "bun" or "node". */
export async function startPeer(runtime) {
  const folder = join(root, "tests/bench");
  const command = runtime === "bun" ? join(folder, "node_modules/.bin/bun") : process.execPath;
  const program = launch(command, [join(folder, "peer.mjs")], { env: { NO_COLOR: "1" } });
  const [port] = await eventually(`${runtime} to listen`, () => /^\d+(?=\n)/.exec(program.stdout));
  return { port, pid: program.child.pid, close: () => program.child.kill("SIGKILL") };
}

/** Plays on each of `targets` ({server, players, script}), closes them, and gives bench_load's lines. */
export async function load(targets, { seconds, rounds = 1 }) {
  const words = targets.map(({ server, players = 400, script = "3x3" }) =>
    [server.port, server.pid, players, script].join(":"),
  );
  const { code, stdout, stderr } = await launch(tool("load"), [seconds, rounds, ...words].map(String)).exited;
  assert.equal(code, 0, stderr);
  for (const { server } of targets) await server.close();
  return stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

export const rounded = (value, digits = 2) => Number(value.toFixed(digits));

export const percentile = (values, share) =>
  [...values].sort((a, b) => a - b)[Math.floor(values.length * share)];

export function printMachine() {
  console.log(`${cpus().length} × ${cpus()[0].model}, load average ${loadavg()[0].toFixed(1)}`);
}
