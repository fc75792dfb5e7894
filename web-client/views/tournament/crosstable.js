// Every result of a tournament, each a link to its game.
import { byId, element } from "../../browser/dom.js";
import { repeatEvery } from "../../browser/events.js";
import { fetchResults } from "../../net/http.js";
import { isOnline } from "../../net/socket.js";
import { otherSide, SIDES } from "../../state/rules.js";
import { describeReason } from "../../ui/endings.js";
import { gameLink } from "../../ui/links.js";

/** The most results that the server gives at once. */
const PAGE_SIZE = 2000;
const LOAD_INTERVAL_MS = 1000;

/**
 * @param {Protocol.Result} result
 * @param {Side} side
 */
function pointsFor(result, side) {
  if (result === "aborted") return "–";
  if (result === "draw") return "½";
  return result === side ? "1" : "0";
}

/**
 * Draws the table with no results in it.
 * @param {Tournament} tournament
 * @returns {(result: TournamentResult) => void} adds one
 */
function drawEmptyTable({ tournament, k, rule, standings }) {
  const entrants = standings.map(({ player }) => player);
  // By name, so that cells hold still while the standings move.
  const players = entrants.sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
  const names = new Map(players.map(({ id, name }) => [id, name]));
  /** @type {Map<string, HTMLElement>} by "player opponent" */
  const resultLists = new Map();

  const numbers = players.map(({ name }, index) => element("th", { title: name }, `${index + 1}`));
  const rows = players.map((player, index) => {
    const heading = element(
      "th",
      { scope: "row" },
      element("small", {}, `${index + 1} `),
      element("bdi", {}, player.name),
    );
    const cells = players.map((opponent) => {
      const list = element("div");
      resultLists.set(`${player.id} ${opponent.id}`, list);
      return element("td", opponent === player ? { class: "self" } : {}, list);
    });
    return element("tr", {}, heading, ...cells);
  });
  byId("crosstable").append(element("tr", {}, element("th", {}, "Player"), ...numbers), ...rows);

  return (game) => {
    const reason = describeReason({ ...game, tournament, k, rule });
    for (const side of SIDES) {
      const [player, opponent] = [game[side], game[otherSide(side)]];
      const points = pointsFor(game.result, side);
      const pairing = `${names.get(player)} as ${side.toUpperCase()} against ${names.get(opponent)}`;
      const label = `${points}: ${pairing}. ${reason}`;
      const link = element("a", { href: gameLink(game.game), "aria-label": label, title: label }, points);
      link.classList.toggle("won", game.result === side);
      resultLists.get(`${player} ${opponent}`)?.append(link);
    }
  };
}

/** @param {AbortSignal} signal */
export function createCrosstable(signal) {
  /** @type {Tournament | undefined} */
  let tournament;
  /** @type {((result: TournamentResult) => void) | undefined} */
  let addResult;
  let cursor = 0;
  let gamesShown = 0;
  let isLoading = false;

  async function loadNewResults() {
    if (!tournament || !addResult || !isOnline() || isLoading) return;
    const gamesPlayed = tournament.games_played;
    if (gamesShown === gamesPlayed) return;

    isLoading = true;
    const page = await fetchResults(tournament.tournament, cursor);
    isLoading = false;
    if (!page || signal.aborted) return;
    if (page.games.length > 0) cursor = page.next;
    if (page.games.length < PAGE_SIZE) gamesShown = gamesPlayed;
    for (const result of page.games) addResult(result);
  }

  repeatEvery(LOAD_INTERVAL_MS, loadNewResults, signal);

  return {
    /** @param {Tournament} changed */
    update(changed) {
      tournament = changed;
      // The entrants are settled by the start.
      if (addResult || changed.status === "open") return;
      addResult = drawEmptyTable(changed);
      loadNewResults();
    },
  };
}
