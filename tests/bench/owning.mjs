// What the owner's work costs with a million games and 100,000 players: a search, erasures, and deleting every game.
import { statSync } from "node:fs";
import { sql } from "../e2e/support/database.mjs";
import { ADMIN_TOKEN, postAct } from "../e2e/support/owner.mjs";
import { faultyEnvironment, setDateAhead } from "../e2e/support/system_faults.mjs";
import { Pair } from "./bystanders/pair.mjs";
import { inarowWith, percentile, printMachine, rounded } from "./rigging.mjs";

const GAMES = 1_000_000;
const TURN_MS = 5000;

const server = inarowWith(GAMES);
printMachine();

async function msOf(work) {
  const began = performance.now();
  await work();
  return rounded(performance.now() - began, 0);
}

async function timeMoves(goesOn) {
  const times = [];
  do {
    const pair = await Pair.seat(server);
    times.push(...(await pair.timeMoves(TURN_MS)));
    pair.leave();
  } while (await goesOn());
  const [median, p99, most] = [0.5, 0.99, 0.999999].map((share) => rounded(percentile(times, share), 1));
  return { median, p99, most };
}

await server.start(["--admin-token", ADMIN_TOKEN]);
const acts = { "find by name": await msOf(() => postAct(server, "find", { text: "nobody" })) };
for (let count = 1; count <= 5; count++) {
  const { id } = await server.player();
  acts[`erasure ${count}`] = await msOf(() => postAct(server, "erase", { player: id }));
}
console.table(acts);

// The stored games have fixed dates, which may lie ahead.
const newest = Number(await sql(server.db, `SELECT active_at FROM games WHERE number = ${GAMES};`));
setDateAhead(server, Math.max(0, Math.ceil((newest - Date.now()) / 86_400_000)) + 2);
server.env = faultyEnvironment();
await server.restart({ signal: "SIGTERM", flags: ["--keep-games", "1"] });
const bytesBefore = statSync(server.db).size;
const moves = {};
const deletingMs = await msOf(async () => {
  moves["while deleting"] = await timeMoves(() =>
    sql(server.db, `SELECT 1 FROM games WHERE number = ${GAMES};`),
  );
});
moves.afterwards = await timeMoves(() => false);
console.log(`Deleting took ${rounded(deletingMs / 1000, 0)} s. A move, in ms:`);
console.table(moves);
console.log(`The file went from ${bytesBefore} to ${statSync(server.db).size} bytes.`);
await server.close();
