// One link to a game: invite, join, play, watch and replay.
import { createBoard, LARGEST_SKETCHED } from "../../board/board.js";
import { describeCell } from "../../board/notation.js";
import { isSameCell } from "../../board/state.js";
import { byId, element, setText, setVisible, updateChildren } from "../../browser/dom.js";
import { repeatEvery } from "../../browser/events.js";
import { send, subscribe } from "../../net/requests.js";
import { connectionChanged, isOnline, onMessage } from "../../net/socket.js";
import { isShown } from "../../state/display.js";
import {
  deadlineLeftMs,
  gameChanged,
  games,
  isMyTurn,
  isSending,
  playMove,
  timeLeftMs,
  unwatchGame,
} from "../../state/games.js";
import { legalMoves, marksOf, nextMark } from "../../state/rules.js";
import { describeReason, describeUnchangedRatings } from "../../ui/endings.js";
import { gameLink } from "../../ui/links.js";
import { announce, showView, toast } from "../../ui/page.js";
import { playSound } from "../../ui/sound.js";
import { describeSettings, describeStatus, explainRules, nameSeat } from "../../ui/words.js";
import { createControls } from "./controls.js";
import { createCountdown } from "./countdown.js";
import { createInvitation } from "./invitation.js";
import { markup } from "./markup.js";
import { createReplay } from "./replay.js";
import { drawSeats } from "./seats.js";
import { createChoiceButtons, describeSwap2 } from "./swap2.js";

const CLOCK_TICK_MS = 100;
const OVERDUE_CHECK_MS = 2000;
const OFFLINE_MOVE = "You are offline, so that move was not played.";

/** @param {Visit} visit */
export function open({ params: { id }, signal, notFound }) {
  /** @type {((game: Game) => void) | undefined} */
  let update;

  /** @param {Game | undefined} game */
  function show(game) {
    if (game?.game !== id) return;
    update ??= createScreen(game, signal);
    update(game);
  }

  // The game may have arrived before this view had loaded.
  show(games.get(id));
  gameChanged.listen(show, signal);
  subscribe({ type: "watch", game: id }, { signal, onUnknown: notFound });
  signal.addEventListener("abort", () => unwatchGame(id));
}

/**
 * @param {Game} firstState
 * @param {AbortSignal} signal
 * @returns {(game: Game) => void} draws the game as it is now
 */
function createScreen(firstState, signal) {
  let game = firstState;
  /** @type {ReturnType<typeof createReplay> | undefined} */
  let replay;

  showView(game.opening_rule ? "game swap2" : "game", markup());
  setText("title", describeSettings(game));
  setText("rules", explainRules(game) + (game.rule === "renju" ? " Grey signs mark such points." : ""));
  const invitation = createInvitation(game);
  const controls = createControls(() => game);
  const choiceButtons = createChoiceButtons(() => game);
  const countdown = createCountdown();
  const board = createBoard(byId("board"), {
    rows: game.rows,
    cols: game.cols,
    gravity: game.gravity,
    onMove: (cell) => (isOnline() ? playMove(game, cell) : toast(OFFLINE_MOVE)),
    onIllegalMove: (cell) => (isOnline() ? explainRefusal(game, cell) : toast(OFFLINE_MOVE)),
    ids: { pane: "window", grid: "grid", lastMove: "last", winningLine: "win" },
  });

  function drawBoard() {
    board.setPosition(replay ? replay.position() : livePosition(game));
  }

  function drawTimes() {
    drawSeats(game);
    countdown.draw(game);
  }

  function draw() {
    const focused = document.activeElement;
    const isWaiting = game.status === "waiting";
    if (game.status === "over") replay ??= createReplay(game, { onStep: drawBoard, signal });
    byId("board").toggleAttribute("inert", isWaiting);
    drawStatus(game);
    drawTimes();
    invitation.draw(game);
    controls.draw();
    choiceButtons.draw();
    setVisible({ rules: game.you || !isWaiting });
    drawBoard();
    // Focus starts on the board, and must not vanish with a button that held it.
    if (!isWaiting && (focused === byId("view") || focused?.closest("[hidden], button[disabled]"))) {
      board.focus();
    }
  }

  reactToNews(game, signal);
  const { tournament } = game;
  if (tournament && game.you) {
    // Other games need not load it.
    import("./my-place.js").then(({ showMyPlace }) => showMyPlace(tournament, signal), console.warn);
  }
  connectionChanged.listen(draw, signal);
  repeatEvery(CLOCK_TICK_MS, () => game.turn && drawTimes(), signal);
  repeatEvery(OVERDUE_CHECK_MS, () => isOverdue(game) && send({ type: "watch", game: game.game }), signal);
  signal.addEventListener("abort", board.destroy);

  return (changed) => {
    // A choice comes with no `moved`.
    if (game.phase === "choose" && changed.phase !== "choose" && changed.turn) playSound(changed.turn);
    game = changed;
    draw();
  };
}

