// Following one tournament for as long as a view shows it.
import { subscribe } from "../net/requests.js";
import { onMessage } from "../net/socket.js";
import { unwatchTournament } from "./tournaments.js";

/**
 * @param {string} id
 * @param {Pick<Visit, "signal" | "notFound">} visit
 * @param {(firstState: Tournament) => (tournament: Tournament) => void} createScreen gives what draws each state
 */
export function watchTournament(id, { signal, notFound }, createScreen) {
  /** @type {((tournament: Tournament) => void) | undefined} */
  let draw;

  /** @param {Tournament} tournament */
  function show(tournament) {
    if (tournament.tournament !== id) return;
    draw ??= createScreen(tournament);
    draw(tournament);
  }

  onMessage("tournament", show, signal);
  subscribe({ type: "tournament_watch", tournament: id }, { signal, onUnknown: notFound });
  signal.addEventListener("abort", () => unwatchTournament(id));
}
