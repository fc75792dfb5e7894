// One link to a game: invite, join, play, watch and replay.
import { act, on, session, subscribe, switchPlayer } from "../state/connection.js";
import { games, move, myTurn, unwatch } from "../state/games.js";
import { ask, lobby } from "../state/lobby.js";
import { createBoard } from "../ui/board.js";
import { $, clicks, every, fill, h, mount, set, show, toast, write } from "../ui/dom.js";
import { createReplay } from "../ui/replay.js";
import { drawSeats } from "../ui/seats.js";
import { share } from "../ui/share.js";
import { chime } from "../ui/sound.js";
import { place, situation, terms } from "../ui/words.js";

/** @type {View} */
export function gameView(id, signal) {
  /** @type {Game} */
  let game;
  /** @type {ReturnType<typeof createBoard>} */
  let drawBoard;
  /** @type {ReturnType<typeof createReplay> | undefined} */
  let replay;
  let resigning = false;
  /** @param {string} type @param {string} [what] */
  const request = (type, what) => () => act({ type, game: id, what });

  /** @param {number} row @param {number} col */
  function play(row, col) {
    if (!myTurn(game)) return;
    if (!session.online) toast("You are offline, so that move was not played.");
    else if (game.moves.some(([r, c]) => r === row && c === col)) write("spoken", "That cell is taken.");
    else move(game, row, col);
  }

  /** @param {boolean} asking */
  function confirmResign(asking) {
    resigning = asking;
    draw();
    $(asking ? "keep" : "resign").focus();
  }

  function open() {
    mount("game");
    write("title", terms(game));
    drawBoard = createBoard(game.size, play, signal);
    if (game.status === "waiting" && game.you) share(`#/g/${id}`);
    for (const format of ["json", "psq"]) {
      set($(format), {
        href: `api/games/${id}${format === "psq" ? ".psq" : ""}`,
        download: `${id}.${format}`,
      });
    }
    clicks({
      join: request("join"),
      cancel: request("cancel"),
      guest() {
        switchPlayer(true);
        request("join")();
      },
      draw: request("offer", "draw"),
      accept: request("offer", "draw"),
      rematch: request("offer", "rematch"),
      decline: () => request("decline", replay ? "rematch" : "draw")(),
      resign: () => confirmResign(true),
      keep: () => confirmResign(false),
      confirm: request("resign"),
      again() {
        const { size, k, rule, time, rated } = game;
        ask({ type: "seek", size, k, rule, time, rated });
        location.hash = "#/";
      },
    });
    every(100, () => game.turn && drawSeats(game), signal);
  }

  function drawPosition() {
    const { size, pending } = game;
    const moves = game.moves.slice(0, replay?.ply);
    /** @type {Marks} */
    const marks = new Map();
    /** @type {(cell: Cell, look: string) => Marks} */
    const put = ([row, col], look) => marks.set(row * size + col, look);
    for (const [ply, cell] of moves.entries()) put(cell, "xo"[ply % 2]);
    if (pending) put([pending.row, pending.col], `${game.you} pending`);
    if (replay?.ply && replay.ply === replay.mistake) {
      const side = "ox"[replay.ply % 2];
      for (const cell of replay.hints) put(cell, `${side} hint`);
      put(moves[replay.ply - 1], `${side} mistake`);
    }
    const line = moves.length === game.moves.length ? game.line : undefined;
    drawBoard(marks, myTurn(game) ? `${game.you}` : "", moves.at(-1), line);
  }

  function draw() {
    const { you, status, offers, players, rematch, tournament } = game;
    const [waiting, over] = [status === "waiting", status === "over"];
    const playing = you && status === "playing";
    const aborted = game.result === "aborted";
    const theirs = you && !rematch && offers.find((offer) => offer.side !== you);
    const mine = !rematch && offers.find((offer) => offer.side === you);
    const canRematch = you && over && players.x && players.o && !tournament;
    const focused = /** @type {HTMLElement} */ (document.activeElement);
    if (over) replay ??= createReplay(game, drawPosition, signal);

    const [news, reason] = session.online || over ? situation(game) : ["Reconnecting…"];
    fill($("status"), [
      h(myTurn(game) || over ? "mark" : "span", {}, news),
      h("small", {}, reason && ` ${reason}`),
    ]);
    write(
      "greeting",
      you ? "Send this link to a friend" : `${(players.x ?? players.o)?.name} invites you to play`,
    );
    write(
      "offer",
      theirs ? `Your opponent offers a ${theirs.what}.` : mine ? `You offered a ${mine.what}.` : "",
    );
    set($("next"), { href: `#/g/${rematch}` });
    set($("event"), { href: `#/t/${tournament}` });
    $("actions").disabled = !session.online;
    $("window").inert = waiting;
    show({
      lobby: waiting,
      share: you,
      join: !you,
      cancel: you,
      guest: you && lobby.created !== id,
      accept: playing && theirs,
      decline: theirs,
      draw: playing && !resigning,
      resign: playing && !resigning,
      confirm: playing && resigning,
      keep: playing && resigning,
      rematch: canRematch && !rematch,
      again: you && over && game.kind === "paired",
      replay: over && game.moves.length,
      next: rematch,
      event: tournament,
      json: over && game.moves.length,
      psq: over && game.moves.length && game.k === 5,
    });
    $("again").classList.toggle("primary", aborted);
    drawSeats(game);
    drawPosition();
    // Focus must not vanish with the button that held it.
    if (!waiting && (focused.id === "view" || focused.closest("[hidden]"))) {
      /** @type {HTMLElement} */ ($("grid").querySelector("[tabindex]")).focus({ preventScroll: true });
    }
  }

  /** @param {Game | undefined} changed */
  function update(changed) {
    if (changed?.game !== id) return;
    game = changed;
    if (!drawBoard) open();
    draw();
  }

  /** @type {<T extends keyof GameEvents>(type: T, listener: (event: Events[T]) => void) => void} */
  const here = (type, listener) => on(type, (event) => event.game === id && game && listener(event), signal);
  here("moved", ({ side, row, col }) => {
    write("spoken", `${side.toUpperCase()} played ${place([row, col])}.`);
    chime(side === "x" ? 520 : 390);
  });
  here("over", () => chime(780));
  here(
    "declined",
    ({ what, side }) => game.you && side !== game.you && toast(`Your opponent declined the ${what}.`),
  );
  here("presence", ({ side, online }) =>
    write("spoken", `${side.toUpperCase()} is ${online ? "back" : "offline"}.`),
  );
  here("rematch", ({ rematch }) => location.assign(`#/g/${rematch}`));
  on("change", update, signal);
  on("link", () => game && draw(), signal);
  mount("");
  update(games.get(id));
  subscribe({ type: "watch", game: id }, signal);
  signal.addEventListener("abort", () => unwatch(id));
}
