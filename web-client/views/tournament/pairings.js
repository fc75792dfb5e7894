// Who meets whom in a Swiss's current round.
import { byId, element, setText, setVisible, updateChildren } from "../../browser/dom.js";
import { rowOf } from "../../state/entrants.js";
import { entrantName } from "../../ui/tournament-words.js";

/**
 * @param {Tournament} tournament
 * @param {{x: string, o: string}} pairing
 */
function pairingRow(tournament, { x, o }) {
  const [first, second] = [x, o].map((id) => rowOf(tournament, id));
  const isPlaying = [first, second].every((row) => row?.state === "playing" && !row.busy);
  return element(
    "li",
    {},
    element(
      "div",
      {},
      element("bdi", {}, first?.player.name),
      " – ",
      element("bdi", {}, second?.player.name),
    ),
    element("span", { class: "note" }, isPlaying && "playing"),
  );
}

/** @param {Tournament} tournament */
export function drawPairings(tournament) {
  const { status, round, pairings = [], bye } = tournament;
  setVisible({ round: round && status !== "finished" });
  setText("round-title", `Pairings of round ${round}`);
  updateChildren(
    byId("pairings"),
    pairings.map((pairing) => pairingRow(tournament, pairing)),
  );
  setText("bye", bye ? `Bye: ${entrantName(tournament, bye)}` : "");
}
