// The HTTP routes that only tournaments need. They answer as those in http.js do.
import { getJson } from "./http.js";

/** @type {(tournament: string) => Promise<Tournament | undefined>} */
export const fetchTournament = (tournament) => getJson(`api/tournaments/${tournament}`);

/** @type {(tournament: string, after: number) => Promise<TournamentResults | undefined>} */
export const fetchResults = (tournament, after) => getJson(`api/tournaments/${tournament}/games`, { after });

/** @type {() => Promise<Openings | undefined>} */
export const fetchOpenings = () => getJson("openings.json");
