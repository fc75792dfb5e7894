// The form's choice of bots or people, and the times that suit each.
import { byId } from "../../browser/dom.js";
import { browserStorage } from "../../browser/storage.js";
import { isMeantForPeople, PERSON_MARGIN_SECONDS, secondsForAMove } from "../../state/pace.js";
import { readChoices } from "../../ui/settings-form.js";

/**
 * @typedef {object} Pace
 * @property {string} name for a tournament that is given none
 * @property {Record<string, string>} clock values of the form's fields
 * @property {number} firstMoveSeconds the least that is proposed
 * @property {number} marginSeconds what a first move gets on top of a later one's time
 */

/** @type {Record<string, Pace>} */
const PACES = {
  bots: { name: "Bot battle", clock: { clock: "move", seconds: "2" }, firstMoveSeconds: 5, marginSeconds: 3 },
  people: {
    name: "Club night",
    clock: { clock: "game", minutes: "5", increment: "3" },
    firstMoveSeconds: 120,
    marginSeconds: PERSON_MARGIN_SECONDS,
  },
};
const STORAGE_KEY = "host-pace";

export const DEFAULT_CLOCK = PACES.bots.clock;

/** @param {HTMLFormElement} form */
export function createPaceFields(form) {
  const whoPlays = byId("who-plays", HTMLSelectElement);
  const firstMove = byId("first-move", HTMLInputElement);
  let isFirstMoveChosen = false;

  whoPlays.value = browserStorage.read(STORAGE_KEY) === "people" ? "people" : "bots";
  whoPlays.addEventListener("input", () => {
    browserStorage.write(STORAGE_KEY, whoPlays.value);
    for (const [name, value] of Object.entries(PACES[whoPlays.value].clock)) form[name].value = value;
    isFirstMoveChosen = false;
  });
  firstMove.addEventListener("input", () => {
    isFirstMoveChosen = true;
  });

  return {
    read: () => ({ first_move_ms: Math.round(firstMove.valueAsNumber * 1000) }),
    /** @param {Tournament} tournament */
    fill(tournament) {
      whoPlays.value = isMeantForPeople(tournament) ? "people" : "bots";
      browserStorage.write(STORAGE_KEY, whoPlays.value);
      isFirstMoveChosen = tournament.first_move_ms !== undefined;
      if (tournament.first_move_ms) firstMove.valueAsNumber = tournament.first_move_ms / 1000;
    },
    draw() {
      const pace = PACES[whoPlays.value];
      byId("name", HTMLInputElement).placeholder = pace.name;
      if (isFirstMoveChosen) return;
      const needed = Math.ceil(secondsForAMove(readChoices(form).settings.time)) + pace.marginSeconds;
      firstMove.valueAsNumber = Math.min(Math.max(pace.firstMoveSeconds, needed), Number(firstMove.max));
    },
  };
}
