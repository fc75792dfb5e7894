// A player's ratings, and the history of the one that is chosen.
import { byId, element, setText, setVisible } from "../../browser/dom.js";
import { updateList } from "../../browser/lists.js";
import { idOfRules, rulesOf } from "../../state/presets.js";
import { SIDES } from "../../state/rules.js";
import { LEADERBOARD_LINK, withFilters } from "../../ui/links.js";
import { keepLoaded } from "../../ui/loading.js";
import { counted, formatRating, nameGame } from "../../ui/words.js";
import { fetchFullPage } from "./games.js";
import { drawGraph } from "./graph.js";

const GRAPHED_GAMES = 100;

/**
 * @param {Protocol.StateMessage[]} games the last to end first
 * @param {string} player an id
 * @returns {import("./graph.js").Point[]} the oldest first
 */
function pointsOf(games, player) {
  return games.reverse().flatMap(({ game, players, ratings, ended_at = 0 }) => {
    const side = SIDES.find((seat) => players[seat]?.id === player);
    return side && ratings ? { game, endedAt: ended_at, ...ratings[side] } : [];
  });
}

/**
 * @param {PlayerRecord} first
 * @param {AbortSignal} signal
 */
export function createRatings(first, signal) {
  let player = first;
  let chosen = "";
  /** @type {(() => void) | undefined} set once there is a rating to draw */
  let loadGraph;
  let graphed = "";

  const chosenRating = () =>
    player.ratings.find((rating) => idOfRules(rating) === chosen) ?? player.ratings[0];

  /** @param {PlayerRecord["ratings"][number]} rating */
  function ratingRow(rating) {
    const game = idOfRules(rating);
    const isChosen = rating === chosenRating();
    const choose = element("button", { class: "plain", "aria-pressed": `${isChosen}` }, nameGame(rating));
    choose.addEventListener("click", () => {
      chosen = game;
      draw(player);
    });
    const details = element("p", { class: "note" }, counted(rating.games, "game"));
    const leaderboard = withFilters(LEADERBOARD_LINK, { game });
    if (rating.rank) details.prepend(element("a", { href: leaderboard }, `Rank ${rating.rank}`), " · ");
    const value = element("b", {}, formatRating(rating));
    return element("li", { "data-key": game }, element("div", {}, choose, details), value);
  }

  function startGraph() {
    return keepLoaded(
      {
        subject: "The graph",
        note: "graph-note",
        /** @returns {GamesQuery} */
        query: () => ({
          ...rulesOf(chosenRating()),
          player: player.id,
          order: "ended",
          rated: "true",
          limit: GRAPHED_GAMES,
        }),
        fetch: fetchFullPage,
        draw: ({ games }) => drawGraph(pointsOf(games, player.id), nameGame(chosenRating())),
        clear: () => drawGraph([], ""),
      },
      signal,
    );
  }

  /** @param {PlayerRecord} changed */
  function draw(changed) {
    player = changed;
    const { ratings, level } = player;
    updateList(byId("ratings"), ratings.map(ratingRow));
    setVisible({ history: ratings.length > 0 });
    if (ratings.length === 0) {
      setVisible({ figures: false });
      return setText("ratings-note", level ? "The computer’s games are never rated." : "No rated game yet.");
    }
    const isUnsure = ratings.some(({ provisional }) => provisional);
    setText("ratings-note", isUnsure ? "“?” is provisional: too few recent games to be sure." : "");
    const wanted = `${idOfRules(chosenRating())} ${chosenRating().games}`;
    if (!loadGraph) loadGraph = startGraph();
    else if (wanted !== graphed) loadGraph();
    graphed = wanted;
  }

  return { draw };
}
