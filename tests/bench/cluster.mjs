// What a cluster costs a move, and how soon play is back after its leader ends.
// Takes the seconds of play for each set-up (10), and how often to end the leader with each signal (5).
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { startHaproxy } from "../../scripts/cluster/haproxy.mjs";
import { Nats } from "../../scripts/cluster/nats.mjs";
import { Postgres } from "../../scripts/cluster/postgres.mjs";
import { Crowd } from "../cluster/support/players.mjs";
import { Cluster } from "../e2e/support/cluster.mjs";
import { generator } from "../e2e/support/dice.mjs";
import { inarowWith, load, percentile, printMachine, rounded } from "./rigging.mjs";

const [seconds = 10, handovers = 5] = process.argv.slice(2).map(Number);
const GAMES = 50;
const TICK_US = 10_000;

/** Nodes with services of their own, and every move synced. One node alone has no bus. */
async function startNodes(count) {
  // The temporary folder may be in memory, where syncing is free.
  const postgres = await new Postgres({ settings: { fsync: "on" }, parent: "/var/tmp" }).start();
  const nats = count > 1 ? await new Nats().start() : undefined;
  const urls = Array(count).fill({ db: postgres.url(await postgres.createDatabase()), bus: nats?.url() });
  return Object.assign(await new Cluster(["--no-rate-limits"], { urls }).start(), { postgres, nats });
}

/** With that of its children, living or not. */
function cpuUs(pid) {
  try {
    const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").match(/\d+/g) ?? [];
    return sum([...fields.slice(11, 15).map((ticks) => ticks * TICK_US), ...children.map(cpuUs)]);
  } catch {
    return 0;
  }
}

const sum = (values) => values.reduce((total, value) => total + value, 0);

const NO_PARTS = { "other nodes": [], NATS: [], PostgreSQL: [], HAProxy: [] };

/** A target for `load`, whose `costs` then has the CPU a move of each of `parts`, which are lists of programs. */
function measured(server, leader, port, parts = NO_PARTS) {
  const sample = () =>
    Object.values(parts).map((list) => sum(list.map((each) => cpuUs(each.program.child.pid))));
  const before = sample();
  const costs = {};
  const close = async () => {
    const [after, moves] = [sample(), await leader.metric("inarow_moves_total")];
    for (const [index, name] of Object.keys(parts).entries())
      costs[name] = (after[index] - before[index]) / moves;
    await server.close();
  };
  return { costs, server: { port, pid: leader.pid, close } };
}

async function onPostgres(count, { balanced }) {
  const cluster = await startNodes(count);
  const [leader, ...others] = cluster.order;
  const takers = others.length ? others : [leader];
  const front = balanced ? await startHaproxy(takers) : takers[0];
  return measured(cluster, leader, front.port, {
    "other nodes": others,
    NATS: cluster.nats ? [cluster.nats] : [],
    PostgreSQL: [cluster.postgres],
    HAProxy: balanced ? [front] : [],
  });
}

async function printCosts() {
  const sqlite = await inarowWith().start();
  const targets = {
    "alone on SQLite": measured(sqlite, sqlite, sqlite.port),
    "alone on PostgreSQL": await onPostgres(1, { balanced: false }),
    "sockets on one other node": await onPostgres(3, { balanced: false }),
    "alone, behind HAProxy": await onPostgres(1, { balanced: true }),
    "on two, behind HAProxy": await onPostgres(3, { balanced: true }),
  };
  const runs = await load(Object.values(targets), { seconds });
  const cost = (run) => run.cpu_us / run.moves;
  const rows = Object.entries(targets).map(([name, { costs }], index) => {
    const run = runs[index];
    const parts = { leader: cost(run), ...costs, all: cost(run) + sum(Object.values(costs)) };
    // HAProxy takes much of the machine and spreads the moves out, so batches behind it are smaller.
    const alone = runs[costs.HAProxy ? 3 : 1];
    const row = {
      "leader ÷ alone": rounded(cost(run) / cost(alone)),
      ...Object.fromEntries(Object.entries(parts).map(([part, us]) => [part, rounded(us, 1)])),
      "moves a second": Math.round(run.moves / seconds),
      "p99 ms": rounded(run.p99_ms, 1),
    };
    return [name, row];
  });
  console.log("µs of CPU a move");
  console.table(Object.fromEntries(rows));
}

async function printHandovers() {
  const cluster = await startNodes(3);
  const { port } = await startHaproxy(cluster.nodes);
  const random = generator(1);
  const address = () => `ws://127.0.0.1:${port}/ws`;
  const crowd = new Crowd({ random, address, thinkMs: () => 50, awayMs: () => 0 });
  const seek = { size: 15, k: 5, time: { move_ms: 10_000 } };
  for (let players = 0; players < 2 * GAMES; players++) crowd.add({ seek });

  const table = {};
  for (const signal of ["SIGKILL", "SIGTERM"]) {
    const times = [];
    while (times.length < handovers) {
      const [leader] = await cluster.ready();
      await crowd.allPlay();
      // The signal should find the lease at any age.
      await sleep(1000 + random(1000));
      const sent = performance.now();
      await leader.stop(signal);
      const isBack = ({ welcomedAt, firstMovedAt }) => welcomedAt > sent && firstMovedAt > welcomedAt;
      await crowd.until("play to be back", () => crowd.players.every(isBack));
      times.push(Math.max(...crowd.players.map(({ firstMovedAt }) => firstMovedAt)) - sent);
      await leader.start();
    }
    const [best, median, worst] = [Math.min(...times), percentile(times, 0.5), Math.max(...times)].map(
      Math.round,
    );
    table[signal] = { best, median, worst };
  }
  crowd.leave();
  console.log(`ms from a signal to the leader until all ${GAMES} games have a new move, behind HAProxy`);
  console.table(table);
}

printMachine();
await printCosts();
await printHandovers();
process.exit();