/**
 * Whether time should have ended the game by now. Downtime puts that off, and not always with a message.
 * @param {Game} game
 */
function isOverdue(game) {
  if (!game.turn) return false;
  const hasClockRunOut = game.clock?.running && timeLeftMs(game, game.turn) === 0;
  const hasGraceEnded = Object.values(game.graceEndsAt).some((at) => at > 0 && at <= Date.now());
  return hasClockRunOut || hasGraceEnded || deadlineLeftMs(game) === 0;
}

/**
 * @param {Game} game
 * @param {Cell} cell one that the player chose on their turn, and that is no move
 */
function explainRefusal(game, cell) {
  const [row, col] = cell;
  if (game.phase === "choose") announce("Choose your side first, with the buttons after the board.");
  else if (game.gravity) toast("That column is full.");
  else if (game.forbidden?.some((point) => isSameCell(point, cell))) {
    // Only the server knows which foul it is, and says so as it refuses.
    send({ type: "move", game: game.game, row, col, ply: game.ply + 1 });
  } else announce("That cell is taken.");
}

/**
 * @param {Game} game one that is not over
 * @returns {import("../../board/state.js").Position}
 */
function livePosition(game) {
  const { moves, forbidden = [], pendingMove } = game;
  const side = nextMark(game);
  /** @type {import("../../board/state.js").Mark[]} */
  const marks = marksOf(moves);
  for (const cell of forbidden) marks.push({ cell, side, look: "forbidden" });
  if (pendingMove) marks.push({ cell: [pendingMove.row, pendingMove.col], side, look: "pending" });
  const turn = isMyTurn(game) ? { side, legalMoves: legalMoves(game) } : undefined;
  const coordinates = game.size > LARGEST_SKETCHED && isShown("coordinates");
  return { marks, lastMove: moves.at(-1), turn, coordinates };
}

/** @param {Game} game */
function drawStatus(game) {
  const isOver = game.status === "over";
  const swap2 = describeSwap2(game);
  const news = (!isSending(game) && swap2.headline) || describeStatus(game);
  const headline = isOnline() || isOver ? news : "Reconnecting…";
  const reason = swap2.guide ?? describeReason(game);
  updateChildren(byId("status"), [
    element(isMyTurn(game) || isOver ? "mark" : "span", {}, headline),
    element("small", {}, reason && ` ${reason}`),
  ]);
  setText("unrated", describeUnchangedRatings(game));
}

/**
 * What happens once, as a message arrives: sounds, announcements, and following a rematch.
 * @param {Game} game
 * @param {AbortSignal} signal
 */
function reactToNews({ game: id, rows, cols }, signal) {
  /**
   * @template {"moved" | "over" | "declined" | "presence" | "rematch"} Type
   * @param {Type} type
   * @param {(message: MessageOf<Type>) => void} react
   */
  function on(type, react) {
    onMessage(
      type,
      (message) => /** @type {{game: string}} */ (message).game === id && react(message),
      signal,
    );
  }

  on("moved", ({ side, row, col }) => {
    announce(`${side.toUpperCase()} played ${describeCell([row, col], { rows, cols })}.`);
    playSound(side);
  });
  on("over", () => playSound("over"));
  on("declined", ({ what, side }) => {
    const you = games.get(id)?.you;
    if (you && side !== you) toast(`Your opponent declined the ${what}.`);
  });
  on("presence", ({ side, online }) => {
    const game = games.get(id);
    if (game) announce(`${nameSeat(game, side)} is ${online ? "back" : "offline"}.`);
  });
  on("rematch", ({ rematch }) => location.assign(gameLink(rematch)));
}
