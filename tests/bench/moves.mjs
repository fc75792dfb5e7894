// Server CPU per move, latency and memory, beside Bun and Node. Takes the seconds of play for each (10).
import { inarowWith, load, printMachine, rounded, startPeer } from "./rigging.mjs";

const seconds = Number(process.argv[2] ?? 10);
const idle = { players: 10_000, seconds: 20 };
const starters = {
  inarow: () => inarowWith().start(),
  "inarow --no-io-uring": () => inarowWith(0, ["--no-io-uring"]).start(),
  bun: () => startPeer("bun"),
  node: () => startPeer("node"),
};

printMachine();
const targets = [];
for (const start of Object.values(starters)) targets.push({ server: await start() });
const played = await load(targets, { seconds });
const cost = (run) => run.cpu_us / run.moves;
const bunsCost = cost(played[Object.keys(starters).indexOf("bun")]);

const table = {};
for (const [index, [name, start]] of Object.entries(starters).entries()) {
  const run = played[index];
  const [seated] = await load([{ server: await start(), players: idle.players, script: "idle" }], idle);
  table[name] = {
    "µs a move": rounded(cost(run)),
    "× Bun": rounded(cost(run) / bunsCost),
    "moves a second": Math.round(run.moves / seconds),
    "p99 ms": rounded(run.p99_ms),
    "bytes a player": Math.round((seated.resident - seated.resident_at_start) / idle.players),
    "idle % of a core": rounded(seated.cpu_us / idle.seconds / 1e4),
  };
}
console.table(table);
