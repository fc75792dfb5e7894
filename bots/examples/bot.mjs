// Plays on an inarow server with the choose_move in my_bot.mjs, and writes that file if there is none.
//
// Your code goes in my_bot.mjs, so you can leave this file as it is, or replace it with a newer one.
// It needs Node.js 18 or later, and before 22 also the ws package: npm install ws
//
// From the top: what choose_move is given, running it, talking to the server, and the command line.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, realpathSync, rmSync, statSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import { inspect, isDeepStrictEqual, parseArgs } from "node:util";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";

const STARTER_FILE = "my_bot.mjs";
const STARTER = `// Your bot. This file is yours: nothing overwrites it.
export { choose_move, choose_side };

/**
 * Returns the [row, col] to play, counted from 0 at the top left. This one plays at random. It may be async.
 * @param {string[][]} board board[row][col] is "x", "o" or ""
 * @param {string} side the mark that you place; "x" moves first
 * @param {Record<string, any>} game has the legal_moves, rows, cols, k (how many in a row win), rule,
 *   gravity, the moves so far and, if it is timed, the clock
 */
function choose_move(board, side, game) {
  return game.legal_moves[Math.floor(Math.random() * game.legal_moves.length)];
}

/**
 * Only for swap2. Returns one of the choices. It may be async.
 * @param {string[][]} board
 * @param {string[]} choices "x" or "o" to play that side, "more" to lay two marks
 * @param {Record<string, any>} game
 */
function choose_side(board, choices, game) {
  return choices[Math.floor(Math.random() * choices.length)];
}
`;

/** @typedef {string[][]} Board */
/** @typedef {Record<string, any>} Message */
/** @typedef {{choose_move: Function, choose_side?: Function}} Strategy */
/** @typedef {ReturnType<typeof parseOptions>} Options */

/** Ends the program. Its message says why. */
class CannotPlay extends Error {}

// ---- What choose_move is given ----

/** @param {number} moveCount */
function markAfter(moveCount) {
  return moveCount % 2 === 0 ? "x" : "o";
}

/**
 * @param {string} mark
 * @param {Board} board
 */
function cellsWith(mark, board) {
  const cells = board.flatMap((marks, row) => marks.map((_, col) => [row, col]));
  return cells.filter(([row, col]) => board[row][col] === mark);
}

/**
 * @param {Message} game
 * @param {Board} board
 */
function legalMovesIn({ rows, gravity, forbidden = [] }, board) {
  const free = cellsWith("", board);
  if (gravity) return free.filter(([row, col]) => row === rows - 1 || board[row + 1][col] !== "");
  const fouls = new Set(forbidden.map(String)); // the server lists them under renju
  return free.filter((cell) => !fouls.has(String(cell)));
}

/**
 * The board, side and game for choose_move, from the server's state of a game.
 * @param {Message} game
 * @returns {[Board, string, Message]}
 */
function argumentsFor(game) {
  const board = Array.from({ length: game.rows }, () => Array(game.cols).fill(""));
  for (const [index, [row, col]] of game.moves.entries()) board[row][col] = markAfter(index);
  return [board, markAfter(game.moves.length), { ...game, legal_moves: legalMovesIn(game, board) }];
}

/**
 * The arguments of choose_move, for your tests: choose_move(...position("xx. oo. ...", { k: 3 })).
 * @param {string} drawing
 * @param {Message} settings
 */
export function position(drawing, settings = {}) {
  const lines = drawing.trim().split(/\s+/);
  const [rows, cols] = [lines.length, lines[0].length];
  if (!lines.every((line) => /^[xo.]+$/.test(line) && line.length === cols)) {
    throw new Error("Draw rows of one length from x, o and dots, with spaces between the rows");
  }
  const board = lines.map((line) => [...line]);
  const cells = { x: cellsWith("x", board), o: cellsWith("o", board) };
  if (![0, 1].includes(cells.x.length - cells.o.length)) {
    throw new Error("x moves first, so draw as many x as o, or one more");
  }
  const ply = cells.x.length + cells.o.length;
  const moves = Array.from({ length: ply }, (_, index) => cells[markAfter(index)].pop());
  const shape = { rows, cols, size: Math.max(rows, cols) };
  const rules = { k: Math.min(rows, cols), rule: "freestyle", gravity: false };
  const play = { moves, ply, you: markAfter(ply), turn: markAfter(ply), clock: null };
  return argumentsFor({ ...shape, ...rules, ...play, ...settings });
}

