// bystanders [CASE...]
// Two players' moves under the default limits, while another address does the worst that those allow.
import assert from "node:assert/strict";
import { execFileSync, fork } from "node:child_process";
import { once } from "node:events";
import { closeSync, copyFileSync, fsyncSync, openSync, readFileSync, rmSync } from "node:fs";
import { getPriority, setPriority } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Server } from "../e2e/support/server.mjs";
import { inTime } from "../e2e/support/waiting.mjs";
import { cases } from "./bystanders/cases.mjs";
import { uncovered } from "./bystanders/coverage.mjs";
import { Pair } from "./bystanders/pair.mjs";
import { percentile, printMachine, scratchFolder, tool } from "./rigging.mjs";

const MOST_TIMES_QUIET = 5;
// Long enough for the load to use up the second's share that an address may take at once.
const WARM_UP_MS = 1000;
const TIMED_MS = 2000;
const QUIET_MS = 800;
const MOST_STOLEN = 0.1;
const MOST_TRIES = 3;

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(cases);
for (const name of names)
  assert.ok(cases[name], `no case ${name}; there are ${Object.keys(cases).join(" ")}`);
assert.deepEqual(uncovered(cases), [], "every request and route needs a case in bystanders/cases.mjs");

const template = join(scratchFolder(), "inarow.db");
const targets = JSON.parse(execFileSync(tool("targets"), [template]));

/** Gives `work` a server of its own, so that no case inherits another's games or spent limits. */
async function withServer(work) {
  const server = new Server(["--admin-token", "unknown to the load"], { folder: scratchFolder() });
  copyFileSync(template, server.db);
  // Or the first commits would wait for the copy to reach the disk.
  const copy = openSync(server.db);
  fsyncSync(copy);
  closeSync(copy);
  await server.start();
  try {
    return await work(server);
  } finally {
    await server.close();
    rmSync(server.folder, { recursive: true });
  }
}

const mainThreadMs = ({ pid }) => parseInt(readFileSync(`/proc/${pid}/schedstat`, "utf8"), 10) / 1e6;

/** Ticks of all processors so far: those that a virtual machine's host kept for itself, and the total. */
function processorTicks() {
  const ticks = readFileSync("/proc/stat", "utf8").split(/\s+/).slice(1, 9).map(Number);
  return { stolen: ticks[7], all: ticks.reduce((sum, each) => sum + each) };
}

async function timeQuiet(server) {
  const pair = await Pair.seat(server);
  return pair.timeMoves(QUIET_MS).finally(() => pair.leave());
}

async function timeBeside(name, server) {
  const load = fork(new URL("bystanders/load-process.mjs", import.meta.url));
  // It stands for another machine, so it should take the processor from neither the server nor the players.
  setPriority(load.pid, Math.min(getPriority() + 10, 19));
  const failed = once(load, "exit").then(() => assert.fail(`the load of ${name} ended early`));
  const ask = async (message) => {
    load.send(message);
    const [answer] = await inTime(Promise.race([once(load, "message"), failed]), `the load of ${name}`);
    return answer;
  };
  try {
    await ask({ step: "prepare", name, port: server.port, targets });
    const pair = await Pair.seat(server);
    await ask({ step: "start", game: pair.game });
    await sleep(WARM_UP_MS);
    const [busyBefore, before] = [mainThreadMs(server), processorTicks()];
    const times = await pair.timeMoves(TIMED_MS).finally(() => pair.leave());
    const busy = Math.round((100 * (mainThreadMs(server) - busyBefore)) / TIMED_MS);
    const after = processorTicks();
    const stolen = (after.stolen - before.stolen) / (after.all - before.all);
    return { times, busy, stolen, tally: await ask({ step: "report" }) };
  } finally {
    // The server goes first, or the load's closed connections would keep the ports that later cases need.
    await server.kill().finally(() => load.kill("SIGKILL"));
  }
}

/** Lets the run go on, since the other figures are still worth having. */
function fail(why) {
  console.error(why);
  process.exitCode = 1;
}

/** A machine's speed drifts, so each case is compared with a quiet server just before it. */
async function measure(name) {
  for (let tries = 1; ; tries++) {
    const quiet = percentile(await withServer(timeQuiet), 0.5);
    const { times, busy, stolen, tally } = await withServer((server) => timeBeside(name, server));
    const [median, p99] = [percentile(times, 0.5), percentile(times, 0.99)];
    const use = `main thread ${busy}% busy, ${Math.round(100 * stolen)}% stolen`;
    console.error(`${name}: ${median.toFixed(1)} ms, ${use}, the load got ${JSON.stringify(tally)}`);
    if (Object.keys(tally).length === 0) fail(`The load of ${name} got no answer, so it proves nothing.`);

    const isSlow = median > MOST_TIMES_QUIET * quiet;
    if (isSlow && stolen > MOST_STOLEN && tries < MOST_TRIES) continue;
    if (isSlow) fail(`${name} is over ${MOST_TIMES_QUIET} times quiet.`);
    return [quiet, median, median / quiet, p99].map((figure) => figure.toFixed(1));
  }
}

printMachine();
const rows = [];
for (const name of names) rows.push([`\`${name}\``, cases[name].what, ...(await measure(name))]);
console.log(
  "\n| case | the other address | quiet, ms | median, ms | × quiet | p99, ms |\n|---|---|---|---|---|---|",
);
for (const row of rows) console.log(`| ${row.join(" | ")} |`);
