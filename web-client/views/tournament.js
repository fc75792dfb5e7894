// A tournament: how to enter, the host's controls, standings and live boards.
import { act, on, send, session, subscribe } from "../state/connection.js";
import { games, unwatch } from "../state/games.js";
import { tournaments } from "../state/lobby.js";
import { createCrosstable } from "../ui/crosstable.js";
import { $, clicks, every, fill, h, mount, set, show, write } from "../ui/dom.js";
import { preview } from "../ui/drawing.js";
import { copy, linkTo, share } from "../ui/share.js";
import { named, score, signed, terms } from "../ui/words.js";

const LIVE_BOARDS = 6;

/** @param {Standing} row @param {Tournament} event @param {boolean} removable */
function standingRow(row, { status }, removable) {
  const { player, state, elo, last_error } = row;
  const here = state === "ready" || state === "playing";
  const remove = { "data-player": player.id, "aria-label": `Remove ${player.name}`, title: "Remove" };
  return h(
    status !== "open" && row.rank === 1 ? "tr.leader" : "tr",
    {},
    h("td", {}, status === "open" ? "" : `${row.rank}`),
    h(
      "th",
      { scope: "row" },
      h(
        "div",
        {},
        named(player),
        status !== "finished" && h(here ? "span.note.here" : "span.note.warning", {}, state),
        removable && !/left|removed/.test(state) && h("button.plain", remove, "×"),
      ),
      last_error && h("p.note.warning", {}, `${last_error.code}: ${last_error.message}`),
    ),
    h("td.points", {}, score(row.points)),
    h("td.extra", {}, `${row.wins}–${row.draws}–${row.losses}`),
    h("td.extra", {}, `${row.sonneborn_berger}`),
    h(
      "td.extra",
      {},
      elo !== null && signed(elo),
      elo !== null && h("p.note", {}, `${signed(row.elo_low)} to ${signed(row.elo_high)}`),
    ),
  );
}

/** @param {Tournament} event */
function progress({ status, standings, games_played, games_total, paused_by }) {
  const ready = standings.filter(({ state }) => state === "ready").length;
  const news = {
    open: `Open for entries: ${standings.length} entered, ${ready} ready`,
    running: "Running",
    paused: `Paused${paused_by === "offline" ? " while most entrants are offline" : ""}`,
    finished: "Finished",
  }[status];
  const count = status !== "open" && `: ${games_played} of ${games_total} games played`;
  // The count changes too fast to be read aloud; the progress bar has it.
  return [h("span", {}, news), h("span", { "aria-hidden": "true" }, count)];
}

/** @type {View} */
export function tournamentView(id, signal) {
  /** @type {Tournament} */
  let event;
  /** @type {ReturnType<typeof createCrosstable> | undefined} */
  let updateCrosstable;
  /** @type {string[]} */
  let boards = [];
  /** @type {Game[]} */
  let shown = [];
  /** @param {string} verb @param {string} [player] */
  const request = (verb, player) => act({ type: `tournament_${verb}`, tournament: id, player });

  function drawCommand() {
    const file = `bot.${$("language").value}`;
    const python = file === "bot.py";
    const base = new URL(".", linkTo("")).href;
    const flags = `--url ${base.replace("http", "ws")}ws --name NAME --tournament ${id}`;
    const lines = [`curl -O ${base}examples/${file}\n`, `${python ? "python3" : "node"} ${file} ${flags}`];
    // A flag stays on one line with its value, for those who type it from a projector.
    const pieces = (/** @type {string} */ line) =>
      line
        .replaceAll(" --", " \t--")
        .split("\t")
        .map((part) => h("span", {}, part));
    fill(
      $("command"),
      lines.map((line) => h("div", {}, ...pieces(line))),
    );
    write(
      "needs",
      `Put your name for NAME. Needs ${python ? "pip install websockets" : "Node 22, or npm install ws"}.`,
    );
  }

  function open() {
    mount("tournament");
    write("title", event.name);
    write("terms", `${terms(event)} · ${event.games_per_pair} games per pair`);
    set($("csv"), { href: `api/tournaments/${id}.csv` });
    share(`#/t/${id}`);
    drawCommand();
    $("language").onchange = drawCommand;
    for (const verb of ["start", "pause", "resume", "enter"]) clicks({ [verb]: () => request(verb) });
    clicks({
      leave: () =>
        (event.status === "open" || confirm("Leave, and forfeit your remaining games?")) && request("leave"),
      cancel: () => confirm("End the tournament where it stands?") && request("cancel"),
      project: () =>
        document.fullscreenElement ? document.exitFullscreen() : $("results").requestFullscreen(),
      "copy-command": () => copy(`${$("command").textContent}`, "command"),
    });
    $("standings").onclick = ({ target }) => {
      const { dataset, ariaLabel } = /** @type {HTMLElement} */ (target);
      if (dataset.player && confirm(`${ariaLabel}? They can’t enter again.`))
        request("remove", dataset.player);
    };
    // Bots can finish hundreds of games a second, so these keep their own pace.
    every(1000, refresh, signal);
    every(250, drawBoards, signal);
  }

  function drawBoards() {
    // A board stays until the next game for its place has arrived.
    shown = boards.flatMap((game, slot) => games.get(game) ?? shown[slot] ?? []);
    fill($("live"), shown.map(preview));
  }

  function refresh() {
    if (!session.online) return;
    const spare = event.live.filter((game) => !boards.includes(game));
    const next = Array.from({ length: LIVE_BOARDS }, (_, slot) =>
      event.live.includes(boards[slot]) ? boards[slot] : (spare.shift() ?? []),
    ).flat();
    for (const game of boards) if (!next.includes(game)) unwatch(game);
    for (const game of next) if (!boards.includes(game) || !games.has(game)) send({ type: "watch", game });
    boards = next;
    updateCrosstable?.(event.games_played);
  }

  /** @param {Tournament | undefined} news */
  function update(news) {
    if (news?.tournament !== id) return;
    const first = !event;
    event = news;
    if (first) open();
    const { status, standings } = event;
    const [entering, finished] = [status === "open", status === "finished"];
    const hosting = event.host.id === session.player?.id && !finished;
    const entered = standings.some(
      ({ player, state }) => player.id === session.player?.id && !/left|removed/.test(state),
    );
    fill($("status"), progress(event));
    set($("progress"), { max: event.games_total || 1, value: event.games_played });
    fill(
      $("standings"),
      standings.map((row) => standingRow(row, event, hosting)),
    );
    $("start").disabled = standings.length < 2;
    $("view").dataset.status = status;
    show({
      start: hosting && entering,
      pause: hosting && status === "running",
      resume: hosting && status === "paused",
      cancel: hosting,
      enter: entering && !entered,
      leave: entered && !finished,
      how: !finished,
      share: !finished,
      playing: !entering && !finished,
      progress: !entering,
      cross: !entering && standings.length,
      table: standings.length,
      nobody: !standings.length,
      project: document.fullscreenEnabled,
    });
    if (!entering) updateCrosstable ??= createCrosstable(event, signal);
    if (!boards.length) refresh();
  }

  mount("");
  on("tournament", update, signal);
  subscribe({ type: "tournament_watch", tournament: id }, signal);
  signal.addEventListener("abort", () => {
    boards.forEach(unwatch);
    send({ type: "tournament_unwatch", tournament: id });
    const involved = [event?.host, ...(event?.standings ?? []).map((row) => row.player)];
    if (!involved.some((player) => player?.id === session.player?.id)) tournaments.delete(id);
  });
}
