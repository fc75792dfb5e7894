// A tournament's finished games, fetched as they come.

import { isOnline } from "../../../net/socket.js";
import { fetchResults } from "../../../net/tournament-http.js";

/** The most results that the server gives at once. */
const PAGE_SIZE = 2000;

export function createResultFeed() {
  /** @type {TournamentResult[]} in the order that they ended */
  const results = [];
  let cursor = 0;
  /** What the tournament said of its games when the last page was asked for. */
  let loadedAt = "";
  let isLoading = false;
  let hasFailed = false;

  return {
    results,
    /** Whether the last try to load failed, so that results are missing. */
    hasFailed: () => hasFailed,
    /** @param {Tournament} tournament */
    async loadNew({ tournament, games_played, status }) {
      // Games that the host ends early are not counted as played.
      const progress = `${games_played} ${status}`;
      if (!isOnline() || isLoading) return;
      isLoading = true;
      while (loadedAt !== progress) {
        const page = await fetchResults(tournament, cursor);
        hasFailed = !page;
        if (!page) break;
        if (page.games.length > 0) cursor = page.next;
        if (page.games.length < PAGE_SIZE) loadedAt = progress;
        results.push(...page.games);
      }
      isLoading = false;
    },
  };
}
