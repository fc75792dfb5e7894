// Who meets whom in a Swiss's current round.
import { byId, element, setText, setVisible } from "../../browser/dom.js";
import { updateList } from "../../browser/lists.js";
import { rowOf } from "../../state/entrants.js";
import { playerName } from "../../ui/previews.js";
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
    { "data-key": `${x} ${o}` },
    element(
      "div",
      {},
      first && playerName({ ...first.player, bot: false }),
      " – ",
      second && playerName({ ...second.player, bot: false }),
    ),
    element("span", { class: "note" }, isPlaying && "playing"),
  );
}

/** @param {Tournament} tournament */
export function drawPairings(tournament) {
  const { status, round, pairings = [], bye } = tournament;
  setVisible({ round: round && status !== "finished" });
  setText("round-title", `Pairings of round ${round}`);
  updateList(
    byId("pairings"),
    pairings.map((pairing) => pairingRow(tournament, pairing)),
  );
  setText("bye", bye ? `Bye: ${entrantName(tournament, bye)}` : "");
}
