// Starts a game against the computer from the position on the board.
import { byId, html, setText, setVisible } from "../../../browser/dom.js";
import { browserStorage } from "../../../browser/storage.js";
import { requestGame } from "../../../state/lobby.js";
import { FIRST_CHOICE_PLY, sideOfPly } from "../../../state/rules.js";
import { isMyRunningGame } from "../fair-play.js";
import { movesTo } from "../tree.js";
import { addDialog } from "./dialog.js";

/** @import { Knowledge } from "../knowledge.js" */
/** @import { Study } from "../tree.js" */

/** The request then fits the 16 KiB of a message, even with two digits in every row and column. */
const MOST_MARKS = 2000;
const LEVEL_KEY = "play-on-level";

const markup = html`
  <p id="play-on-note" class="note"></p>
  <form id="play-on" class="fields">
    <label>Computer level<select id="play-on-level"></select></label>
    <label>My side<select id="play-on-side"><option value="x"></option><option value="o"></option></select></label>
    <button class="whole primary">Play the computer</button>
  </form>`;

/** @param {{study: Study, knowledge: Knowledge}} shown */
function obstacleTo({ study, knowledge }) {
  if (!knowledge.isPlayable) return "No move can be played here. Step back to an earlier position first.";
  if (isMyRunningGame(study)) return "You are still playing this game. Finish it first.";
  return study.node.ply > MOST_MARKS ? `A game can start from ${MOST_MARKS} marks at most.` : "";
}

/** @param {Study} study after more marks, the sides count as taken */
const isInSwap2Opening = ({ rules, node }) => rules.opening_rule !== null && node.ply <= FIRST_CHOICE_PLY;

/**
 * Needs the settings' fields on the page, whose levels it offers.
 * @param {() => {study: Study, knowledge: Knowledge}} current
 */
export function addPlayOnTool(current) {
  const dialog = addDialog({ name: "play-on", title: "Play on from here", content: markup(), onShow });
  const level = byId("play-on-level", HTMLSelectElement);
  const side = byId("play-on-side", HTMLSelectElement);
  /** @type {HTMLSelectElement} */
  const levels = byId("settings", HTMLFormElement).level;
  level.append(...[...levels.options].map(({ text, value }) => new Option(text, value)));
  level.value = browserStorage.read(LEVEL_KEY) || levels.value;

  function onShow() {
    const { study } = current();
    const obstacle = obstacleTo(current());
    const mover = sideOfPly(study.node.ply + 1);
    const isOpening = isInSwap2Opening(study);
    const labels = isOpening ? ["Lay three", "Choose"] : ["X", "O"];
    for (const [index, label] of labels.entries()) side.options[index].text = label;
    side.value = isOpening && study.node.ply < FIRST_CHOICE_PLY ? "x" : mover;
    const next = isOpening ? "The swap2 opening goes on from here." : `${mover.toUpperCase()} moves next.`;
    setText("play-on-note", obstacle || `${next} The game is unrated, and has no clock.`);
    setVisible({ "play-on": !obstacle });
  }

  byId("play-on").addEventListener("submit", (event) => {
    event.preventDefault();
    const { study } = current();
    browserStorage.write(LEVEL_KEY, level.value);
    dialog.close();
    requestGame({
      type: "create",
      ...study.rules,
      opening_rule: isInSwap2Opening(study) ? "swap2" : null,
      moves: movesTo(study.node),
      time: null,
      rated: false,
      side: /** @type {Side} */ (side.value),
      opponent: /** @type {Protocol.Level} */ (level.value),
    });
  });
}
