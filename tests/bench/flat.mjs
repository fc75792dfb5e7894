// Whether a move costs the same with more players, a larger board, longer games and a long history.
import { inarowWith, load, printMachine, rounded } from "./rigging.mjs";

const seconds = Number(process.argv[2] ?? 15);
const cases = {
  "400 players, 3×3": {},
  "4,000 players": { players: 4000 },
  "100×100, nine moves a game": { script: "100x100" },
  "100×100, played until full": { script: "100x100-full" },
  "a million games stored": { games: 1_000_000 },
};

printMachine();
const targets = [];
for (const { games, ...rest } of Object.values(cases)) {
  targets.push({ server: await inarowWith(games).start(), ...rest });
}
const costs = (await load(targets, { seconds })).map((run) => run.cpu_us / run.moves);
const row = (cost) => ({ "µs a move": rounded(cost), "× the first": rounded(cost / costs[0]) });
console.table(Object.fromEntries(Object.keys(cases).map((name, index) => [name, row(costs[index])])));
