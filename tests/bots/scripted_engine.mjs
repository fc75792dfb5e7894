// A Gomocup engine that fills the board row by row, with the habits named on its command line.
// It appends what it is told to the file $ENGINE_LOG.
import { spawn } from "node:child_process";
import { appendFileSync, closeSync, existsSync, writeSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

const has = (habit) => process.argv.includes(habit);
const log = (line) => appendFileSync(process.env.ENGINE_LOG, `${line}\n`);
const lineEnd = has("cr") ? "\r" : has("lf") ? "\n" : "\r\n";
const print = (line) => writeSync(1, (has("lower-case") ? line.toLowerCase() : line) + lineEnd);

let width = 0;
let stones = [];
let inBoard = false;
let opening; // the lines of a SWAP2BOARD, until its DONE
let thinking = false;
let movedAt = -Infinity;
const info = {};

const faults = {
  crashes: () => process.kill(process.pid, "SIGKILL"),
  exits: () => process.exit(3),
  "closes-output": () => closeSync(1),
  hangs: () => {},
  babbles: () => setInterval(() => print("MESSAGE still thinking"), 1),
  garbles: () => print("h8"),
  "reports-error": () => print("ERROR out of memory"),
  "says-swap": () => print("SWAP"),
  "plays-occupied": () => print(stones[0]),
  "plays-off-board": () => print(`${width},0`),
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
  const [cell] = freeCells(stones, 1);
  if (has("suggests")) return print(`SUGGEST ${cell}`);
  stones.push(cell);
  movedAt = performance.now();
  print(has("comments") ? `${cell}${[" depth 9", ",1", "\t9,9", ";ok"][(stones.length >> 1) % 4]}` : cell);
}

function freeCells(taken, count) {
  const inOrder = Array.from({ length: width * width }, (_, i) => `${i % width},${Math.floor(i / width)}`);
  const doubleThree = has("fouls") ? ["6,7", "8,7", "7,6", "7,8", "7,7"] : [];
  return [...doubleThree, ...inOrder].filter((cell) => !taken.includes(cell)).slice(0, count);
}

function answerSwap2(lines) {
  const marks = lines.filter((line) => !has("needs-owners") || line.split(",").length === 3);
  const lay = (count) => print(freeCells(marks, count).join(" "));
  if (has("miscounts")) lay(4);
  else if (has("lays-twice-on-a-cell")) print("1,1 2,2 1,1");
  else if (marks.length === 0) lay(3);
  else if (has("tires")) print("ERROR tired");
  else if (has("swaps")) print("SWAP");
  else lay(has("lays-more") && marks.length === 3 ? 2 : 1);
}

function obey(line) {
  log(thinking ? `INTERRUPTED BY ${line}` : line);
  const [command, argument, value] = line.split(" ");
  if (opening && command === "DONE") {
    answerSwap2(opening);
    opening = undefined;
  } else if (opening) opening.push(line);
  else if (inBoard && command === "DONE") {
    inBoard = false;
    move();
  } else if (inBoard) stones.push(line.split(",", 2).join());
  else if (command === "SWAP2BOARD" && has("swap2")) opening = [];
  else if (command === "START" || (command === "RECTSTART" && has("rectangles"))) {
    width = Number.parseInt(argument, 10);
    if (!has("never-starts")) print(has("refuses-size") ? "ERROR unsupported size" : "OK");
  } else if (command === "RESTART") {
    stones = [];
    if (!has("ignores-restart")) print(has("refuses-restart") ? "UNKNOWN command" : "OK");
  } else if (command === "INFO") {
    info[argument] = value;
    if (argument === "rule" && has("lacks-rule")) print("ERROR unknown rule");
  } else if (command === "BOARD") inBoard = true;
  else if (command === "BEGIN") move();
  else if (command === "TURN" || command === "PLAY") {
    stones.push(argument);
    if (command === "TURN") move();
    else print(argument);
  } else if (command === "END" && !has("lingers")) process.exit(0);
  else if (has("says-unknown")) print(`UNKNOWN ${command}`);
  else if (has("says-error")) print(`ERROR no command ${command}`);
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
  if (has("drops-early-input") && performance.now() - movedAt < 8) return;
  const lines = (unread + data).split("\r\n");
  unread = lines.pop();
  lines.forEach(obey);
});
