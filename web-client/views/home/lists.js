// The front page's lists: my games, the leaderboard and live games.
import { byId, element, setText, setVisible, updateChildren } from "../../browser/dom.js";
import { repeatEvery } from "../../browser/events.js";
import { fetchGames, fetchLeaderboard } from "../../net/http.js";
import { identity, isMe } from "../../net/identity.js";
import { connectionChanged, isOnline, onMessage } from "../../net/socket.js";
import { gameChanged, gameFrom, games, isMyTurn } from "../../state/games.js";
import { rulesOf } from "../../state/presets.js";
import { otherSide } from "../../state/rules.js";
import { tournaments } from "../../state/tournaments.js";
import { describeReason } from "../../ui/endings.js";
import { gameLink, tournamentLink } from "../../ui/links.js";
import { gamePreview, gameThumbnail, playerName } from "../../ui/previews.js";
import { readChoices } from "../../ui/settings-form.js";
import { describeSettings, describeStatus, formatRating, nameGame } from "../../ui/words.js";

const FINISHED_GAMES = 3;
const LEADERS = 10;
const LIVE_GAMES = 6;
const LIVE_GAMES_REFRESH_MS = 4000;

/**
 * Loads a list now, after each reconnection, and when a game ends.
 * @param {() => void} load
 * @param {AbortSignal} signal
 */
function keepLoaded(load, signal) {
  load();
  connectionChanged.listen(load, signal);
  onMessage("over", load, signal);
}

/** @param {Game} game */
function gameRow(game) {
  const opponent = game.you && game.players[otherSide(game.you)];
  const title = element(
    "div",
    {},
    opponent ? playerName(opponent) : "Invitation",
    element("p", { class: "note" }, describeSettings(game)),
    element("p", { class: "note" }, describeReason(game)),
  );
  const status = isMyTurn(game)
    ? element("mark", {}, describeStatus(game))
    : element("span", { class: "note" }, game.status === "over" ? describeStatus(game) : "Waiting");
  return element("li", {}, element("a", { href: gameLink(game.game) }, gameThumbnail(game), title, status));
}

/** @param {Tournament} tournament */
function tournamentRow({ tournament: id, name, status }) {
  const note = element("span", { class: "note" }, `Tournament, ${status}`);
  return element("li", {}, element("a", { href: tournamentLink(id) }, element("div", {}, name), note));
}

/** @param {AbortSignal} signal */
export function showMyGames(signal) {
  /** @type {Game[]} */
  let finished = [];

  function draw() {
    const unfinished = [...games.values()].filter((game) => game.you && game.status !== "over");
    const rows = [
      ...unfinished.filter(isMyTurn).map(gameRow),
      ...unfinished.filter((game) => !isMyTurn(game)).map(gameRow),
      ...[...tournaments.values()].filter(({ status }) => status !== "finished").map(tournamentRow),
      ...finished.map(gameRow),
    ];
    updateChildren(byId("mine"), rows);
    setVisible({ "my-games": rows.length > 0 });
  }

  async function loadFinished() {
    if (!isOnline()) return;
    const list = await fetchGames({ status: "over", player: identity.player?.id, limit: FINISHED_GAMES });
    if (!list || signal.aborted) return;
    // Over HTTP the server does not know who asks.
    finished = list.games.map((state) => gameFrom({ ...state, you: isMe(state.players.x) ? "x" : "o" }));
    draw();
  }

  draw();
  gameChanged.listen(draw, signal);
  onMessage("tournament", draw, signal);
  keepLoaded(loadFinished, signal);
}

/** @param {Leader} leader */
const leaderRow = (leader) => element("li", {}, playerName(leader), element("b", {}, formatRating(leader)));

/** @param {Leader[]} leaders */
function explainLeaders(leaders) {
  if (leaders.length === 0) return "Play a rated game to be the first here.";
  if (!leaders.some(({ provisional }) => provisional)) return "";
  return "“?” is provisional: too few recent games to be sure, so ranked after the rest.";
}

/**
 * @param {HTMLFormElement} form chooses the game that is ranked
 * @param {AbortSignal} signal
 */
export function showLeaderboard(form, signal) {
  const who = byId("who", HTMLSelectElement);
  let latestLoad = 0;

  async function load() {
    if (!isOnline() || !form.matches(":valid")) return;
    const rules = rulesOf(readChoices(form).settings);
    const thisLoad = ++latestLoad;
    const leaderboard = await fetchLeaderboard({ ...rules, who: who.value, limit: LEADERS });
    if (!leaderboard || signal.aborted || thisLoad !== latestLoad) return;

    const { players } = leaderboard;
    updateChildren(byId("leaders"), players.map(leaderRow));
    setText("leaders-note", `${nameGame(rules)}. ${explainLeaders(players)}`);
  }

  form.addEventListener("input", load);
  who.addEventListener("change", load);
  keepLoaded(load, signal);
}

/** @param {AbortSignal} signal */
export function showLiveGames(signal) {
  async function load() {
    if (!isOnline()) return;
    const list = await fetchGames({ status: "playing", limit: LIVE_GAMES });
    if (!list || signal.aborted) return;
    updateChildren(byId("live"), list.games.map(gamePreview));
    setVisible({ quiet: list.games.length === 0 });
  }

  keepLoaded(load, signal);
  repeatEvery(LIVE_GAMES_REFRESH_MS, load, signal);
}
