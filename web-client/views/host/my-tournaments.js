// The tournaments that this player has hosted or entered, the newest first.
import { byId, element, onClick, setVisible } from "../../browser/dom.js";
import { updateList } from "../../browser/lists.js";
import { send } from "../../net/requests.js";
import { connectionChanged, isOnline, onMessage } from "../../net/socket.js";
import { runAgainLink, tournamentLink } from "../../ui/links.js";
import { describeFailure, setNote } from "../../ui/loading.js";
import { dotted } from "../../ui/words.js";

/** @typedef {Protocol.TournamentsMessage["tournaments"][number]} Listed */

const FIRST_ROWS = 4;
const MORE_ROWS = 20;
const DATE_FORMAT = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {Listed} listed */
function listRow({ tournament: id, name, status, hosted, created_at }) {
  const details = dotted([hosted ? "Hosted" : "Entered", status, DATE_FORMAT.format(created_at)]);
  const title = element("div", {}, element("bdi", {}, name), element("p", { class: "note" }, details));
  const again = element("a", { href: runAgainLink(id), "aria-label": `Run again: ${name}` }, "Run again");
  return element(
    "li",
    { "data-key": id },
    element("a", { href: tournamentLink(id) }, title),
    hosted && status === "finished" && again,
  );
}

/** @param {AbortSignal} signal */
export function showMyTournaments(signal) {
  /** @type {Map<string, Listed>} by id, in the server's order */
  const known = new Map();
  /** @type {string | null} */
  let cursor = null;
  let hasAnswer = false;
  let rowsWanted = FIRST_ROWS;

  function draw() {
    updateList(byId("tournament-list"), [...known.values()].slice(0, rowsWanted).map(listRow));
    setVisible({ "my-tournaments": known.size > 0, "more-tournaments": known.size > rowsWanted || cursor });
  }

  function showMore() {
    rowsWanted += MORE_ROWS;
    if (cursor && known.size < rowsWanted) send({ type: "tournament_list", cursor });
    draw();
    // The button goes with the last page, and must not take the focus with it.
    byId("tournament-list").children[rowsWanted - MORE_ROWS]?.querySelector("a")?.focus();
  }

  /** @param {Protocol.TournamentsMessage} page */
  function addPage({ tournaments, next }) {
    for (const listed of tournaments) known.set(listed.tournament, listed);
    cursor = next;
    hasAnswer = true;
    setNote("tournaments-note", "");
    draw();
  }

  function showFailure() {
    setNote("tournaments-note", describeFailure("Your tournaments"), true);
    setVisible({ "my-tournaments": true });
  }

  const loadFirstPage = () => send({ type: "tournament_list" });
  loadFirstPage();
  connectionChanged.listen(() => isOnline() || hasAnswer || showFailure(), signal);
  onMessage("error", ({ request }) => request === "tournament_list" && showFailure(), signal);
  connectionChanged.listen(loadFirstPage, signal);
  // It may be another player's welcome.
  onMessage("welcome", () => known.clear(), signal);
  onMessage("tournaments", addPage, signal);
  onClick({ "more-tournaments": showMore });
}
