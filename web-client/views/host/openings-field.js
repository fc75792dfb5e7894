// The form's offer to start games from given openings.
import { byId, setText, setVisible } from "../../browser/dom.js";
import { fetchOpenings } from "../../net/tournament-http.js";
import { rulesOf } from "../../state/presets.js";

/** @param {Rules} rules the openings were made for gomoku, and swap2 makes its own fair start */
const hasFairOpenings = ({ rows, cols, k, rule, gravity, opening_rule }) =>
  rows === 15 && cols === 15 && k === 5 && rule !== "renju" && !gravity && !opening_rule;

export function createOpeningsField() {
  const checkbox = byId("openings", HTMLInputElement);
  /** @type {Tournament | undefined} the one that is run again */
  let earlier;

  /** @param {Rules} rules */
  function earlierOpenings(rules) {
    const isSameGame = earlier && JSON.stringify(rulesOf(earlier)) === JSON.stringify(rulesOf(rules));
    return isSameGame && earlier?.openings.length ? earlier.openings : undefined;
  }

  return {
    /**
     * @param {Rules} rules
     * @returns {Promise<Cell[][] | undefined>} undefined if they could not be loaded
     */
    async read(rules) {
      if (!checkbox.checked) return [];
      return earlierOpenings(rules) ?? (hasFairOpenings(rules) ? (await fetchOpenings())?.openings : []);
    },
    /** @param {Tournament} tournament */
    fill(tournament) {
      earlier = tournament;
      checkbox.checked = tournament.openings.length > 0 || !hasFairOpenings(tournament);
    },
    /** @param {Rules} rules */
    draw(rules) {
      const kept = earlierOpenings(rules);
      setText(
        "openings-label",
        kept ? "Start from the same openings" : "Start from fair openings, or X has the edge",
      );
      setVisible({ fair: kept ?? hasFairOpenings(rules) });
    },
  };
}
