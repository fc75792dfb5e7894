// A tournament's table of entrants, which is also what the big screen shows.
import { byId, element, onClick, setAttributes, setVisible, updateChildren } from "../../browser/dom.js";
import { sendWhenOnline } from "../../net/requests.js";
import { playerName } from "../../ui/previews.js";
import { formatPoints, formatSigned } from "../../ui/words.js";

/** @param {Protocol.Standing} row */
export const isStillIn = ({ state }) => state !== "left" && state !== "removed";

/** @param {Protocol.Player} player */
function removeButton({ id, name }) {
  const attributes = { class: "plain", title: "Remove", "aria-label": `Remove ${name}`, "data-player": id };
  return element("button", attributes, "×");
}

/** @param {Protocol.Standing} row */
function stateNote({ state, busy }) {
  if (busy) return element("span", { class: "note" }, "busy");
  const isHere = state === "ready" || state === "playing";
  return element("span", { class: isHere ? "note here" : "note warning" }, state);
}

/**
 * @param {Protocol.Standing} row
 * @param {{status: Tournament["status"], canRemove: boolean}} options
 */
function playerCell(row, { status, canRemove }) {
  const { player, last_error } = row;
  const heading = element(
    "div",
    {},
    playerName(player),
    status !== "finished" && stateNote(row),
    canRemove && isStillIn(row) && removeButton(player),
  );
  const error =
    last_error && element("p", { class: "note warning" }, `${last_error.code}: ${last_error.message}`);
  return element("th", { scope: "row" }, heading, error);
}

/** @param {Protocol.Standing} row */
function eloCell({ elo, elo_low, elo_high }) {
  if (elo === null || elo_low === null || elo_high === null) return element("td", { class: "extra" });
  const interval = element("p", { class: "note" }, `${formatSigned(elo_low)} to ${formatSigned(elo_high)}`);
  return element("td", { class: "extra" }, formatSigned(elo), interval);
}

/**
 * @param {Protocol.Standing} row
 * @param {{status: Tournament["status"], canRemove: boolean}} options
 */
function standingRow(row, options) {
  const isRanked = options.status !== "open";
  return element(
    "tr",
    isRanked && row.rank === 1 ? { class: "leader" } : {},
    element("td", {}, isRanked && `${row.rank}`),
    playerCell(row, options),
    element("td", { class: "points" }, formatPoints(row.points)),
    element("td", { class: "extra" }, `${row.wins}–${row.draws}–${row.losses}`),
    element("td", { class: "extra" }, `${row.sonneborn_berger}`),
    eloCell(row),
  );
}

function toggleBigScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else byId("results").requestFullscreen();
}

/** @param {string} id the tournament's */
export function createStandings(id) {
  setAttributes(byId("csv"), { href: `api/tournaments/${id}.csv` });
  setVisible({ "big-screen": document.fullscreenEnabled });
  onClick({ "big-screen": toggleBigScreen });
  // One listener for all rows, since they are redrawn.
  byId("standings").addEventListener("click", ({ target }) => {
    const { dataset, ariaLabel } = /** @type {HTMLElement} */ (target);
    if (!dataset.player || !confirm(`${ariaLabel}? They can’t enter again.`)) return;
    sendWhenOnline({ type: "tournament_remove", tournament: id, player: dataset.player });
  });

  return {
    /**
     * @param {Tournament} tournament
     * @param {{canRemove: boolean}} options
     */
    draw({ status, standings }, { canRemove }) {
      const rows = standings.map((row) => standingRow(row, { status, canRemove }));
      updateChildren(byId("standings"), rows);
      const isAnyoneBusy = status !== "finished" && standings.some(({ busy }) => busy);
      setVisible({ table: rows.length > 0, nobody: rows.length === 0, busy: isAnyoneBusy });
    },
  };
}
