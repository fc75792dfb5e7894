// Every result of a tournament, each a link to its game: by opponent, or in a Swiss by round.
import { byId, element, setVisible, updateChildren } from "../../../browser/dom.js";
import { repeatEvery } from "../../../browser/events.js";
import { idsOf } from "../../../state/entrants.js";
import { otherSide, SIDES } from "../../../state/rules.js";
import { describeFailure, setNote } from "../../../ui/loading.js";
import { linkedName } from "../../../ui/previews.js";
import { createResultFeed } from "./result-feed.js";
import { legendEntries, letterOf, resultLink } from "./result-links.js";

const REFRESH_INTERVAL_MS = 1000;
/** While play goes on, a large table rests between drawings, or the browser would have time for nothing else. */
const REST_MS_PER_CELL = 1;
const LARGEST_TABLE_WITHOUT_REST = 1000;

/**
 * @typedef {object} TableCell
 * @property {HTMLElement} box the table's cell
 * @property {HTMLElement} links
 * @property {HTMLElement} note in a Swiss, the opponent's name or why there is none
 * @property {string} [opponent] their id, in a Swiss
 */

/**
 * The cells that have been filled so far. They outlive a change of ranks, which only puts them in another order.
 * @param {Tournament} tournament
 */
function createCells(tournament) {
  const isSwiss = tournament.format === "swiss";
  // Whoever holds an entry now comes last, and so wins over a former holder of another.
  const holders = tournament.standings.map((row) => /** @type {const} */ ([row.player.id, row]));
  const everHeld = tournament.standings.flatMap((row) =>
    idsOf(row).map((id) => /** @type {const} */ ([id, row])),
  );
  const rows = new Map([...everHeld, ...holders]);
  /** @type {Map<string, TableCell>} */
  const cells = new Map();
  /** @type {Set<ReturnType<typeof letterOf>>} */
  const letters = new Set();
  let resultsAdded = 0;

  /**
   * @param {Standing} row
   * @param {string | number | undefined} column an opponent's id, or a round
   */
  function at({ player }, column) {
    const key = `${player.id} ${column}`;
    let cell = cells.get(key);
    if (!cell) {
      const [links, note] = [element("div"), element("bdi")];
      cell = {
        box: element("td", column === player.id ? { class: "self" } : {}, links, isSwiss && note),
        links,
        note,
      };
      cells.set(key, cell);
    }
    return cell;
  }

  /** @param {TournamentResult} game */
  function add(game) {
    const [x, o] = [rows.get(game.x), rows.get(game.o)];
    if (!x || !o) return;
    const seats = { x, o };
    const losers = SIDES.filter((side) => game.result !== side).map((side) => seats[side]);
    const letter = letterOf(game, losers);
    letters.add(letter);
    for (const side of SIDES) {
      const [player, opponent] = [seats[side], seats[otherSide(side)]];
      const cell = at(player, isSwiss ? game.round : opponent.player.id);
      cell.links.append(resultLink(game, { tournament, side, player, opponent, letter }));
      cell.opponent = opponent.player.id;
    }
  }

  return {
    at,
    letters,
    /** @param {TournamentResult[]} results all so far */
    addNew(results) {
      for (const game of results.slice(resultsAdded)) add(game);
      resultsAdded = results.length;
    },
  };
}

/**
 * Writes beside each of a Swiss entrant's results whom they met, and marks their bye.
 * @param {Tournament} tournament
 * @param {Standing} row
 * @param {TableCell[]} cells one for each round so far
 * @param {Map<string, string>} names by id
 */
function annotateRounds({ pairings = [], bye }, { player, byes }, cells, names) {
  const pairing = pairings.find(({ x, o }) => x === player.id || o === player.id);
  const latest = cells.at(-1);
  if (latest && pairing) latest.opponent = pairing.x === player.id ? pairing.o : pairing.x;
  // Only this round's bye is named. An earlier one is known if the entrant missed no other round.
  const unpaired = cells.slice(0, -1).filter(({ opponent }) => !opponent);
  const earlierBye = byes > 0 && bye !== player.id && unpaired.length === 1 && unpaired[0];
  for (const cell of cells) {
    const isBye = cell === earlierBye || (cell === latest && bye === player.id);
    const withoutOpponent = isBye ? "bye" : "no game";
    cell.note.textContent = cell.opponent ? `${names.get(cell.opponent)}` : withoutOpponent;
  }
}

