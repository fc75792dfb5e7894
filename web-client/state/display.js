// What the player likes to see on a board, remembered between visits.
import { browserStorage } from "../browser/storage.js";

const DEFAULTS = { coordinates: true, numbers: false, evaluation: true };

/** @typedef {keyof typeof DEFAULTS} DisplayOption */

/** @type {Partial<typeof DEFAULTS>} for a browser that forbids storage */
const chosenInThisTab = {};

/** @param {DisplayOption} option */
export function isShown(option) {
  const stored = browserStorage.read(`show-${option}`);
  return chosenInThisTab[option] ?? (stored ? stored === "true" : DEFAULTS[option]);
}

/**
 * @param {DisplayOption} option
 * @param {boolean} shown
 */
export function setShown(option, shown) {
  chosenInThisTab[option] = shown;
  browserStorage.write(`show-${option}`, `${shown}`);
}
