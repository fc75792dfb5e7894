// A Gomocup engine that fills the board row by row, with the habits named on its command line.
// It appends what it is told to the file $ENGINE_LOG.
import { spawn } from "node:child_process";
import { appendFileSync, closeSync, existsSync, writeSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

const has = (habit) => process.argv.includes(habit);
const log = (line) => appendFileSync(process.env.ENGINE_LOG, `${line}\n`);
const lineEnd = has("cr") ? "\r" : has("lf") ? "\n" : "\r\n";
const print = (line) => writeSync(1, (has("lower-case") ? line.toLowerCase() : line) + lineEnd);

let size = 0;
let stones = [];
let inBoard = false;
let thinking = false;
const info = {};

const faults = {
  crashes: () => process.kill(process.pid, "SIGKILL"),
  exits: () => process.exit(3),
  "closes-output": () => closeSync(1),
  hangs: () => {},
  babbles: () => setInterval(() => print("MESSAGE still thinking"), 1),
  garbles: () => print("h8"),
  "reports-error": () => print("ERROR out of memory"),
  "plays-occupied": () => print(stones[0]),
  "plays-off-board": () => print(`${size},0`),
};

async function move() {
  const fault = Object.keys(faults).find(has);
  if (fault && stones.length >= 2) return faults[fault]();
  thinking = true;
  if (has("overruns")) await sleep(Number(info.timeout_turn) + 30);
  if (has("chatters")) {
    print("MESSAGE depth 3 \x1b[1m\x00\x07\r9,9");
    print(`DEBUG ${"9,9 ".repeat(5000)}`);
  }
  if (has("cr")) print("MESSAGE two lines\n9,9");
  thinking = false;
  let index = 0;
  const cell = () => `${index % size},${Math.floor(index / size)}`;
  while (stones.includes(cell())) index++;
  if (has("suggests")) return print(`SUGGEST ${cell()}`);
  stones.push(cell());
  print(cell());
}

function obey(line) {
  log(thinking ? `INTERRUPTED BY ${line}` : line);
  const [command, argument, value] = line.split(" ");
  if (command === "DONE") {
    inBoard = false;
    move();
  } else if (inBoard) stones.push(line.split(",", 2).join());
  else if (command === "START") {
    size = Number(argument);
    if (!has("never-starts")) print(has("refuses-size") ? "ERROR unsupported size" : "OK");
  } else if (command === "RESTART") {
    stones = [];
    if (!has("ignores-restart")) print(has("refuses-restart") ? "UNKNOWN command" : "OK");
  } else if (command === "INFO") info[argument] = value;
  else if (command === "BOARD") inBoard = true;
  else if (command === "BEGIN") move();
  else if (command === "TURN" || command === "PLAY") {
    stones.push(argument);
    if (command === "TURN") move();
    else print(argument);
  } else if (command === "END" && !has("lingers")) process.exit(0);
}

log(`PID ${process.pid}`);
if (has("needs-folder") && !existsSync("scripted_engine.mjs")) process.exit(4);
if (has("lingers")) {
  log(`PID ${spawn("sleep", ["300"], { stdio: "inherit" }).pid}`);
  process.on("SIGTERM", () => {});
  setTimeout(() => process.exit(), 300_000);
}
if (has("greets"))
  for (const line of ["Scripted engine 1.0", "MESSAGE loading", "ERROR no book", ""]) print(line);
if (has("starts-slowly")) await sleep(1000);

let unread = "";
process.stdin.on("data", (data) => {
  const lines = (unread + data).split("\r\n");
  unread = lines.pop();
  lines.forEach(obey);
});
