// A player's page: who they are and how they have done, and a way to challenge them.
import { byId, element, setText, setVisible, updateChildren } from "../../browser/dom.js";
import { fetchPlayer } from "../../net/http.js";
import { isMe } from "../../net/identity.js";
import { keepLoaded, loadOnNews } from "../../ui/loading.js";
import { setTabTitle, showView } from "../../ui/page.js";
import { addGameOptions } from "../../ui/paged-list.js";
import { dotted } from "../../ui/words.js";
import { createChallenge } from "./challenge.js";
import { showGames } from "./games.js";
import { markup, waitingMarkup } from "./markup.js";
import { createRatings } from "./ratings.js";

const REFRESH_MS = 15_000;
const NO_SUCH_PLAYER =
  "This server has no player at that link. Check that all of it was copied. They may also have been erased.";

/** @param {PlayerRecord} player */
function describePlayer(player) {
  if (player.level) return "Built-in opponent · always ready";
  const presence = player.online ? "Online" : "Offline";
  return dotted([isMe(player) && "This is you", player.bot && "Bot", player.banned ? "Banned" : presence]);
}

/** @param {PlayerRecord["results"]} results */
function drawResults({ won, drawn, lost }) {
  const counts = Object.entries({ won, drawn, lost });
  const figures = counts.map(([result, count]) =>
    element("li", {}, element("b", {}, count.toLocaleString()), ` ${result}`),
  );
  updateChildren(byId("tally"), figures);
}

/**
 * @param {PlayerRecord} first
 * @param {Visit} visit
 * @returns {(player: PlayerRecord) => void} draws the player as they are now
 */
function createScreen(first, { params, signal }) {
  showView("player columns", markup());
  const parts = [createChallenge(first), createRatings(first, signal)];
  const loadGames = showGames(first, params.filters, signal);
  let results = JSON.stringify(first.results);

  return (player) => {
    setTabTitle({ view: player.name });
    setText("player-name", player.name);
    setText("player-state", describePlayer(player));
    byId("player-state").classList.toggle("online", player.online);
    setVisible({ "own-settings": isMe(player) });
    drawResults(player.results);
    if (results !== JSON.stringify(player.results)) loadGames();
    results = JSON.stringify(player.results);
    addGameOptions(byId("filters", HTMLFormElement).game, player.ratings);
    for (const part of parts) part.draw(player);
  };
}

/** @param {Visit} visit */
export function open(visit) {
  const { params, signal, notFound } = visit;
  if (!/^[a-z0-9]+$/.test(params.id)) return notFound();
  /** @type {((player: PlayerRecord) => void) | undefined} */
  let update;
  let screen = new AbortController();
  signal.addEventListener("abort", () => screen.abort());

  /**
   * A player who is erased while their page is open leaves it.
   * @param {string} id
   */
  async function fetchOrClear(id) {
    const player = await fetchPlayer(id);
    if (player === null && update && !signal.aborted) {
      screen.abort();
      screen = new AbortController();
      update = undefined;
      setTabTitle({ view: "" });
      showView("narrow", waitingMarkup());
    }
    return player;
  }

  showView("narrow", waitingMarkup());
  const load = keepLoaded(
    {
      subject: "This player",
      note: "player-note",
      refusal: NO_SUCH_PLAYER,
      query: () => params.id,
      fetch: fetchOrClear,
      draw(player) {
        update ??= createScreen(player, { ...visit, signal: screen.signal });
        update(player);
        return "";
      },
      refreshMs: REFRESH_MS,
    },
    signal,
  );
  loadOnNews(load, signal);
}