// ---- Running your code ----

/**
 * @param {string} file
 * @returns {Promise<Strategy>}
 */
async function loadStrategy(file) {
  if (!existsSync(file) || !statSync(file).isFile()) throw new CannotPlay("There is no such file.");
  const source = readFileSync(file, "utf8");
  if (source.includes("\0")) throw new CannotPlay("It is saved as UTF-16. Save it as UTF-8.");
  if (/^const Socket = globalThis\.WebSocket/m.test(source)) {
    throw new CannotPlay("It is a whole bot, which plays when loaded. Copy its choose_move into my_bot.mjs.");
  }
  const strategy = await import(pathToFileURL(file).href);
  if (typeof strategy.choose_move !== "function") {
    throw new CannotPlay("It exports no function called choose_move. Add the line: export { choose_move };");
  }
  return strategy;
}

/**
 * As Node.js would print it, but without the calls that lead to your code.
 * @param {unknown} error
 */
function traceOf(error) {
  const isOurs = (/** @type {string} */ line) =>
    line.includes(import.meta.url) || /\bnode:internal/.test(line);
  const lines = inspect(error).split("\n");
  return lines.filter((line) => !isOurs(line)).join("\n");
}

/**
 * @param {unknown} error
 * @param {string} file
 */
function whyNotLoaded(error, file) {
  if (error instanceof CannotPlay) return error.message;
  // A failed import doesn't say on which line a syntax error is, but node --check does.
  const check = spawnSync(process.execPath, ["--check", file], { encoding: "utf8" });
  return `\n${check.status ? check.stderr.split("\n    at ")[0] : traceOf(error)}`;
}

/**
 * @param {string} cause
 * @param {string} explanation is printed, and not sent
 */
function resign(cause, explanation) {
  return { type: "resign", cause, explanation };
}

/** @param {unknown} answer */
function shown(answer) {
  return inspect(answer, { breakLength: Infinity, compact: true }).slice(0, 80);
}

/**
 * @param {Strategy} strategy
 * @param {Message} game
 */
async function askForMove(strategy, game) {
  const [board, side, details] = argumentsFor(game);
  // A copy, since choose_move may change its arguments.
  const legalMoves = new Set(details.legal_moves.map(String));
  const answer = await strategy.choose_move(board, side, details);
  const [row, col] = answer?.[Symbol.iterator] ? answer : [];
  if (!Number.isInteger(row) || !Number.isInteger(col)) {
    return resign("illegal_move", `choose_move returned ${shown(answer)}, which is not a [row, col]`);
  }
  if (!legalMoves.has(String([row, col]))) {
    return resign("illegal_move", `choose_move returned ${shown(answer)}, which is not a legal move`);
  }
  // The ply is the move's number. With it, a move that is sent twice is played once.
  return { type: "move", row, col, ply: game.ply + 1 };
}

/**
 * @param {Strategy} strategy
 * @param {Message} game
 */
async function askForSide(strategy, game) {
  const [board, , details] = argumentsFor(game);
  const choices = game.ply === 3 ? ["x", "o", "more"] : ["x", "o"];
  const choice = strategy.choose_side ? await strategy.choose_side(board, [...choices], details) : "o";
  if (!choices.includes(choice)) {
    return resign("illegal_move", `choose_side returned ${shown(choice)}, which is not in ${shown(choices)}`);
  }
  return { type: "choose", choice };
}

/**
 * The request to send on our turn: a move, a choice of side, or a resignation.
 * @param {Strategy} strategy
 * @param {Message} game
 */
async function decide(strategy, game) {
  try {
    return game.phase === "choose" ? await askForSide(strategy, game) : await askForMove(strategy, game);
  } catch (error) {
    return resign("crash", `your code threw an exception\n${traceOf(error)}`);
  }
}

/**
 * All that the second thread does. First it says whether the file could be loaded.
 * @param {string} file
 */
async function answerQuestions(file) {
  try {
    const strategy = await loadStrategy(file);
    parentPort?.on("message", async (game) => parentPort?.postMessage(await decide(strategy, game)));
    parentPort?.postMessage({ loaded: true });
  } catch (error) {
    parentPort?.postMessage({ problem: whyNotLoaded(error, file) });
  }
}

/** Runs your code in a second thread, which can be stopped even in an endless loop. */
class StrategyThread {
  /** @type {Worker | undefined} */
  worker;
  /** @type {(answer?: Message) => void} */
  deliver = () => {};

