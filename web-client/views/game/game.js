// One link to a game: invite, join, play, watch and replay.
import { createBoard, LARGEST_SKETCHED } from "../../board/board.js";
import { isSameCell } from "../../board/state.js";
import { byId, element, setText, setVisible, updateChildren } from "../../browser/dom.js";
import { repeatEvery } from "../../browser/events.js";
import { holdOffKeys } from "../../browser/stray-input.js";
import { send, subscribe } from "../../net/requests.js";
import { connectionChanged, isOnline, onMessage } from "../../net/socket.js";
import { loadStylesheet } from "../../router.js";
import { isShown } from "../../state/display.js";
import { gameChanged, games, isMyTurn, isSending, playMove, unwatchGame } from "../../state/games.js";
import { legalMoves, marksOf, nextMark } from "../../state/rules.js";
import { describeReason, describeUnchangedRatings } from "../../ui/endings.js";
import { gameLink } from "../../ui/links.js";
import { announce, showView, toast } from "../../ui/page.js";
import { describeSettings, describeStatus, dotted, explainOpening, explainRules } from "../../ui/words.js";
import { createControls } from "./controls.js";
import { createCountdown } from "./countdown.js";
import { createInvitation, hasFreeSeat } from "./invitation.js";
import { markup } from "./markup.js";
import { createNews } from "./news.js";
import { createOffers } from "./offers.js";
import { drawSeats } from "./seats.js";
import { createChoiceButtons, describeSwap2 } from "./swap2.js";
import { keepCheckingTimes } from "./time-check.js";

const CLOCK_TICK_MS = 100;
const OFFLINE_MOVE = "You are offline, so that move was not played.";

/** @type {typeof import("./replay.js") | undefined} */
let replayModule;
/** @type {Promise<void> | undefined} */
let replayLoading;

/** No game waits for this download in order to begin. */
function loadReplay() {
  replayLoading ??= Promise.all([import("./replay.js"), loadStylesheet("views/game/replay.css")]).then(
    ([loaded]) => {
      replayModule = loaded;
    },
    console.warn,
  );
  return replayLoading;
}

/** @param {Visit} visit */
export function open({ params: { id }, signal, notFound }) {
  /** @type {((game: Game) => void) | undefined} */
  let update;

  /** @param {Game | undefined} game */
  async function show(game) {
    if (game?.game !== id) return;
    if (!update && !replayModule && game.status === "over") await loadReplay();
    if (signal.aborted) return;
    update ??= createScreen(game, signal);
    update(game);
  }

  // The game may have arrived before this view had loaded.
  show(games.get(id));
  gameChanged.listen(show, signal);
  subscribe({ type: "watch", game: id }, { signal, onUnknown: notFound });
  // Only the server knows whether a new name also holds in the tournament.
  onMessage("player_renamed", () => games.get(id)?.tournament && send({ type: "watch", game: id }), signal);
  signal.addEventListener("abort", () => unwatchGame(id));
}

/**
 * @param {Game} firstState
 * @param {AbortSignal} signal
 * @returns {(game: Game) => void} draws the game as it is now
 */
function createScreen(firstState, signal) {
  let game = firstState;
  const hadRematch = Boolean(firstState.rematch);
  /** @type {ReturnType<typeof import("./replay.js").createReplay> | undefined} */
  let replay;
  let wantsReplay = false;

  const looks = ["game", game.opening_rule && "swap2", game.size > LARGEST_SKETCHED && "large"];
  showView(looks.filter(Boolean).join(" "), markup());
  byId("board").style.setProperty("--aspect", `${Math.max(1, game.cols / game.rows)}`);
  setText("title", dotted([describeSettings(game), game.opening && !game.tournament && "from a position"]));
  const signs = game.rule === "renju" ? " Grey signs mark such points." : "";
  setText("rules", `${explainRules(game)}${signs} ${explainOpening(game)}`);
  const tellNews = createNews(game);
  const invitation = createInvitation(() => game);
  const offers = createOffers(() => game, signal);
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

  async function startReplay() {
    wantsReplay = true;
    if (!replayModule) await loadReplay();
    if (signal.aborted) return;
    if (!replayModule) return toast("The replay could not be loaded. Reload the page to see it.");
    replay = replayModule.createReplay(game, { onStep: drawBoard, signal });
    drawBoard();
  }

  function drawTimes() {
    drawSeats(game);
    countdown.draw(game);
  }

  /**
   * Focus starts on the board, and must not vanish with whatever held it.
   * @param {Element | null} focused before the last change
   * @param {boolean} byKeyboard whether keys were being used on it
   */
  function keepFocus(focused, byKeyboard) {
    const isLost = !focused?.isConnected || focused.closest("[hidden], [inert], :disabled");
    if (!isLost && focused !== byId("view")) return;
    if (hasFreeSeat(game)) return byId("view").focus({ preventScroll: true });
    // A key that was meant for a button would now play a move.
    if (isLost && byKeyboard) holdOffKeys();
    board.focus();
  }

  function draw() {
    const focused = document.activeElement;
    const byKeyboard = Boolean(focused?.matches(":focus-visible"));
    const hasBegun = !hasFreeSeat(game);
    const mayBeWonNext = game.ply >= 2 * game.k - 2;
    if (mayBeWonNext) loadReplay();
    if (game.status === "over" && hasBegun && !wantsReplay) startReplay();
    byId("board").toggleAttribute("inert", !hasBegun);
    drawStatus(game);
    drawTimes();
    invitation.draw();
    offers.draw();
    controls.draw();
    choiceButtons.draw();
    setVisible({ rules: hasBegun || (game.you && game.status === "waiting") });
    drawBoard();
    keepFocus(focused, byKeyboard);
  }

  const { tournament } = game;
  if (tournament && game.you) {
    // Other games need not load it.
    import("./my-place.js").then(({ showMyPlace }) => showMyPlace(tournament, signal), console.warn);
  }
  connectionChanged.listen(draw, signal);
  repeatEvery(CLOCK_TICK_MS, () => game.turn && drawTimes(), signal);
  keepCheckingTimes(() => game, signal);
  signal.addEventListener("abort", board.destroy);

  return (changed) => {
    game = changed;
    draw();
    tellNews(game);
    // Watchers follow a series. Players are led to their own games wherever they are.
    if (game.rematch && !hadRematch && !game.you) location.assign(gameLink(game.rematch));
  };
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
 * @param {Game} game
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
  return { marks, lastMove: moves.at(-1), winningLine: game.line, turn, coordinates };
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