/**
 * @param {Tournament} tournament
 * @param {ReturnType<typeof createCells>} cells
 */
function drawTable(tournament, cells) {
  const { standings, format, round = 0 } = tournament;
  const rounds = Array.from({ length: round }, (_, index) => index + 1);
  const names = new Map(standings.map(({ player }) => [player.id, player.name]));
  const isSwiss = format === "swiss";
  const columns = isSwiss ? rounds : standings.map(({ player }) => player.id);
  const headings = isSwiss
    ? rounds.map((number) => element("th", {}, `Round ${number}`))
    : standings.map(({ rank, player }) => element("th", { title: player.name }, `${rank}`));

  byId("crosstable").classList.toggle("by-round", isSwiss);
  // Moving a link takes the focus from it.
  const focused = byId("crosstable").querySelector(":focus")?.getAttribute("href");
  const place = byId("crosstable").querySelector("tr:focus-within")?.getAttribute("data-key");
  const rows = standings.map((row) => {
    const own = columns.map((column) => cells.at(row, column));
    if (isSwiss) annotateRounds(tournament, row, own, names);
    const name = linkedName(row.player);
    const heading = element("th", { scope: "row" }, element("small", {}, `${row.rank} `), name);
    return element("tr", { "data-key": row.player.id }, heading, ...own.map(({ box }) => box));
  });
  byId("crosstable").replaceChildren(element("tr", {}, element("th", {}, "Player"), ...headings), ...rows);
  const links = rows.find((row) => row.dataset.key === place)?.querySelectorAll("a") ?? [];
  [...links].find((link) => link.getAttribute("href") === focused)?.focus({ preventScroll: true });
}

/** @param {ReturnType<typeof createCells>["letters"]} letters those in use */
function drawLegend(letters) {
  const entries = [["1 ½ 0", "won, drawn and lost on the board"], ...legendEntries(letters)];
  const items = entries.map(([sign, meaning]) => element("li", {}, element("b", {}, sign), ` ${meaning}`));
  updateChildren(byId("result-legend"), items);
}

/**
 * @param {() => Tournament} current
 * @param {AbortSignal} signal
 */
export function createCrosstable(current, signal) {
  const feed = createResultFeed();
  let cells = createCells(current());
  // A large table is costly, so it is filled anew only for new names, and laid out only for new ranks or rounds.
  let filledFor = "";
  let laidOutFor = "";
  let restsUntil = 0;

  async function refresh() {
    const { status } = current();
    if (status === "open" || (status === "running" && Date.now() < restsUntil)) return;
    await feed.loadNew(current());
    if (signal.aborted) return;
    setNote("cross-note", feed.hasFailed() ? describeFailure("The latest results") : "", true);
    const tournament = current();
    const { standings, round } = tournament;
    const entries = standings.map((row) => [...idsOf(row), row.player.name, row.state === "removed"].join());
    const identities = [...entries].sort().join("\n");
    if (identities !== filledFor) cells = createCells(tournament);
    filledFor = identities;
    cells.addNew(feed.results);

    const layout = JSON.stringify([
      entries,
      standings.map(({ rank }) => rank),
      round && [round, feed.results.length],
    ]);
    if (layout !== laidOutFor) drawTable(tournament, cells);
    laidOutFor = layout;
    drawLegend(cells.letters);
    const size = standings.length * (round ?? standings.length);
    restsUntil = Date.now() + (size - LARGEST_TABLE_WITHOUT_REST) * REST_MS_PER_CELL;
  }

  repeatEvery(REFRESH_INTERVAL_MS, refresh, signal);

  return {
    /** @param {Tournament} tournament */
    draw({ status, standings }) {
      setVisible({ cross: status !== "open" && standings.length > 0 });
      // The server of `inarow match` stops soon after the end.
      if (!laidOutFor || status === "finished") refresh();
    },
  };
}