  /** @param {string} file */
  constructor(file) {
    this.file = file;
  }

  async load() {
    const worker = new Worker(new URL(import.meta.url), { workerData: { strategyFile: this.file } });
    this.worker = worker;
    worker.on("message", (answer) => this.worker === worker && this.deliver(answer));
    worker.on("error", (error) => console.error(traceOf(error)));
    worker.on("exit", () => this.worker === worker && this.stop());
    const answer = await this.receive(`${this.file} is still loading. Has it a loop outside any function?`);
    if (answer?.loaded) return;
    this.stop();
    throw new CannotPlay(`Cannot load ${this.file}. ${answer?.problem ?? "Its thread ended."}`);
  }

  /**
   * Gives undefined if the thread has ended.
   * @param {Message} game
   */
  async decide(game) {
    if (!this.worker) return undefined;
    this.worker.postMessage(game);
    return await this.receive(`choose_move is still thinking in game ${game.game}`);
  }

  /**
   * @param {string} warningIfSlow
   * @returns {Promise<Message | undefined>}
   */
  async receive(warningIfSlow) {
    const reminder = setTimeout(() => console.error(warningIfSlow), 10_000);
    const answer = await new Promise((resolve) => {
      this.deliver = resolve;
    });
    clearTimeout(reminder);
    return answer;
  }

  stop() {
    this.worker?.terminate();
    this.worker = undefined;
    this.deliver(undefined);
  }
}

// ---- Talking to the server ----

const ERRORS_TO_WAIT_OUT = ["rate_limited", "unavailable", "too_many"];
const ILLEGAL_MOVE_ERRORS = ["cell_taken", "off_board", "column_full", "wrong_row", "forbidden_move"];
const REQUESTS_IN_A_GAME = ["move", "choose", "resign", "decline"];
const PING_INTERVAL_MS = 10_000;

/**
 * Changes with every move, every choice in swap2 and every take-back.
 * @param {Message} game
 */
function stepOf(game) {
  return `${game.ply} ${game.phase} ${game.takebacks}`;
}

/**
 * With what the server would fill in for those that are left out.
 * @param {Message} settings
 */
function rulesIn(settings) {
  const { size = 3, rows = size, cols = size, k = Math.min(rows, cols) } = settings;
  const { rule = "freestyle", gravity = false, opening_rule = null } = settings;
  return { rows, cols, k, rule, gravity, opening_rule };
}

/**
 * Your code may know only the game that it seeks. Without --time, any clock will do if it is unrated.
 * @param {Message} challenge
 * @param {Message} sought
 */
function suits(challenge, sought) {
  if (!isDeepStrictEqual(rulesIn(challenge), rulesIn(sought))) return false;
  if (challenge.rated && !sought.rated) return false;
  return isDeepStrictEqual(challenge.time, sought.time ?? null) || !(challenge.rated || sought.time);
}

/**
 * @param {string} result
 * @param {string} ourSide
 */
function outcomeOf(result, ourSide) {
  if (result === "draw" || result === "aborted") return result;
  return result === ourSide ? "won" : "lost";
}

/** One player. Each on... method handles one type of message from the server. */
class Bot {
  playerId = "";
  finished = false;
  /** @type {WebSocket | undefined} */
  socket;
  /** @type {Map<string | undefined, Record<string, Message>>} by game, then by type */
  lastSent = new Map();

  /** @type {Map<string, Message>} the unfinished ones, by id */
  games = new Map();
  /** Settles when every turn so far has been taken. */
  turns = Promise.resolve();
  thinkingAbout = "";
  /** @type {Map<string, {step: string, request: Message}>} each game's latest */
  decisions = new Map();
  tally = { won: 0, draw: 0, lost: 0, aborted: 0 };
  gamesPlayed = 0;

  invitationPlayed = false;
  /** @type {Message | undefined} the one to accept, once our seek is cancelled */
  challenge;
  entered = false;
  stalled = false;
  round = 0;

  /**
   * @param {Options} options
   * @param {StrategyThread} strategy
   */
  constructor(options, strategy) {
    this.options = options;
    this.strategy = strategy;
    /** The game to join, and later its latest rematch. */
    this.invitation = options.join;
    this.tokenFile = tokenFileFor(options);
    this.token = null;
    if (this.tokenFile && existsSync(this.tokenFile)) {
      this.token = readFileSync(this.tokenFile, "utf8").trim() || null;
    }
  }

