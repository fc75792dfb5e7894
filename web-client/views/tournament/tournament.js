// A tournament's page: puts its parts together, and keeps them drawn.
import { byId, setAttributes, setText, setVisible } from "../../browser/dom.js";
import { isMe } from "../../net/identity.js";
import { isMeantForPeople } from "../../state/pace.js";
import { watchTournament } from "../../state/tournament-watch.js";
import { bigScreenLink, PROFILE_LINK, tournamentLink } from "../../ui/links.js";
import { describeMyPlace } from "../../ui/my-place.js";
import { setTabTitle, showView } from "../../ui/page.js";
import { createProgress } from "../../ui/tournament-progress.js";
import { describeTerms } from "../../ui/tournament-words.js";
import { explainRules } from "../../ui/words.js";
import { createCodes } from "./entry/codes.js";
import { createEntering } from "./entry/entering.js";
import { createHostControls } from "./host-controls.js";
import { createLiveBoards } from "./live-boards.js";
import { markup } from "./markup.js";
import { drawPairings } from "./pairings.js";
import { createCrosstable } from "./results/crosstable.js";
import { createStandings } from "./results/standings.js";

/** @param {Visit} visit */
export function open(visit) {
  const { id, code } = visit.params;
  // Takes the code out of the address bar, from where it would be shared.
  if (code) history.replaceState(null, "", tournamentLink(id));
  watchTournament(id, visit, (firstState) => createScreen(firstState, code, visit.signal));
}

/**
 * @param {Tournament} firstState
 * @param {string} code from the link, or ""
 * @param {AbortSignal} signal
 * @returns {(tournament: Tournament) => void} draws the tournament as it is now
 */
function createScreen(firstState, code, signal) {
  let tournament = firstState;
  const current = () => tournament;

  showView("tournament columns", markup());
  setTabTitle({ view: tournament.name });
  setText("title", tournament.name);
  setText("terms", describeTerms(tournament));
  setText("rules", explainRules(tournament));
  setAttributes(byId("big-screen"), { href: bigScreenLink(tournament.tournament) });
  setAttributes(byId("carry-rights"), { href: `${PROFILE_LINK}/${tournament.tournament}` });
  byId("my-place").dataset.tournament = tournament.tournament;
  const parts = [
    createProgress(signal),
    createHostControls(current, signal),
    createEntering(current, code, signal),
    createCodes(current, signal),
    createStandings(current),
    createLiveBoards(current, signal),
    createCrosstable(current, signal),
  ];
  signal.addEventListener("abort", () => byId("view").removeAttribute("data-status"));

  return (changed) => {
    tournament = changed;
    byId("view").dataset.status = tournament.status;
    setText("my-place", describeMyPlace(tournament));
    setVisible({ "host-links": isMe(tournament.host) });
    placeCards(tournament);
    drawPairings(tournament);
    for (const part of parts) part.draw(tournament);
  };
}

/**
 * The codes and the bots' command lead while they are what visitors came for, and then give way to the results.
 * @param {Tournament} tournament
 */
function placeCards(tournament) {
  const isOpen = tournament.status === "open";
  const leads = { codes: isOpen, how: isOpen && !isMeantForPeople(tournament) };
  for (const [id, isLeading] of Object.entries(leads)) {
    const place = byId(isLeading ? "cards-before" : "cards-after");
    if (byId(id).parentElement === place) continue;
    if (id === "codes") place.prepend(byId(id));
    else place.append(byId(id));
  }
}
