// A bot for inarow: edit choose_move, and run it. Node.js before 22 needs the ws package: npm install ws
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";

/**
 * Returns the [row, col] to play, counted from 0. This one plays at random. It may be async.
 * @param {string[][]} _board board[row][col] is "x", "o" or ""
 * @param {string} _side the mark that you place; "x" moves first
 * @param {Message} game has the legal_moves, k (how many in a row win), rule, gravity, the moves so far and,
 *   if it is timed, the clock
 * @returns {number[] | Promise<number[]>}
 */
function choose_move(_board, _side, game) {
  const free = game.legal_moves;
  return free[Math.floor(Math.random() * free.length)];
}

/**
 * Only for swap2. Returns one of the choices. It may be async.
 * @param {string[][]} _board
 * @param {string[]} choices "x" or "o" to play that side, "more" to lay two marks
 * @param {Message} _game
 * @returns {string | Promise<string>}
 */
function choose_side(_board, choices, _game) {
  return choices[Math.floor(Math.random() * choices.length)];
}

// The rest of this file talks to the server. You can leave it as it is.

/** @typedef {Record<string, any>} Message */
/** @typedef {ReturnType<typeof parseOptions>} Options */

const DEFAULT_SERVER = "ws://127.0.0.1:8080";
const ERRORS_TO_WAIT_OUT = ["rate_limited", "unavailable", "too_many"];
const ILLEGAL_MOVE_ERRORS = ["cell_taken", "off_board", "column_full", "wrong_row", "forbidden_move"];
const FATAL_ERRORS = ["bad_field", "unknown_tournament", "wrong_status"];
/** @type {Record<string, Message>} */
const GAMES = {
  "tic-tac-toe": { rows: 3, cols: 3, k: 3 },
  connect4: { rows: 6, cols: 7, k: 4, gravity: true },
  gomoku: { rows: 15, cols: 15, k: 5 },
  swap2: { rows: 15, cols: 15, k: 5, rule: "exact", opening_rule: "swap2" },
  renju: { rows: 15, cols: 15, k: 5, rule: "renju" },
};

/** One player. Each on... method handles one type of message from the server. */
class Bot {
  playerId = "";
  /** @type {Map<string, Message>} the unfinished ones, by id */
  games = new Map();
  gamesPlayed = 0;
  /** @type {WebSocket | undefined} */
  socket;
  /** @type {Map<string, string>} by type and game */
  lastSent = new Map();

  /** @param {Options} options */
  constructor(options) {
    this.options = options;
    this.tokenFile = tokenFileFor(options);
    this.token = null;
    if (this.tokenFile && existsSync(this.tokenFile)) {
      this.token = readFileSync(this.tokenFile, "utf8").trim() || null;
    }
  }

  /** @param {Message} message */
  receive(message) {
    switch (message.type) {
      case "welcome":
        return this.onWelcome(message);
      case "state":
        return this.onState(message);
      case "moved":
        return this.onMoved(message);
      case "over":
        return this.onOver(message);
      case "tournament":
        return this.onTournament(message);
      case "error":
        return this.onError(message);
    }
  }

  /**
   * The answer to hello. A state follows for each game that we are still in.
   * @param {Message} welcome
   */
  onWelcome(welcome) {
    const { url, tournament } = this.options;
    this.playerId = welcome.player.id;
    this.token = welcome.token;
    if (this.tokenFile) writeFileSync(this.tokenFile, welcome.token, { mode: 0o600 });
    console.log(`Playing as ${welcome.player.name} on ${url}`);

    const endedWhileAway = [...this.games.keys()].filter((id) => !welcome.games.includes(id));
    for (const id of endedWhileAway) this.send("watch", { game: id }); // its state has the result
    if (tournament) this.send("tournament_watch", { tournament });
    else if (this.games.size === 0 && welcome.games.length === 0) this.seek();
  }

  /**
   * Everything about one game. It comes again after a choice in swap2, which may change our side.
   * @param {Message} game
   */
  async onState(game) {
    this.games.set(game.game, game);
    if (game.status === "over") this.onOver(game);
    else await this.moveIfOurTurn(game);
  }

