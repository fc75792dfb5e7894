// A player's games: those under way, and all of them by filter and page.
import { byId } from "../../browser/dom.js";
import { updateList } from "../../browser/lists.js";
import { fetchGames } from "../../net/http.js";
import { onMessage } from "../../net/socket.js";
import { playerLink } from "../../ui/links.js";
import { keepLoaded } from "../../ui/loading.js";
import { createPagedList, rulesOfId } from "../../ui/paged-list.js";
import { fetchedGameRow } from "../../ui/rows.js";

const PAGE_SIZE = 20;
const CURRENT_GAMES = 3;
const CURRENT_REFRESH_MS = 10_000;
const MOST_REQUESTS_A_PAGE = 10;

/**
 * The server looks at only so many games for one answer, so a rare kind may take several to fill a page.
 * @param {GamesQuery} query
 */
export async function fetchFullPage(query) {
  /** @type {GameList} */
  const page = { games: [], next: query.cursor ?? "" };
  for (let requests = 0; requests < MOST_REQUESTS_A_PAGE; requests++) {
    const limit = query.limit - page.games.length;
    if (page.next === null || limit === 0) break;
    const part = await fetchGames({ ...query, cursor: page.next, limit });
    if (!part) return part;
    page.games.push(...part.games);
    page.next = part.next;
  }
  return page;
}

/**
 * @param {PlayerRecord} record
 * @param {string} filters from the address
 * @param {AbortSignal} signal
 */
function showAllGames({ id: player, results }, filters, signal) {
  const list = createPagedList({ link: playerLink(player), filters, onChange: () => load() });

  /** @returns {GamesQuery} */
  function query() {
    const { game, result, rated } = list.values();
    const common = { ...rulesOfId(game), player, rated, cursor: list.cursor(), limit: PAGE_SIZE };
    return result === "playing" ? { ...common, status: "playing" } : { ...common, order: "ended", result };
  }

  /** @param {GameList} page */
  function draw({ games, next }) {
    updateList(
      byId("games"),
      games.map((game) => fetchedGameRow(game, player)),
    );
    list.draw(next);
    if (games.length > 0) return "";
    if (next) return "None of these games fits. Older ones may, on the next page.";
    if (list.cursor()) return "There are no more.";
    if (Object.values(list.values()).some(Boolean)) return "No game fits these filters.";
    const hasPlayed = Object.values(results).some((count) => count > 0);
    return hasPlayed ? "This server deletes old games, and none of these is left." : "No finished game yet.";
  }

  const load = keepLoaded(
    {
      subject: "The games",
      note: "games-note",
      refusal: "This link names a game or a page that does not exist. Choose a game above.",
      query,
      fetch: fetchFullPage,
      draw,
      clear: () => draw({ games: [], next: null }),
    },
    signal,
  );
  return load;
}

/**
 * @param {string} player an id
 * @param {AbortSignal} signal
 */
function showCurrentGames(player, signal) {
  return keepLoaded(
    {
      subject: "The games under way",
      note: "current-note",
      query: () => /** @type {const} */ ({ status: "playing", player, limit: CURRENT_GAMES }),
      fetch: fetchGames,
      draw({ games, next }) {
        updateList(
          byId("current"),
          games.map((game) => fetchedGameRow(game, player)),
        );
        return next ? "For the rest, choose “Still playing” as the result below." : "";
      },
      refreshMs: CURRENT_REFRESH_MS,
    },
    signal,
  );
}

/**
 * @param {PlayerRecord} player
 * @param {string} filters from the address
 * @param {AbortSignal} signal
 * @returns {() => void} loads them again
 */
export function showGames(player, filters, signal) {
  const loads = [showCurrentGames(player.id, signal), showAllGames(player, filters, signal)];
  const loadAll = () => Promise.all(loads.map((load) => load()));
  onMessage("player_renamed", loadAll, signal);
  return loadAll;
}