  /** @param {Message} request */
  send(request) {
    this.lastSent.set(request.game, { ...this.lastSent.get(request.game), [request.type]: request });
    this.socket?.send(JSON.stringify(request));
  }

  /** With variants, the server lets us play rectangles, gravity, renju and swap2. */
  sayHello() {
    const { name, joinCode, join } = this.options;
    // On a closed server, an invitation does in place of the join code.
    const code = this.token ? undefined : joinCode || join || undefined;
    this.send({ type: "hello", name, token: this.token, code, bot: true, variants: true });
  }

  askForAGame() {
    if (this.invitationPlayed) this.send({ type: "offer", game: this.invitation, what: "rematch" });
    else if (this.invitation) this.send({ type: "join", game: this.invitation });
    else if (!this.options.tournament && this.games.size === 0) {
      this.send({ type: "seek", ...this.options.settings });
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
      case "challenged":
        return this.onChallenged(message);
      case "cancelled":
        return this.onCancelled();
      case "offered":
        return this.onOffered(message);
      case "declined":
        return this.onDeclined(message);
      case "tournament":
        return this.onTournament(message);
      case "erased":
        return this.onErased();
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
    this.challenge = undefined; // it comes again if it is still open
    if (this.tokenFile) writeFileSync(this.tokenFile, welcome.token, { mode: 0o600 });
    console.log(`Playing as ${welcome.player.name} on ${url}`);

    const endedWhileAway = [...this.games.keys()].filter((id) => !welcome.games.includes(id));
    for (const game of endedWhileAway) this.send({ type: "watch", game }); // its state has the result
    if (tournament) this.send({ type: "tournament_watch", tournament });
    else if (this.games.size === 0 && (this.invitation || welcome.games.length === 0)) this.askForAGame();
  }

  /**
   * Everything about one game. It comes again after a choice in swap2, which may change our side.
   * @param {Message} game
   */
  onState(game) {
    if (this.invitationPlayed && game.game === this.invitation) return;
    if (this.invitation && game.rematch_of === this.invitation) {
      this.invitation = game.game;
      this.invitationPlayed = false;
    }
    this.games.set(game.game, game);
    for (const offer of game.offers) this.onOffered({ ...offer, game: game.game });
    if (game.status === "over") this.onOver(game);
    else if (game.turn === game.you) this.queueTurn(game.game);
  }

  /**
   * Either side has moved.
   * @param {Message} moved
   */
  onMoved(moved) {
    const game = this.games.get(moved.game);
    if (!game) return;
    game.moves.push([moved.row, moved.col]);
    for (const field of ["ply", "turn", "deadline_ms", "phase", "forbidden"]) game[field] = moved[field];
    game.clock = moved.clock ?? null;
    if (game.turn === game.you) this.queueTurn(game.game);
  }

  /**
   * A game has ended.
   * @param {Message} over
   */
  onOver(over) {
    const game = this.games.get(over.game);
    if (!game) return;
    this.reportResult(game, over);
    this.forgetGame(game.game);
    if (this.invitation && game.game !== this.invitation) return; // a game left from an earlier run
    this.invitationPlayed = Boolean(this.invitation);
    if (over.result !== "aborted" || this.invitation) this.gamesPlayed++;
    if (this.gamesPlayed === this.options.games) this.finished = true;
    else this.askForAGame();
  }

  /**
   * Someone asks us for a game.
   * @param {Message} challenge
   */
  onChallenged(challenge) {
    if (this.options.tournament || this.invitation || this.games.size > 0 || this.challenge) {
      this.declineChallenge(challenge, "this bot is busy");
    } else if (!suits(challenge, this.options.settings)) {
      this.declineChallenge(challenge, "it is not the game that this bot seeks");
    } else {
      this.challenge = challenge;
      this.send({ type: "cancel" }); // or the seek might become a second game
    }
  }

  /** Our seek is gone, though it may have become a game first. */
  onCancelled() {
    const { challenge } = this;
    this.challenge = undefined;
    if (challenge && this.games.size > 0) this.declineChallenge(challenge, "this bot is busy");
    else if (challenge) this.send({ type: "join", game: challenge.game });
  }

  /**
   * @param {Message} challenge
   * @param {string} reason
   */
  declineChallenge({ game, player }, reason) {
    console.log(`Declined a challenge from ${player.name}: ${reason}`);
    this.send({ type: "decline", game, what: "challenge" });
  }

  /**
   * We take no move back. An offer of a draw ends by itself when we move.
   * @param {Message} offer
   */
  onOffered({ game, what, side }) {
    const you = this.games.get(game)?.you;
    if (you && what === "takeback" && side !== you) this.send({ type: "decline", game, what });
  }

  /** @param {Message} declined */
  onDeclined({ what, game }) {
    if (what === "challenge") this.lastSent.delete(game);
    if (what !== "rematch" || game !== this.invitation) return;
    console.log("The rematch was declined");
    this.finished = true;
  }

  /**
   * Everything about a tournament. The server starts its games for us.
   * @param {Message} tournament
   */
  onTournament(tournament) {
    if (tournament.tournament !== this.options.tournament) return;
    const row = tournament.standings.find((/** @type {Message} */ { player }) => player.id === this.playerId);
    if (tournament.status === "finished") {
      console.log(`The tournament is over${row ? `: rank ${row.rank}, score ${row.points}` : ""}`);
      this.finished = true;
    } else if (!row || ["left", "removed"].includes(row.state)) {
      // If we may not enter, the error says why. The code is used only once, or two bots that
      // have it would take the entry from each other for ever.
      const code = this.entered ? undefined : this.options.code;
      this.send({ type: "tournament_enter", tournament: this.options.tournament, code });
    } else {
      this.reportProgress(tournament, row);
    }
  }

  /** Our player is gone for good. To sign up again would bring its name back. */
  onErased() {
    if (this.tokenFile) rmSync(this.tokenFile, { force: true });
    throw new CannotPlay("This bot's player has been erased from the server");
  }

  /**
   * The server has refused a request.
   * @param {Message} error
   */
  onError({ code, message, request, game, retry_ms = 1000 }) {
    const text = `Error (${code}): ${message}`;
    if (ERRORS_TO_WAIT_OUT.includes(code)) {
      console.error(text);
      setTimeout(() => this.sendAgain(game, request), retry_ms);
    } else if (code === "bad_token") {
      console.error("The server doesn't know the saved token; starting as a new player");
      for (const unfinished of this.games.keys()) this.forgetGame(unfinished);
      this.token = null;
      this.entered = false;
      this.sayHello();
    } else if (code === "bad_code" && request === "hello") {
      const advice = this.options.joinCode ? "Yours is wrong." : "Add --join-code, with that code.";
      throw new CannotPlay(`Error (bad_code): This server asks newcomers for its join code. ${advice}`);
    } else if (code === "bad_code" && this.entered) {
      throw new CannotPlay("Another player has taken over this entry, with its code");
    } else if (code === "bad_code" && !this.options.code) {
      throw new CannotPlay("Error (bad_code): This tournament has a roster. Add --code, with your code.");
    } else if (ILLEGAL_MOVE_ERRORS.includes(code)) {
      console.error(text);
      this.send({ type: "resign", game, cause: "illegal_move" });
    } else if (code === "unknown_game" && this.games.has(game)) {
      console.error(text); // the server was restored from a backup
      this.forgetGame(game);
      this.askForAGame();
    } else if (request === "join" && !this.invitation) {
      this.askForAGame(); // the challenge was withdrawn just before
    } else if (REQUESTS_IN_A_GAME.includes(request)) {
      console.error(text); // it came late, or twice
    } else {
      throw new CannotPlay(text);
    }
  }

  /**
   * @param {string | undefined} gameId
   * @param {string} type
   */
  sendAgain(gameId, type) {
    const request = this.lastSent.get(gameId)?.[type];
    if (request && !(type === "seek" && this.games.size > 0)) this.send(request);
  }

  /** @param {string} gameId */
  forgetGame(gameId) {
    this.games.delete(gameId);
    this.decisions.delete(gameId);
    this.lastSent.delete(gameId);
    if (gameId === this.thinkingAbout) {
      console.error(`choose_move had not returned when game ${gameId} ended, so it was stopped`);
      this.strategy.stop();
    }
  }

  /**
   * Your code is asked about one game at a time, while messages go on arriving.
   * @param {string} gameId
   */
  queueTurn(gameId) {
    this.turns = this.turns.then(async () => {
      const game = this.games.get(gameId);
      if (game && game.turn === game.you) await this.takeTurn(game);
      // Loading may fail while the file is being edited. Then we try again after a game.
      if (!this.strategy.worker) await this.strategy.load().catch((error) => console.error(error.message));
    });
  }

  /** @param {Message} game */
  async takeTurn(game) {
    const step = stepOf(game);
    const earlier = this.decisions.get(game.game);
    // After a lost connection we only send the same again.
    if (earlier?.step === step) return this.send(earlier.request);

    this.thinkingAbout = game.game;
    const answer = await this.strategy.decide(game);
    this.thinkingAbout = "";
    const gameNow = this.games.get(game.game);
    if (!gameNow || stepOf(gameNow) !== step) return;
    const { explanation, ...fields } = answer ?? resign("crash", "the thread that runs your code has ended");
    if (explanation) console.error(`Resigning game ${game.game}: ${explanation}`);
    const request = { ...fields, game: game.game };
    this.decisions.set(game.game, { step, request });
    this.send(request);
  }

  /**
   * @param {Message} game
   * @param {Message} over
   */
  reportResult(game, over) {
    const outcome = outcomeOf(over.result, game.you);
    this.tally[outcome]++;
    const opponent = game.players[game.you === "x" ? "o" : "x"];
    const against = opponent ? ` against ${opponent.name}` : "";
    const detail = over.detail ? ` [${over.detail}]` : "";
    console.log(`Game ${game.game}: ${outcome} (${over.reason}) as ${game.you}${against}${detail}`);
    if (outcome === "lost" && over.reason === "time") console.error(`Your time ran out in game ${game.game}`);
  }

  /**
   * @param {Message} tournament
   * @param {Message} row
   */
  reportProgress({ name, bye, round }, row) {
    if (!this.entered) console.log(`Entered ${name} as ${row.player.name}`);
    if (bye === this.playerId && round !== this.round) console.log(`Round ${round}: you have a bye`);
    const stalled = row.state === "stalled";
    if (stalled && !this.stalled) {
      console.error("After three abandoned games running, this bot gets no more until you start it again");
    }
    this.entered = true;
    this.stalled = stalled;
    this.round = round;
  }

  reportTally() {
    const { won, draw, lost, aborted } = this.tally;
    const text = `Total: ${won} won, ${draw} drawn, ${lost} lost${aborted ? `, ${aborted} aborted` : ""}`;
    if (this.playerId) console.log(text);
  }
}

/**
 * Carries messages both ways over one connection, until the bot has finished or the connection is lost.
 * @param {WebSocket} socket
 * @param {Bot} bot
 */
async function playOn(socket, bot) {
  let opened = false;
  let pinger;
  await new Promise((end, fail) => {
    // A link can die without a word, so one that doesn't answer our ping is given up.
    let awaitsAnswer = true;
    pinger = setInterval(() => {
      if (awaitsAnswer) return end(undefined);
      awaitsAnswer = true;
      bot.send({ type: "ping" });
    }, PING_INTERVAL_MS);
    socket.onclose = end;
    socket.onerror = end;
    socket.onopen = () => {
      opened = true;
      bot.socket = socket;
      bot.lastSent.clear();
      bot.sayHello();
    };
    socket.onmessage = ({ data }) => {
      awaitsAnswer = false;
      try {
        if (!bot.finished) bot.receive(JSON.parse(data));
        if (bot.finished) end(undefined);
      } catch (error) {
        if (error instanceof SyntaxError) end(undefined);
        else fail(error);
      }
    };
  });
  clearInterval(pinger);
  bot.socket = undefined;
  socket.onopen = null;
  socket.onmessage = null;
  socket.close();
  return { opened };
}

/** @returns {Promise<any>} */
async function webSocketClass() {
  try {
    return globalThis.WebSocket ?? (await import("ws")).default;
  } catch {
    throw new CannotPlay("Node.js before 22 needs the ws package: npm install ws");
  }
}

/** @param {Bot} bot */
async function stayConnected(bot) {
  const Socket = await webSocketClass();
  const { url } = bot.options;
  for (let attempt = 1; ; attempt++) {
    // The pause is random, so that a whole class doesn't come back in the same instant.
    const pause = sleep(500 + Math.random() * 1000);
    const { opened } = await playOn(new Socket(url), bot);
    if (bot.finished) return;
    if (opened || attempt === 1) console.error(`No connection to ${url}; trying again`);
    await pause;
  }
}

// ---- The command line ----

const DEFAULT_SERVER = "ws://127.0.0.1:8080";
const DAY_MS = 24 * 60 * 60 * 1000;
/** @type {Record<string, Message>} */
const GAMES = {
  "tic-tac-toe": { rows: 3, cols: 3, k: 3 },
  connect4: { rows: 6, cols: 7, k: 4, gravity: true },
  gomoku: { rows: 15, cols: 15, k: 5 },
  swap2: { rows: 15, cols: 15, k: 5, rule: "exact", opening_rule: "swap2" },
  renju: { rows: 15, cols: 15, k: 5, rule: "renju" },
};
/** Each flag's value, if it takes one, and its meaning. */
const FLAGS = {
  url: ["URL", "the server's address"],
  name: ["NAME", "the name that others see"],
  "join-code": ["CODE", "a closed server's code for newcomers; or set INAROW_JOIN_CODE"],
  strategy: ["FILE", "the file with choose_move, in place of my_bot.mjs"],
  games: ["N", "exit after this many games"],
  join: ["ID", "the id or the link of a game to join"],
  tournament: ["ID", "the id or the link of a tournament to enter"],
  code: ["CODE", "your code, if the tournament has a roster"],
  game: ["GAME", `to seek: ${Object.keys(GAMES).join(", ")}; the next flags override its rules`],
  size: ["N", "the side of a square board"],
  rows: ["N", "with --cols, in place of --size"],
  cols: ["N", "with --rows, in place of --size"],
  k: ["N", "how many in a row win; by default a whole side"],
  rule: ["RULE", "freestyle, exact or renju"],
  gravity: ["", "marks fall to the bottom"],
  "no-gravity": ["", "marks stay where they are put"],
  "opening-rule": ["RULE", "swap2"],
  time: ["TIME", "3+2 (minutes, and seconds added) or 5s (a move)"],
  rated: ["", "play for a rating"],
  help: ["", "show this list"],
};

/**
 * @param {string} advice
 * @returns {never}
 */
function wrongUsage(advice) {
  console.error(`${advice}\n--help lists the flags.`);
  process.exit(2);
}

function showHelp() {
  for (const [flag, [value, meaning]] of Object.entries(FLAGS)) {
    console.log(`--${flag} ${value}`.padEnd(22) + meaning);
  }
  process.exit(0);
}

/** @returns {Message} */
function readFlags() {
  /** @type {Record<string, {type: "string" | "boolean"}>} */
  const options = {};
  for (const [flag, [value]] of Object.entries(FLAGS)) options[flag] = { type: value ? "string" : "boolean" };
  try {
    return parseArgs({ options }).values;
  } catch (error) {
    return wrongUsage(/** @type {Error} */ (error).message);
  }
}

/**
 * @param {Message} flags
 * @param {string} flag
 */
function wholeNumber(flags, flag) {
  if (flags[flag] === undefined) return undefined;
  const number = Number(flags[flag]);
  return Number.isInteger(number) ? number : wrongUsage(`--${flag} must be a whole number`);
}

/**
 * 3+2 is three minutes each, and two seconds more for every move. 5s is five seconds a move.
 * @param {string} text
 */
function timeControl(text) {
  const clock = /^\s*(\d+(?:\.\d+)?)\s*\+\s*(\d+(?:\.\d+)?)\s*$/.exec(text);
  const limit = /^\s*(\d+(?:\.\d+)?)\s*s\s*$/.exec(text);
  if (clock) {
    const initial_ms = Math.round(Number(clock[1]) * 60_000);
    const increment_ms = Math.round(Number(clock[2]) * 1000);
    if (initial_ms >= 100 && initial_ms <= DAY_MS && increment_ms <= DAY_MS)
      return { initial_ms, increment_ms };
  } else if (limit) {
    const move_ms = Math.round(Number(limit[1]) * 1000);
    if (move_ms >= 100 && move_ms <= DAY_MS) return { move_ms };
  }
  return wrongUsage(
    "--time must be like 3+2 (minutes, and seconds added a move) or 5s (a move), from 0.1 s to 24 hours",
  );
}

/**
 * Those of --game, with the other flags laid over them.
 * @param {Message} flags
 */
function settingsToSeek(flags) {
  const names = Object.keys(GAMES);
  if (flags.game && !names.includes(flags.game)) wrongUsage(`--game must be one of: ${names.join(", ")}`);
  const game = GAMES[flags.game] ?? {};
  const board = flags.size ? {} : game;
  return {
    size: wholeNumber(flags, "size"),
    rows: wholeNumber(flags, "rows") ?? board.rows,
    cols: wholeNumber(flags, "cols") ?? board.cols,
    k: wholeNumber(flags, "k") ?? game.k,
    rule: flags.rule ?? game.rule,
    gravity: flags["no-gravity"] ? false : (flags.gravity ?? game.gravity),
    opening_rule: flags["opening-rule"] ?? game.opening_rule,
    time: flags.time === undefined ? undefined : timeControl(flags.time),
    rated: flags.rated,
  };
}

/**
 * Someone who asks only for a large board most likely wants five in a row.
 * @param {Message} settings
 */
function warnOfALongRow(settings) {
  const { k } = rulesIn(settings);
  if (settings.k === undefined && k > 5) {
    console.error(`Without --k, this board means ${k} in a row. For five in a row, add --k 5`);
  }
}

/**
 * Takes the address of the page as well as that of the socket.
 * @param {string} address
 */
function socketUrl(address) {
  const server = address.replace(/^http/, "ws").replace(/(\/ws)?\/*$/, "");
  if (!/^wss?:\/\/[^#]+$/.test(server) || !URL.canParse(server)) {
    wrongUsage("--url must be like ws://HOST:PORT/ws or wss://HOST/ws");
  }
  return `${server}/ws`;
}

/**
 * The token is the player's password. With no file each run is a new player, so two copies can meet.
 * @param {Options} options
 */
function tokenFileFor({ url, name = "", tournament, code }) {
  if (!name && !tournament) return undefined;
  const owner = `${url} ${code || name}`;
  return `${createHash("sha256").update(owner).digest("hex").slice(0, 12)}.token`;
}

function parseOptions() {
  const flags = readFlags();
  if (flags.help) showHelp();
  if (flags.join && flags.tournament) wrongUsage("--join is not allowed with --tournament");
  if (flags.code && !flags.tournament) wrongUsage("--code needs --tournament");
  // A link also names its server.
  const [tournament, tournamentServer] = (flags.tournament ?? "").trim().split("#/t/").reverse();
  const [join, gameServer] = (flags.join ?? "").trim().split("#/g/").reverse();
  return {
    url: socketUrl(flags.url || tournamentServer || gameServer || DEFAULT_SERVER),
    name: flags.name,
    joinCode: (flags["join-code"] || process.env.INAROW_JOIN_CODE || "").trim(),
    strategy: flags.strategy,
    games: wholeNumber(flags, "games") || (join ? 1 : undefined),
    join,
    tournament,
    code: flags.code,
    settings: settingsToSeek(flags),
  };
}

/** @param {string} file */
function isThisFile(file) {
  return existsSync(file) && realpathSync(file) === realpathSync(fileURLToPath(import.meta.url));
}

function writeStarter() {
  try {
    writeFileSync(STARTER_FILE, STARTER, { flag: "wx" }); // "wx" never overwrites
  } catch (error) {
    if (/** @type {NodeJS.ErrnoException} */ (error).code === "EEXIST") return;
    throw error;
  }
  console.log(`Wrote ${STARTER_FILE}, which plays at random. Edit its choose_move, and run this again.`);
  if (existsSync("bot.mjs") && !isThisFile("bot.mjs")) {
    console.log(`bot.mjs is not used. If your choose_move is there, copy it into ${STARTER_FILE}.`);
  }
}

/** @param {Options} options */
async function play(options) {
  if (!options.strategy) writeStarter();
  if (!options.tournament && !options.join) warnOfALongRow(options.settings);
  const strategy = new StrategyThread(options.strategy ?? STARTER_FILE);
  const bot = new Bot(options, strategy);
  const ctrlC = new Promise((pressed) => process.once("SIGINT", pressed).once("SIGTERM", pressed));
  try {
    await Promise.race([ctrlC, strategy.load().then(() => stayConnected(bot))]);
  } finally {
    bot.reportTally();
  }
}

async function main() {
  try {
    await play(parseOptions());
    process.exit(0);
  } catch (error) {
    const isExplained = error instanceof CannotPlay || (error instanceof Error && "syscall" in error);
    console.error(isExplained ? error.message : error);
    process.exit(1);
  }
}

// When a test imports this file, neither runs.
if (workerData?.strategyFile) answerQuestions(workerData.strategyFile);
else if (isMainThread && isThisFile(process.argv[1] ?? "")) main();
