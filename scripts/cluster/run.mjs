// Runs PostgreSQL, NATS, three nodes and HAProxy on loopback until Ctrl-C, and then deletes their data.
//   node scripts/cluster/run.mjs INAROW [--port PORT] [FLAG...]
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { startHaproxy } from "./haproxy.mjs";
import { Nats } from "./nats.mjs";
import { Node } from "./node.mjs";
import { Postgres } from "./postgres.mjs";
import { ENDING_SIGNALS, isFree } from "./programs.mjs";

const RESTART_MS = 5000;

/** @param {string} message @returns {never} */
function fail(message, code = 1) {
  console.error(`cluster: ${message.trimEnd()}`);
  process.exit(code);
}

/** `--port` is HAProxy's, and the other flags are the nodes'. @param {string[]} args */
function parse(args) {
  const [inarow, ...flags] = args.flatMap((word) => (word.startsWith("--port=") ? word.split("=") : word));
  const at = flags.indexOf("--port");
  const [, port = ""] = at < 0 ? ["--port", "8080"] : flags.splice(at, 2);
  if (!inarow) fail("usage: run.mjs INAROW [--port PORT] [FLAG...]", 2);
  if (!/^\d+$/.test(port) || Number(port) > 65535) fail("--port takes a number up to 65535", 2);
  return { inarow, port: Number(port), flags: ["--trusted-proxy", "127.0.0.1", ...flags] };
}

const { inarow, port, flags } = parse(process.argv.slice(2));
/** @type {Node[]} */
const nodes = [];
let stopping = false;

// The nodes go first, so that players get a proper close. The exit ends the rest.
for (const signal of ENDING_SIGNALS) {
  process.on(signal, async () => {
    stopping = true;
    await Promise.allSettled(nodes.map((node) => node.program?.stop()));
    process.exit(0);
  });
}

/** Starts a node, passes its log on, and starts it again whenever it ends. @param {Node} node */
async function keepRunning(node) {
  const name = `node ${nodes.indexOf(node) + 1}`;
  const program = await node.start(flags);
  console.error(`${name} is process ${program.child.pid}, on port ${node.port}`);
  /** @param {string} line */
  const show = (line) => line && console.error(`${name}: ${line}`);
  program.stderr.split("\n").forEach(show);
  createInterface(program.child.stderr).on("line", show);
  program.exited.then(async ({ code, signal }) => {
    if (stopping) return;
    console.error(`${name} ended with ${signal ?? code}, and starts again in ${RESTART_MS / 1000} s`);
    await sleep(RESTART_MS);
    if (!stopping) keepRunning(node).catch(giveUp);
  });
}

/** @param {Error} error */
const giveUp = (error) => stopping || fail(error.message);

async function start() {
  if (port && !(await isFree(port))) fail(`cannot listen on port ${port}; choose another with --port`);
  const [postgres, nats] = await Promise.all([new Postgres().start(), new Nats().start()]);
  const options = { db: postgres.url(await postgres.createDatabase()), bus: nats.url(), env: process.env };
  while (nodes.length < 3) nodes.push(new Node([inarow], options));
  await Promise.all(nodes.map(keepRunning));
  await Promise.all(nodes.map((node) => node.ready()));
  const haproxy = await startHaproxy(nodes, port);
  for (const { program } of [postgres, nats, haproxy])
    program?.exited.then(({ stderr }) => giveUp(new Error(`${program.name} ended: ${stderr.slice(-2000)}`)));
  console.error("Kill a node to see the others carry on. Ctrl-C stops everything and deletes the games.");
  console.log(`listening on http://127.0.0.1:${haproxy.port}`);
}

await start().catch(giveUp);
