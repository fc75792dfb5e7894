// The front page: start a game, or find one to return to or watch.
import { get, on, session } from "../state/connection.js";
import { games, myTurn } from "../state/games.js";
import { ask, lobby, seekAsGuest, seeking, tournaments } from "../state/lobby.js";
import { $, clicks, every, fill, h, mount, show, write } from "../ui/dom.js";
import { preview, thumbnail } from "../ui/drawing.js";
import { settingsForm } from "../ui/settings.js";
import { named, situation, terms } from "../ui/words.js";

const NUMBERS = ["three", "four", "five", "six", "seven", "eight", "nine"];

/** @param {Game} game */
function gameRow(game) {
  const opponent = game.players[game.you === "x" ? "o" : "x"];
  const title = h("div", {}, opponent ? named(opponent) : "Invitation", h("p.note", {}, terms(game)));
  const news = h(
    myTurn(game) ? "mark" : "span.note",
    {},
    game.status === "over" || myTurn(game) ? situation(game)[0] : "Waiting",
  );
  return h("li", {}, h("a", { href: `#/g/${game.game}` }, thumbnail(game), title, news));
}

/** @type {View} */
export function home(_, signal) {
  mount("home");
  /** @type {Game[]} */
  let finished = [];
  let asked = "";
  const { form, field, read } = settingsForm("settings", {}, (settings) => {
    write("goal", NUMBERS[settings.k - 3] ?? `${settings.k}`);
    queueMicrotask(drawLeaders);
    queueMicrotask(drawLobby);
  });

  /** @param {string} type @param {object} extras */
  const start = (type, extras) => form.reportValidity() && ask({ type, ...read(), ...extras });

  function drawLobby() {
    const alone = seeking() && Date.now() - lobby.since > 4000;
    show({
      settings: !seeking(),
      quick: !seeking(),
      start: !seeking() || alone,
      alone,
      cancel: seeking(),
      twin: lobby.twin,
    });
    $("seeking").className = seeking() ? "card" : "";
    write("strength", `on ${field("level").value}`);
    write(
      "status",
      seeking() ? `Looking for an opponent: ${terms(/** @type {Ask & Settings} */ (lobby.wish))}` : "",
    );
  }

  function drawMine() {
    const open = [...games.values()].filter((game) => game.you && game.status !== "over");
    const events = [...tournaments.values()].filter(({ status }) => status !== "finished");
    const rows = [
      ...open.sort((a, b) => +myTurn(b) - +myTurn(a)).map(gameRow),
      ...events.map(({ tournament, name, status }) =>
        h(
          "li",
          {},
          h(
            "a",
            { href: `#/t/${tournament}` },
            h("div", {}, name),
            h("span.note", {}, `Tournament, ${status}`),
          ),
        ),
      ),
      ...finished.map(gameRow),
    ];
    fill($("mine"), rows);
    show({ "my-games": rows.length });
  }

  async function drawLeaders() {
    if (!session.online || !form.matches(":valid")) return;
    const { size, k, rule } = read();
    const who = $("who").value;
    const path = `api/leaderboard?size=${size}&k=${k}&rule=${rule}&limit=10${who && `&who=${who}`}`;
    asked = path;
    const { players } = (await get(path)) ?? {};
    if (!players || signal.aborted || path !== asked) return;
    fill(
      $("leaders"),
      players.map((player) =>
        h(
          "li",
          {},
          named(player),
          h("b", {}, `${Math.round(player.rating)}${player.provisional ? "?" : ""}`),
        ),
      ),
    );
    const note = players.length ? "“?” is provisional." : "Play a rated game to be the first here.";
    write("leaders-note", `${terms({ size, k, rule, time: null, rated: false })}. ${note}`);
  }

  async function drawLive() {
    const live = session.online && (await get("api/games?status=playing&limit=6"));
    if (!live || signal.aborted) return;
    fill($("live"), live.games.map(preview));
    show({ quiet: !live.games.length });
  }

  async function load() {
    if (!session.online) return;
    drawLeaders();
    drawLive();
    const id = session.player?.id;
    const history = await get(`api/games?status=over&player=${id}&limit=3`);
    if (!history || signal.aborted) return;
    finished = history.games.map((game) => ({ ...game, you: game.players.x?.id === id ? "x" : "o" }));
    drawMine();
  }

  clicks({
    quick: () => {
      start("seek", { against: field("against").value });
      $("cancel").focus();
    },
    invite: () => start("create", { side: field("side").value }),
    computer: () =>
      start("create", { side: field("side").value, opponent: field("level").value, rated: false }),
    cancel: () => {
      ask(null);
      $("quick").focus();
    },
    guest: seekAsGuest,
  });
  $("who").onchange = drawLeaders;
  on("lobby", drawLobby, signal);
  on("change", drawMine, signal);
  on("tournament", drawMine, signal);
  on("link", load, signal);
  on("over", load, signal);
  every(500, drawLobby, signal);
  every(4000, drawLive, signal);
  signal.addEventListener("abort", () => ask(null));
  drawLobby();
  drawMine();
  load();
}
