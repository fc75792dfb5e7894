// Every result of a tournament, each a link to its game.
import { get } from "../state/connection.js";
import { $, h } from "./dom.js";

const PAGE_SIZE = 2000;

/** @param {Tournament} event one that has started @param {AbortSignal} signal @returns {(played: number) => Promise<void>} */
export function createCrosstable({ tournament, standings }, signal) {
  // By name, so that cells hold still while the standings move.
  const players = standings
    .map((row) => row.player)
    .sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
  /** @type {Record<string, Element>} */
  const cells = {};
  const names = Object.fromEntries(players.map(({ id, name }) => [id, name]));
  const header = players.map(({ name }, index) => h("th", { title: name }, `${index + 1}`));
  $("crosstable").append(
    h("tr", {}, h("th", {}, "Player"), ...header),
    ...players.map((player, index) =>
      h(
        "tr",
        {},
        h("th", { scope: "row" }, h("small", {}, `${index + 1} `), h("bdi", {}, player.name)),
        ...players.map(({ id }) => {
          cells[player.id + id] = h("div");
          return h(id === player.id ? "td.self" : "td", {}, cells[player.id + id]);
        }),
      ),
    ),
  );

  let after = 0;
  let shown = 0;
  let busy = false;
  return async (played) => {
    if (busy || shown === played) return;
    busy = true;
    const page = await get(`api/tournaments/${tournament}/games?after=${after}`);
    busy = false;
    if (!page || signal.aborted) return;
    if (page.games.length) after = page.next;
    if (page.games.length < PAGE_SIZE) shown = played;
    for (const { game, x, o, result } of page.games) {
      for (const [side, own, other] of [
        ["x", x, o],
        ["o", o, x],
      ]) {
        const points = { [side]: "1", draw: "½", aborted: "–" }[result] ?? "0";
        const label = `${points}: ${names[own]} as ${side.toUpperCase()} against ${names[other]}`;
        cells[own + other].append(
          h(side === result ? "a.won" : "a", { href: `#/g/${game}`, "aria-label": label }, points),
        );
      }
    }
  };
}
