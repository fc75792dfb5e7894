// A tournament: how to enter, the host's controls, standings and live boards.
import {
  byId,
  element,
  onClick,
  setAttributes,
  setText,
  setVisible,
  updateChildren,
} from "../../browser/dom.js";
import { isMe } from "../../net/identity.js";
import { sendWhenOnline, subscribe } from "../../net/requests.js";
import { onMessage } from "../../net/socket.js";
import { unwatchTournament } from "../../state/tournaments.js";
import { tournamentLink } from "../../ui/links.js";
import { showView } from "../../ui/page.js";
import { showShareBox } from "../../ui/share.js";
import { describeSettings, dotted, explainRules, nameGame } from "../../ui/words.js";
import { showBotCommand } from "./bot-command.js";
import { createCrosstable } from "./crosstable.js";
import { createLiveBoards } from "./live-boards.js";
import { markup } from "./markup.js";
import { createStandings, isStillIn } from "./standings.js";

/** @param {Visit} visit */
export function open({ params: { id }, signal, notFound }) {
  /** @type {((tournament: Tournament) => void) | undefined} */
  let update;

  /** @param {Tournament} tournament */
  function show(tournament) {
    if (tournament.tournament !== id) return;
    update ??= createScreen(tournament, signal);
    update(tournament);
  }

  onMessage("tournament", show, signal);
  subscribe({ type: "tournament_watch", tournament: id }, { signal, onUnknown: notFound });
  signal.addEventListener("abort", () => unwatchTournament(id));
}

/**
 * @param {Tournament} firstState
 * @param {AbortSignal} signal
 * @returns {(tournament: Tournament) => void} draws the tournament as it is now
 */
function createScreen(firstState, signal) {
  const { tournament: id, name, games_per_pair } = firstState;
  let tournament = firstState;

  showView("tournament columns", markup());
  setText("title", name);
  setText("terms", dotted([describeSettings(tournament), `${games_per_pair} games per pair`]));
  setText("rules", explainRules(tournament));
  showShareBox(byId("share"), tournamentLink(id), `${name}: a tournament of ${nameGame(tournament)}`);
  showBotCommand(tournament);
  listenToButtons(id, () => tournament.status);
  const standings = createStandings(id);
  const liveBoards = createLiveBoards(signal);
  const crosstable = createCrosstable(signal);
  signal.addEventListener("abort", () => byId("view").removeAttribute("data-status"));

  return (changed) => {
    tournament = changed;
    const isHosting = isMe(tournament.host) && tournament.status !== "finished";
    drawLayout(tournament);
    drawProgress(tournament);
    drawButtons(tournament, isHosting);
    standings.draw(tournament, { canRemove: isHosting });
    liveBoards.update(tournament);
    crosstable.update(tournament);
  };
}

/**
 * @param {string} id
 * @param {() => Tournament["status"]} currentStatus
 */
function listenToButtons(id, currentStatus) {
  onClick({
    start: () => sendWhenOnline({ type: "tournament_start", tournament: id }),
    pause: () => sendWhenOnline({ type: "tournament_pause", tournament: id }),
    resume: () => sendWhenOnline({ type: "tournament_resume", tournament: id }),
    enter: () => sendWhenOnline({ type: "tournament_enter", tournament: id }),
    leave() {
      if (currentStatus() !== "open" && !confirm("Leave, and forfeit your remaining games?")) return;
      sendWhenOnline({ type: "tournament_leave", tournament: id });
    },
    cancel() {
      if (!confirm("End the tournament where it stands?")) return;
      sendWhenOnline({ type: "tournament_cancel", tournament: id });
    },
  });
}

/**
 * @param {Tournament} tournament
 * @param {boolean} isHosting
 */
function drawButtons({ status, standings }, isHosting) {
  const hasEntered = standings.some((row) => isMe(row.player) && isStillIn(row));
  byId("start", HTMLButtonElement).disabled = standings.length < 2;
  setVisible({
    start: isHosting && status === "open",
    pause: isHosting && status === "running",
    resume: isHosting && status === "paused",
    cancel: isHosting,
    enter: !hasEntered && status === "open",
    leave: hasEntered && status !== "finished",
  });
}

/** @param {Tournament} tournament */
function drawLayout({ status, standings }) {
  const hasStarted = status !== "open";
  const isFinished = status === "finished";
  byId("view").dataset.status = status;
  setVisible({
    how: !isFinished,
    share: !isFinished,
    progress: hasStarted,
    playing: hasStarted && !isFinished,
    cross: hasStarted && standings.length > 0,
  });
}

/** @param {Tournament} tournament */
function describeProgress({ status, standings, paused_by }) {
  if (status === "running") return "Running";
  if (status === "finished") return "Finished";
  if (status === "paused" && paused_by === "offline") return "Paused while most entrants are offline";
  if (status === "paused") return "Paused";
  const ready = standings.filter(({ state }) => state === "ready");
  return `Open for entries: ${standings.length} entered, ${ready.length} ready`;
}

/** @param {Tournament} tournament */
function drawProgress(tournament) {
  const { status, games_played, games_total } = tournament;
  const count = status !== "open" && `: ${games_played} of ${games_total} games played`;
  updateChildren(byId("status"), [
    element("span", {}, describeProgress(tournament)),
    // The count changes too fast to be read aloud; the progress bar has it.
    element("span", { "aria-hidden": "true" }, count),
  ]);
  setAttributes(byId("progress"), { max: games_total || 1, value: games_played });
}
