// Resident memory and the cost of a move, minute by minute at full speed. Takes the minutes (10).
import { inarowWith, load, printMachine, rounded } from "./rigging.mjs";

printMachine();
const minutes = await load([{ server: await inarowWith().start() }], {
  seconds: 60,
  rounds: Number(process.argv[2] ?? 10),
});
console.table(
  minutes.map((minute) => ({
    moves: minute.moves,
    "µs a move": rounded(minute.cpu_us / minute.moves),
    "resident MB": rounded(minute.resident / 1e6),
  })),
);
