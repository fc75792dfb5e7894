// Other players' round trips while `hard` plays fifty games of gomoku, beside those on a quiet server.
import { inarowWith, percentile, printMachine, rounded } from "./rigging.mjs";

const seconds = Number(process.argv[2] ?? 15);
const server = await inarowWith().start();
const replies = [];
let running = true;

async function roundTrips() {
  const [x, o] = [await server.player(), await server.player()];
  const times = [];
  for (const end = performance.now() + 1000 * seconds; performance.now() < end; ) {
    const { game } = await x.ask({ type: "create" }, { type: "state", status: "waiting" });
    await o.ask({ type: "join", game }, { type: "state", game });
    for (let ply = 0; ply < 7; ply++) {
      const began = performance.now();
      const move = { type: "move", game, row: Math.floor(ply / 3), col: ply % 3 };
      await [x, o][ply % 2].ask(move, { type: "moved", game, ply: ply + 1 });
      times.push(performance.now() - began);
    }
  }
  return times;
}

// Plays beside the opponent's last move, which blocks often enough to make it think.
async function challenge() {
  const player = await server.player();
  while (running) {
    const create = { type: "create", size: 15, k: 5, opponent: "hard" };
    const { game } = await player.ask(create, { type: "state", ply: 0 });
    const free = Array.from({ length: 225 }, (_, cell) => ({ row: Math.floor(cell / 15), col: cell % 15 }));
    const distance = (a, b) => Math.hypot(a.row - b.row, a.col - b.col);
    for (let last = { row: 7, col: 7, ply: 0, turn: "x" }; running && last.turn === "x"; ) {
      free.sort((a, b) => distance(a, last) - distance(b, last));
      if (last.ply > 0) free.shift();
      const mine = await player.ask(
        { type: "move", game, ...free.shift() },
        { type: "moved", game, side: "x" },
      );
      if (mine.turn === null) break;
      const began = performance.now();
      last = await player.next({ type: "moved", game, side: "o" });
      replies.push(performance.now() - began);
    }
  }
}

const summary = (times) => ({
  moves: times.length,
  "p50 ms": rounded(percentile(times, 0.5)),
  "p99 ms": rounded(percentile(times, 0.99)),
});

printMachine();
const table = { "a quiet server": summary(await roundTrips()) };
const challengers = Array.from({ length: 50 }, challenge);
table["beside 50 hard games"] = summary(await roundTrips());
running = false;
await Promise.all(challengers);
table["hard's own replies"] = summary(replies);
console.table(table);
await server.close();
