// The form's choice of bots or people, and the times that suit each.
import { byId } from "../../browser/dom.js";
import { browserStorage } from "../../browser/storage.js";
import { isMeantForPeople } from "../../state/entrants.js";
import { readChoices } from "../../ui/settings-form.js";

/** @type {Record<string, {name: string, clock: Record<string, string>, firstMoveSeconds: number}>} */
const PACES = {
  bots: { name: "Bot battle", clock: { clock: "move", seconds: "2" }, firstMoveSeconds: 5 },
  people: {
    name: "Club night",
    clock: { clock: "game", minutes: "5", increment: "3" },
    firstMoveSeconds: 120,
  },
};
const STORAGE_KEY = "host-pace";
/** A bot may spend about this share of its clock on one move. */
const CLOCK_SHARE_OF_A_MOVE = 1 / 20;
const FIRST_MOVE_MARGIN_SECONDS = 3;

export const DEFAULT_CLOCK = PACES.bots.clock;

/** @param {Protocol.Time} time */
function secondsForAMove(time) {
  if (!time) return 0;
  return (
    ("move_ms" in time ? time.move_ms : time.initial_ms * CLOCK_SHARE_OF_A_MOVE + time.increment_ms) / 1000
  );
}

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
      // A first move must not have less time than the later ones.
      const needed = Math.ceil(secondsForAMove(readChoices(form).settings.time)) + FIRST_MOVE_MARGIN_SECONDS;
      firstMove.valueAsNumber = Math.min(Math.max(pace.firstMoveSeconds, needed), Number(firstMove.max));
    },
  };
}
