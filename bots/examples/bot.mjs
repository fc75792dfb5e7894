// A bot for inarow: edit choose_move, and run it. Node.js before 22 needs the ws package: npm install ws
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";

/**
 * board[row][col] is "x", "o" or "", and game has k, rule, moves and clock. Returns [row, col].
 * @type {(board: string[][], side: string, game: any) => number[] | Promise<number[]>}
 */
function choose_move(board, _side, _game) {
  const free = board.flatMap((marks, row) => marks.flatMap((mark, col) => (mark ? [] : [[row, col]])));
  return free[Math.floor(Math.random() * free.length)];
}

const text = /** @type {const} */ ({ type: "string" });
const options = { url: text, name: text, tournament: text, size: text, k: text, games: text };
if (process.argv.slice(2).some((word) => word.startsWith("-") && !(word.split("=")[0].slice(2) in options))) {
  console.error(`The flags, each with a value: --${Object.keys(options).join(" --")}`);
  process.exit(2);
}
const { name, ...args } = parseArgs({ options }).values;
const [tournament, link] = (args.tournament ?? "").split("#/t/").reverse();
const url = (args.url ?? link ?? "ws://127.0.0.1:8080").replace(/^http/, "ws").replace(/(\/ws)?\/*$/, "/ws");
const settings = { size: Number(args.size) || args.size, k: Number(args.k) || args.k };
const digest = createHash("sha256").update(`${url} ${name ?? ""}`);
const tokenFile = `${digest.digest("hex").slice(0, 12)}.token`;
const lasting = name || tournament; // otherwise each copy is a new player, so two can meet
const Socket = globalThis.WebSocket ?? (await import("ws")).default;
const games = new Map();
const sent = new Map();
let token = (lasting && existsSync(tokenFile) && readFileSync(tokenFile, "utf8").trim()) || null;
let [myId, played] = ["", 0];

/** @typedef {(type: string, fields?: any) => void} Send */
/** @type {(message: any, game: any, send: Send) => Promise<void>} */
async function play({ result, reason, turn, ply }, game, send) {
  if (result) {
    games.delete(game.game);
    const outcome = result === game.you ? "won" : ["x", "o"].includes(result) ? "lost" : result;
    console.log(`Game ${game.game}: ${outcome} (${reason})`);
    if (result !== "aborted" && ++played === Number(args.games)) process.exit(0);
    if (!games.size && !tournament) send("seek", settings);
  } else if (turn === game.you) {
    const board = Array.from({ length: game.size }, () => Array(game.size).fill(""));
    for (const [index, [row, col]] of game.moves.entries()) board[row][col] = "xo"[index % 2];
    const [row, col] = await choose_move(board, game.you, game);
    send("move", { game: game.game, row, col, ply: ply + 1 });
  }
}

/** @type {(message: any, send: Send) => Promise<void>} */
async function receive(message, send) {
  const { type, code, game } = message;
  if (type === "welcome") {
    [myId, token] = [message.player.id, message.token];
    if (lasting) writeFileSync(tokenFile, message.token, { mode: 0o600 });
    console.log(`Playing as ${message.player.name} on ${url}`);
    for (const id of games.keys()) if (!message.games.includes(id)) send("watch", { game: id }); // it ended
    if (tournament) send("tournament_watch", { tournament });
    else if (!games.size && !message.games.length) send("seek", settings);
  } else if (type === "tournament" && message.tournament === tournament) {
    const row = message.standings.find((/** @type {any} */ { player }) => player.id === myId);
    if (message.status === "finished") {
      console.log(`The tournament is over${row ? `: rank ${row.rank}` : ""}`);
      process.exit(0);
    }
    // If we may not enter, the error says why.
    if (!row || ["left", "removed"].includes(row.state)) send("tournament_enter", { tournament });
  } else if (type === "error") {
    console.error(`Error (${code}): ${message.message}`);
    if (["rate_limited", "unavailable", "too_many"].includes(code)) {
      await sleep(message.retry_ms ?? 1000);
      send(message.request, sent.get(`${message.request} ${game}`));
    } else if (code === "bad_token") {
      games.clear();
      send("hello", { name, bot: true });
    } else if (["cell_taken", "off_board"].includes(code)) send("resign", { game });
    else if (["bad_field", "unknown_tournament", "wrong_status"].includes(code)) process.exit(1);
  } else if (type === "state") games.set(game, message);
  else if (type === "moved" && games.has(game)) {
    const { row, col, clock, ply, turn } = message;
    Object.assign(games.get(game), { clock, ply, turn }).moves.push([row, col]);
  }
  if (["state", "moved", "over"].includes(type) && games.has(game))
    await play(message, games.get(game), send);
}

for (;;) {
  const socket = new Socket(url);
  /** @type {Send} */
  const send = (type, fields) => {
    sent.set(`${type} ${fields?.game}`, fields);
    socket.send(JSON.stringify({ type, ...fields }));
  };
  let inbox = Promise.resolve(); // one message at a time, also while choose_move awaits
  socket.onopen = () => send("hello", { name, bot: true, token });
  socket.onmessage = ({ data }) => {
    inbox = inbox.then(() => receive(JSON.parse(data), send));
  };
  await new Promise((ended) => Object.assign(socket, { onclose: ended, onerror: ended }));
  console.error(`No connection to ${url}; trying again`);
  await Promise.all([inbox, sleep(500 + Math.random() * 1000)]);
}
