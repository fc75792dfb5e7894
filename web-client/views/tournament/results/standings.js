// A tournament's table of entrants, in which the host renames and removes them.
import { byId, element, setAttributes, setText, setVisible } from "../../../browser/dom.js";
import { updateList } from "../../../browser/lists.js";
import { isMe } from "../../../net/identity.js";
import { sendWhenOnline } from "../../../net/requests.js";
import { isStillIn, rowOf } from "../../../state/entrants.js";
import { problemWithName } from "../../../ui/names.js";
import { toast } from "../../../ui/page.js";
import { playerName } from "../../../ui/previews.js";
import { describeFault, isolated } from "../../../ui/tournament-words.js";
import { formatPoints, formatSigned } from "../../../ui/words.js";
import { describeGap, describeOffBoard, describeRepeats, explainTable } from "./explanations.js";

/** @param {Tournament} tournament two entrants have their gap in its place, since each rating is half of that */
const hasEloColumn = ({ standings }) => standings.length > 2;

/**
 * @param {"Rename" | "Remove"} action
 * @param {Protocol.Player} player
 */
function hostButton(action, { id, name }) {
  const attributes = { class: "plain", title: action, "aria-label": `${action} ${name}`, "data-player": id };
  return element("button", attributes, action === "Rename" ? "✎" : "×");
}

/**
 * @param {Standing} row
 * @param {Tournament} tournament
 */
function stateNote(row, { status }) {
  const { state, busy } = row;
  if (status === "finished" && isStillIn(row)) return undefined;
  if (busy) return element("span", { class: "note" }, "busy");
  const isHere = state === "ready" || state === "playing";
  return element("span", { class: isHere ? "note here" : "note warning" }, state);
}

/**
 * @param {Standing} row
 * @param {Tournament} tournament
 */
function playerCell(row, tournament) {
  const { player, last_error: error } = row;
  const isHost = isMe(tournament.host);
  const isUnderWay = tournament.status !== "finished";
  // Where all are bots, saying so of each only takes room from the names.
  const hasPeople = tournament.standings.some((other) => !other.player.bot);
  const who = element(
    "span",
    { class: "who" },
    playerName({ ...player, bot: player.bot && hasPeople }),
    isMe(player) && element("mark", {}, "you"),
    stateNote(row, tournament),
  );
  const heading = element(
    "div",
    {},
    who,
    isHost && hostButton("Rename", player),
    isHost && isUnderWay && isStillIn(row) && hostButton("Remove", player),
  );
  const fault = describeFault(row);
  const mayHaveHung = player.bot && ["no_first_move", "idle"].includes(row.last_fault ?? "");
  return element(
    "th",
    { scope: "row" },
    heading,
    element("p", { class: "note" }, describeOffBoard(row)),
    element(
      "p",
      { class: "note warning" },
      fault && `Last game: ${fault}.${mayHaveHung ? " It may have hung." : ""}`,
    ),
    element("p", { class: "note warning" }, error && `${error.code}: ${error.message}`),
  );
}

/** @param {Standing} row */
function eloCell({ elo, elo_low, elo_high }) {
  if (elo === null || elo_low === null || elo_high === null) return element("td", { class: "extra" });
  const interval = element("p", { class: "note" }, `${formatSigned(elo_low)} to ${formatSigned(elo_high)}`);
  return element("td", { class: "extra" }, formatSigned(elo), interval);
}

/**
 * @param {Standing} row
 * @param {Tournament} tournament
 */
function standingRow(row, tournament) {
  const isRanked = tournament.status !== "open";
  return element(
    "tr",
    { "data-key": row.player.id, class: isRanked && row.rank === 1 && row.points > 0 ? "leader" : "" },
    element("td", {}, isRanked && `${row.rank}`),
    playerCell(row, tournament),
    element("td", { class: "points" }, formatPoints(row.points)),
    element("td", { class: "extra" }, `${row.wins}–${row.draws}–${row.losses}`),
    tournament.format === "swiss" && element("td", { class: "buchholz" }, formatPoints(row.buchholz)),
    element("td", { class: "extra" }, `${row.sonneborn_berger}`),
    hasEloColumn(tournament) && eloCell(row),
  );
}

/**
 * @param {Tournament} tournament
 * @param {Protocol.Player} player
 */
function rename({ tournament }, { id, name: oldName }) {
  const name = prompt(`The new name of ${isolated(oldName)}, in this tournament:`, oldName)?.trim();
  if (!name || name === oldName) return;
  const problem = problemWithName(name);
  if (problem) toast(problem);
  else sendWhenOnline({ type: "tournament_rename", tournament, player: id, name });
}

/**
 * @param {Tournament} tournament
 * @param {Protocol.Player} player
 */
function remove({ tournament, status }, { id, name }) {
  const forfeits = status === "open" ? "" : " Their remaining games are forfeited.";
  if (!confirm(`Remove ${isolated(name)}? They can’t enter again.${forfeits}`)) return;
  sendWhenOnline({ type: "tournament_remove", tournament, player: id });
}

/** @param {Tournament} tournament */
function draw(tournament) {
  const { status, standings, format, not_entered = [] } = tournament;
  const hasStarted = status !== "open";
  setText("results-title", hasStarted ? "Standings" : "Entrants");
  updateList(
    byId("standings"),
    standings.map((row) => standingRow(row, tournament)),
  );
  setVisible({
    table: standings.length > 0,
    nobody: standings.length === 0 && !hasStarted,
    csv: hasStarted,
    "all-games": tournament.games_played > 0,
    buchholz: format === "swiss",
    elo: hasEloColumn(tournament),
  });
  const absent = not_entered.map(isolated).join(" · ");
  setText("not-entered", absent && `${hasStarted ? "Not entered" : "Not entered yet"}: ${absent}`);
  setText("gap", describeGap(tournament));
  setText("table-notes", explainTable(tournament));
  setText("repeats", describeRepeats(tournament));
}

/** @param {() => Tournament} current */
export function createStandings(current) {
  const id = current().tournament;
  setAttributes(byId("csv"), { href: `api/tournaments/${id}.csv` });
  setAttributes(byId("all-games"), { href: `api/tournaments/${id}.ndjson` });
  // One listener for all rows, since they are redrawn.
  byId("standings").addEventListener("click", ({ target }) => {
    const { dataset, title } = /** @type {HTMLElement} */ (target);
    const player = rowOf(current(), dataset.player)?.player;
    if (player) (title === "Rename" ? rename : remove)(current(), player);
  });
  return { draw };
}