  /**
   * Either side has moved.
   * @param {Message} moved
   */
  async onMoved(moved) {
    const game = this.games.get(moved.game);
    if (!game) return;
    game.moves.push([moved.row, moved.col]);
    for (const field of ["ply", "turn", "clock", "phase", "forbidden"]) game[field] = moved[field];
    await this.moveIfOurTurn(game);
  }

  /**
   * A game has ended.
   * @param {Message} over
   */
  onOver(over) {
    const game = this.games.get(over.game);
    if (!game) return;
    this.games.delete(over.game);
    const result = outcome(over.result, game.you);
    console.log(`Game ${over.game}: ${result} (${over.reason})${over.detail ? ` [${over.detail}]` : ""}`);
    if (result === "lost" && over.reason === "time") console.error(`Your time ran out in game ${over.game}`);
    if (over.result !== "aborted") {
      this.gamesPlayed++;
      if (this.gamesPlayed === this.options.games) process.exit(0);
    }
    if (this.games.size === 0 && !this.options.tournament) this.seek();
  }

  /**
   * Everything about a tournament. The server starts its games for us.
   * @param {Message} message
   */
  onTournament({ tournament, status, standings }) {
    if (tournament !== this.options.tournament) return;
    const ourRow = standings.find((/** @type {Message} */ row) => row.player.id === this.playerId);
    if (status === "finished") {
      console.log(ourRow ? `The tournament is over: rank ${ourRow.rank}` : "The tournament is over");
      process.exit(0);
    }
    // If we may not enter, the error says why.
    if (!ourRow || ["left", "removed"].includes(ourRow.state)) this.send("tournament_enter", { tournament });
  }

  /**
   * The server has refused a request.
   * @param {Message} error
   */
  async onError({ code, message, request, game, retry_ms = 1000 }) {
    console.error(`Error (${code}): ${message}`);
    if (ERRORS_TO_WAIT_OUT.includes(code)) {
      await sleep(retry_ms);
      const refused = this.lastSent.get(`${request} ${game}`);
      if (refused) this.socket?.send(refused);
    } else if (code === "bad_token") {
      // The server doesn't know us, so start as a new player.
      this.games.clear();
      this.token = null;
      this.sayHello();
    } else if (ILLEGAL_MOVE_ERRORS.includes(code)) {
      this.send("resign", { game, cause: "illegal_move" });
    } else if (code === "wrong_status" && request === "choose") {
      // A choice that arrived twice.
    } else if (FATAL_ERRORS.includes(code)) {
      process.exit(1);
    }
  }

  /** @param {Message} game */
  async moveIfOurTurn(game) {
    if (game.turn !== game.you) return;
    const board = boardOf(game);
    game.legal_moves = legalMovesIn(game, board);
    if (game.phase === "choose") {
      const choices = game.ply === 3 ? ["x", "o", "more"] : ["x", "o"];
      this.send("choose", { game: game.game, choice: await choose_side(board, choices, game) });
      return;
    }
    // The ply is the move's number. With it, a move that is sent twice is played once.
    const ply = game.ply + 1;
    const [row, col] = await choose_move(board, markAfter(game.ply), game);
    this.send("move", { game: game.game, row, col, ply });
  }

  /** With variants, the server lets us play rectangles, gravity, renju and swap2. */
  sayHello() {
    this.send("hello", { name: this.options.name, bot: true, variants: true, token: this.token });
  }

  seek() {
    this.send("seek", this.options.rules);
  }

  /**
   * @param {string} type
   * @param {Message} fields
   */
  send(type, fields) {
    const request = JSON.stringify({ type, ...fields });
    this.lastSent.set(`${type} ${fields.game}`, request);
    this.socket?.send(request);
  }

  /**
   * Plays over one connection, until it ends.
   * @param {WebSocket} socket
   */
  async play(socket) {
    this.socket = socket;
    // Messages are handled one at a time, also while choose_move awaits.
    let handled = Promise.resolve();
    socket.onopen = () => this.sayHello();
    socket.onmessage = ({ data }) => {
      handled = handled.then(() => this.receive(JSON.parse(data)));
    };
    await new Promise((ended) => {
      socket.onclose = ended;
      socket.onerror = ended;
    });
    console.error(`No connection to ${this.options.url}; trying again`);
    await handled;
  }
}

