// Times a class's double round robin on 3×3, from the start until the teacher sees it finished.
import assert from "node:assert/strict";
import { cpus, loadavg } from "node:os";
import { classSize, gamesInAll, gatherClass } from "../bots/classroom.mjs";
import { startServer } from "../e2e/support/server.mjs";

const load = loadavg()[0];
const server = await startServer(null);
const { teacher, tournament, bots } = await gatherClass(null, server);

const started = performance.now();
teacher.send({ type: "tournament_start", tournament });
const { games_played } = await teacher.next({ type: "tournament", status: "finished" }, 300_000);
const seconds = (performance.now() - started) / 1000;

assert.equal(games_played, gamesInAll);
for (const bot of bots) {
  const { stdout } = await bot.exits();
  assert.equal(stdout.match(/^Game .*\((line|full)\)/gm).length, 2 * (classSize - 1));
}
const moves = await server.metric("inarow_moves_total");
await server.close();

console.log(`${gamesInAll} games and ${moves} moves by ${classSize} example bots: ${seconds.toFixed(2)} s`);
console.log(`${cpus().length} × ${cpus()[0].model}, load average ${load.toFixed(1)} beforehand`);
