// The whole leaderboard of one game, a page at a time.

import { byId, element, html } from "../../browser/dom.js";
import { updateList } from "../../browser/lists.js";
import { fetchLeaderboard } from "../../net/http.js";
import { identity } from "../../net/identity.js";
import { PRESETS } from "../../state/presets.js";
import { LEADERBOARD_LINK } from "../../ui/links.js";
import { keepLoaded, loadOnNews } from "../../ui/loading.js";
import { setTabTitle, showView } from "../../ui/page.js";
import { createPagedList, rulesOfId } from "../../ui/paged-list.js";
import { explainLeaders, leaderRows } from "../../ui/rows.js";
import { counted } from "../../ui/words.js";

const PAGE_SIZE = 25;
const REFRESH_MS = 10_000;

const markup = html`
  <h1>The <mark>leaderboard</mark>.</h1>
  <p class="lead">Each game has ratings of its own. Only rated games count.</p>
  <section class="card">
    <form id="filters" class="fields" aria-label="Filters">
      <label>Game<select name="game"></select></label>
      <label>Show<select name="who">
        <option value="">Everyone</option>
        <option value="humans">Humans</option>
        <option value="bots">Bots</option>
      </select></label>
    </form>
    <ol id="leaders" class="rows ruled"></ol>
    <p id="leaders-note" class="note"></p>
    <div id="pages" class="bar" hidden>
      <button id="previous"></button><span id="page" class="note"></span><button id="next">Next</button>
    </div>
  </section>`;

/** @param {Leader} leader */
const gamesPlayed = ({ games }) => element("span", { class: "note played" }, counted(games, "game"));

/** @param {Visit} visit */
export function open({ params: { filters }, signal }) {
  showView("narrow leaderboard", markup());
  setTabTitle({ view: "Leaderboard" });
  const list = createPagedList({ link: LEADERBOARD_LINK, filters, onChange: () => load() });

  function query() {
    const { game, who } = list.values();
    const rules = rulesOfId(game) ?? PRESETS[0].rules;
    return { ...rules, who, player: identity.player?.id, cursor: list.cursor(), limit: PAGE_SIZE };
  }

  /** @param {Leaderboard} leaderboard */
  function draw(leaderboard) {
    const { players, player, next } = leaderboard;
    updateList(byId("leaders"), leaderRows(leaderboard, gamesPlayed));
    list.draw(next);
    if (players.length === 0 && list.cursor()) return "Nobody is ranked this far down any more.";
    const isUnranked = players.length > 0 && !player && list.values().who !== "bots";
    return `${isUnranked ? "You have no rating in this game yet. " : ""}${explainLeaders(leaderboard)}`;
  }

  const load = keepLoaded(
    {
      subject: "The leaderboard",
      note: "leaders-note",
      refusal: "This link names a game or a page that does not exist. Choose a game above.",
      query,
      fetch: fetchLeaderboard,
      draw,
      clear: () => draw({ players: [], next: null }),
      refreshMs: REFRESH_MS,
    },
    signal,
  );
  loadOnNews(load, signal);
}
