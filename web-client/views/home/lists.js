// The front page's lists that come over HTTP: my games, the leaderboard and live games.
import { byId, element, setAttributes, setVisible } from "../../browser/dom.js";
import { updateList } from "../../browser/lists.js";
import { fetchGames, fetchLeaderboard } from "../../net/http.js";
import { identity } from "../../net/identity.js";
import { onMessage } from "../../net/socket.js";
import { gameChanged, games, isMyTurn } from "../../state/games.js";
import { idOfRules, rulesOf } from "../../state/presets.js";
import { tournaments } from "../../state/tournaments.js";
import { LEADERBOARD_LINK, playerLink, tournamentLink, withFilters } from "../../ui/links.js";
import { keepLoaded, loadOnNews } from "../../ui/loading.js";
import { gamePreview } from "../../ui/previews.js";
import { explainLeaders, fetchedGameRow, gameRow, leaderRows } from "../../ui/rows.js";
import { readChoices } from "../../ui/settings-form.js";
import { nameGame } from "../../ui/words.js";

const FINISHED_GAMES = 3;
const LEADERS = 10;
const LEADERS_REFRESH_MS = 15_000;
const LIVE_GAMES = 6;
const LIVE_GAMES_REFRESH_MS = 4000;

/** @param {Tournament} tournament */
function tournamentRow({ tournament: id, name, status }) {
  const note = element("span", { class: "note" }, `Tournament, ${status}`);
  const link = element("a", { href: tournamentLink(id) }, element("div", {}, name), note);
  return element("li", { "data-key": `tournament ${id}` }, link);
}

/** @param {AbortSignal} signal */
export function showMyGames(signal) {
  /** @type {Protocol.StateMessage[]} */
  let finished = [];
  /** @type {Set<string>} games listed while unfinished. One that ends keeps its row until `finished` has it. */
  const awaited = new Set();

  function draw() {
    const me = identity.player?.id;
    const mine = [...games.values()].filter(({ you }) => you);
    const unfinished = mine.filter(({ status }) => status !== "over");
    for (const { game } of unfinished) awaited.add(game);
    const justEnded = mine.filter(({ game, status }) => status === "over" && awaited.has(game));
    /** @param {Game[]} some */
    const rowsOf = (some) => some.flatMap((game) => (game.you ? gameRow(game, game.you) : []));
    const rows = [
      ...rowsOf(unfinished.filter(isMyTurn)),
      ...rowsOf(unfinished.filter((game) => !isMyTurn(game))),
      ...[...tournaments.values()].filter(({ status }) => status !== "finished").map(tournamentRow),
      ...rowsOf(justEnded),
      ...finished.filter(({ game }) => !awaited.has(game)).map((state) => fetchedGameRow(state, me)),
    ];
    updateList(byId("mine"), rows);
    if (me) setAttributes(byId("all-mine"), { href: playerLink(me) });
    setVisible({ "all-mine": me });
  }

  /** @param {Protocol.StateMessage[]} states */
  function setFinished(states) {
    finished = states;
    awaited.clear();
    draw();
    return "";
  }

  const load = keepLoaded(
    {
      subject: "Your finished games",
      note: "mine-note",
      query: () =>
        /** @type {const} */ ({ order: "ended", player: identity.player?.id, limit: FINISHED_GAMES }),
      fetch: fetchGames,
      draw: (list) => setFinished(list.games),
      clear: () => setFinished([]),
    },
    signal,
  );
  draw();
  gameChanged.listen(draw, signal);
  onMessage("tournament", draw, signal);
  loadOnNews(load, signal);
}

/**
 * @param {HTMLFormElement} form chooses the game that is ranked
 * @param {AbortSignal} signal
 */
export function showLeaderboard(form, signal) {
  const who = byId("who", HTMLSelectElement);
  let rules = rulesOf(readChoices(form).settings);

  const load = keepLoaded(
    {
      subject: "The leaderboard",
      note: "leaders-note",
      query: () => ({ ...rules, who: who.value, player: identity.player?.id, limit: LEADERS }),
      fetch: fetchLeaderboard,
      draw(leaderboard) {
        updateList(byId("leaders"), leaderRows(leaderboard));
        return `${nameGame(rules)}. ${explainLeaders(leaderboard)}`;
      },
      clear: () => updateList(byId("leaders"), []),
      refreshMs: LEADERS_REFRESH_MS,
    },
    signal,
  );

  function drawLink() {
    const href = withFilters(LEADERBOARD_LINK, { game: idOfRules(rules), who: who.value });
    setAttributes(byId("all-leaders"), { href });
  }

  function followChoices() {
    if (form.matches(":valid")) rules = rulesOf(readChoices(form).settings);
    drawLink();
    load();
  }

  drawLink();
  form.addEventListener("input", followChoices);
  who.addEventListener("change", followChoices);
  loadOnNews(load, signal);
}

/** @param {AbortSignal} signal */
export function showLiveGames(signal) {
  const load = keepLoaded(
    {
      subject: "Live games",
      note: "live-note",
      query: () => /** @type {const} */ ({ status: "live", limit: LIVE_GAMES }),
      fetch: fetchGames,
      draw(list) {
        // A game keeps its place, whatever the server's order.
        const shown = [...byId("live").children].map((preview) => preview.getAttribute("data-key"));
        const placeOf = (/** @type {{game: string}} */ { game }) => [...shown, game].indexOf(game);
        updateList(byId("live"), list.games.sort((a, b) => placeOf(a) - placeOf(b)).map(gamePreview));
        return list.games.length === 0 ? "All quiet. Yours could be the first." : "";
      },
      clear: () => updateList(byId("live"), []),
      refreshMs: LIVE_GAMES_REFRESH_MS,
    },
    signal,
  );
  loadOnNews(load, signal);
}