/** @param {number} moveCount */
function markAfter(moveCount) {
  return moveCount % 2 === 0 ? "x" : "o";
}

/** @param {Message} game */
function boardOf({ rows, cols, moves }) {
  const board = Array.from({ length: rows }, () => Array(cols).fill(""));
  for (const [index, [row, col]] of moves.entries()) board[row][col] = markAfter(index);
  return board;
}

/**
 * @param {Message} game under renju its `forbidden` lists x's fouls
 * @param {string[][]} board
 */
function legalMovesIn({ rows, gravity, forbidden = [] }, board) {
  const cells = board.flatMap((marks, row) => marks.map((_, col) => [row, col]));
  const free = cells.filter(([row, col]) => board[row][col] === "");
  if (gravity) return free.filter(([row, col]) => row === rows - 1 || board[row + 1][col] !== "");
  const fouls = new Set(forbidden.map(String));
  return free.filter((cell) => !fouls.has(String(cell)));
}

/**
 * @param {string} result
 * @param {string} ourSide
 */
function outcome(result, ourSide) {
  if (result === "draw" || result === "aborted") return result;
  return result === ourSide ? "won" : "lost";
}

/**
 * The token is the player's password. With no file each run is a new player, so two copies can meet.
 * @param {Options} options
 */
function tokenFileFor({ url, name = "", tournament }) {
  if (!name && !tournament) return undefined;
  const digest = createHash("sha256").update(`${url} ${name}`).digest("hex");
  return `${digest.slice(0, 12)}.token`;
}

/**
 * Takes the address of the page as well as that of the socket.
 * @param {string} address
 */
function socketUrl(address) {
  const server = address.replace(/^http/, "ws").replace(/(\/ws)?\/*$/, "");
  return `${server}/ws`;
}

/**
 * What is no number goes to the server as it is, whose error then names the flag.
 * @param {string} [text]
 */
function numberIfPossible(text) {
  return Number(text) || text;
}

function readFlags() {
  const text = /** @type {const} */ ({ type: "string" });
  const bare = /** @type {const} */ ({ type: "boolean" });
  const board = { size: text, rows: text, cols: text, gravity: bare, "no-gravity": bare };
  const rules = { game: text, ...board, k: text, rule: text, "opening-rule": text };
  const options = { url: text, name: text, tournament: text, games: text, ...rules };
  try {
    return parseArgs({ options }).values;
  } catch (error) {
    return wrongUsage(
      `${/** @type {Error} */ (error).message}\nThe flags: --${Object.keys(options).join(" --")}`,
    );
  }
}

/**
 * @param {string} advice
 * @returns {never}
 */
function wrongUsage(advice) {
  console.error(advice);
  process.exit(2);
}

/**
 * Those of --game, with the other flags laid over them.
 * @param {ReturnType<typeof readFlags>} flags
 */
function rulesToSeek(flags) {
  const names = Object.keys(GAMES);
  if (flags.game && !names.includes(flags.game)) wrongUsage(`--game must be one of: ${names.join(", ")}`);
  const game = GAMES[flags.game ?? ""] ?? {};
  const board = flags.size ? {} : game;
  return {
    size: numberIfPossible(flags.size),
    rows: numberIfPossible(flags.rows) ?? board.rows,
    cols: numberIfPossible(flags.cols) ?? board.cols,
    k: numberIfPossible(flags.k) ?? game.k,
    rule: flags.rule ?? game.rule,
    gravity: flags["no-gravity"] ? false : (flags.gravity ?? game.gravity),
    opening_rule: flags["opening-rule"] ?? game.opening_rule,
  };
}

function parseOptions() {
  const flags = readFlags();
  // A tournament's link also names its server.
  const [tournament, linkedServer] = (flags.tournament ?? "").split("#/t/").reverse();
  return {
    url: socketUrl(flags.url ?? linkedServer ?? DEFAULT_SERVER),
    name: flags.name,
    tournament,
    rules: rulesToSeek(flags),
    games: Number(flags.games),
  };
}

const options = parseOptions();
const bot = new Bot(options);
const Socket = globalThis.WebSocket ?? (await import("ws")).default;
while (true) {
  await bot.play(new Socket(options.url));
  await sleep(500 + Math.random() * 1000);
}
