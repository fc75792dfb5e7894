// The form's choice of round robin or Swiss, and what it comes to in games.

import { byId, setText, setVisible } from "../../browser/dom.js";
import { counted } from "../../ui/words.js";

const MOST_GAMES = 20_000;
/** For an example, while there is no roster to count. */
const TYPICAL_ENTRANTS = 16;
/** @type {Record<string, string>} by format */
const USUAL_GAMES_PER_PAIR = { round_robin: "2", swiss: "1" };

/** @typedef {Pick<Tournament, "format" | "games_per_pair" | "rounds"> & {auto_rounds?: boolean}} Format */

/**
 * @param {Format} format
 * @param {number} entrants
 */
function countGames({ games_per_pair, rounds }, entrants) {
  const roundRobinPairs = (entrants * (entrants - 1)) / 2;
  return games_per_pair * Math.min(roundRobinPairs, rounds ? rounds * Math.floor(entrants / 2) : Infinity);
}

/**
 * @param {Format} format
 * @param {number} entrants
 */
function explainFormat(format, entrants) {
  const { games_per_pair, rounds } = format;
  const size = `${entrants} entrants play ${counted(countGames(format, entrants), "game")} in all.`;
  if (rounds) {
    const earlyEnd = rounds >= entrants ? " It ends early, once nobody has a new opponent." : "";
    return `Each round pairs like scores, and nobody meets twice. Latecomers can join. ${size}${earlyEnd}`;
  }
  if (games_per_pair === 1) return `A single round robin: everyone plays everyone once. ${size}`;
  if (games_per_pair === 2) return `A double round robin: each pair plays once with each side. ${size}`;
  return `Each pair plays ${games_per_pair} games, starting in turn. ${size}`;
}

export function createFormatFields() {
  const kind = byId("format", HTMLSelectElement);
  const gamesPerPair = byId("games-per-pair", HTMLInputElement);
  const rounds = byId("rounds", HTMLInputElement);
  const roundStart = byId("round-start", HTMLSelectElement);

  /** @returns {Format} */
  function read() {
    const games_per_pair = gamesPerPair.valueAsNumber;
    if (kind.value !== "swiss") return { format: "round_robin", games_per_pair };
    return {
      format: "swiss",
      games_per_pair,
      rounds: rounds.valueAsNumber,
      auto_rounds: roundStart.value === "auto",
    };
  }

  /** @param {number} rosterSize 0 for none */
  function problem(rosterSize) {
    const format = read();
    if (format.games_per_pair > 1 && format.games_per_pair % 2 === 1) {
      return "Games per pair is 1 or an even number, so that both start equally often.";
    }
    const games = countGames(format, rosterSize);
    return games > MOST_GAMES ? `That is ${games} games, and a tournament holds ${MOST_GAMES}.` : "";
  }

  kind.addEventListener("input", () => {
    gamesPerPair.value = USUAL_GAMES_PER_PAIR[kind.value];
  });

  return {
    read,
    /** @param {Tournament} tournament */
    fill(tournament) {
      kind.value = tournament.format;
      gamesPerPair.valueAsNumber = tournament.games_per_pair;
      if (tournament.rounds) rounds.valueAsNumber = tournament.rounds;
      roundStart.value = tournament.auto_rounds ? "auto" : "host";
    },
    /** @param {number} rosterSize 0 for none */
    draw(rosterSize) {
      const isSwiss = kind.value === "swiss";
      setVisible({ "rounds-field": isSwiss, "round-start-field": isSwiss });
      // A field that is disabled is not checked.
      rounds.disabled = !isSwiss;
      const warning = problem(rosterSize);
      gamesPerPair.setCustomValidity(warning);
      const isValid = gamesPerPair.validity.valid && (!isSwiss || rounds.validity.valid);
      setText("format-note", isValid ? explainFormat(read(), rosterSize || TYPICAL_ENTRANTS) : warning);
      byId("format-note").classList.toggle("warning", warning !== "");
    },
  };
}
