// Beside a tournament's game: where its player stands in the tournament.
import { byId, setText } from "../../browser/dom.js";
import { watchTournament } from "../../state/tournament-watch.js";
import { describeMyPlace } from "../../ui/my-place.js";

/**
 * @param {string} id the tournament's
 * @param {AbortSignal} signal
 */
export function showMyPlace(id, signal) {
  if (signal.aborted) return;
  byId("my-place").dataset.tournament = id;
  // The game is worth showing even if its tournament is gone.
  const notFound = () => {};
  watchTournament(
    id,
    { signal, notFound },
    () => (tournament) => setText("my-place", describeMyPlace(tournament)),
  );
}
