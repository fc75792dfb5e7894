// The fields that choose a game's settings, and remember the choice.
import { byId, element, html, setText, setVisible } from "../browser/dom.js";
import { browserStorage } from "../browser/storage.js";
import { gameThumbnail } from "./previews.js";
import { describeSettings } from "./words.js";

/**
 * @typedef {object} Preset
 * @property {string} name
 * @property {number} size
 * @property {number} k
 * @property {Cell[]} moves a game for its picture
 */

/** @type {Preset[]} */
// biome-ignore format: a preset reads best as one row
const PRESETS = [
  { name: "Classic", size: 3, k: 3, moves: [[1, 1], [0, 1], [2, 0], [2, 2], [0, 2]] },
  { name: "Square", size: 4, k: 4, moves: [[1, 1], [2, 2], [1, 2], [1, 0], [3, 0], [0, 3]] },
  { name: "Connect", size: 6, k: 4, moves: [[2, 2], [2, 3], [3, 3], [3, 2], [4, 4], [1, 4], [1, 1]] },
  { name: "Gomoku", size: 15, k: 5, moves: [[7, 7], [7, 8], [6, 8], [8, 6], [8, 8], [6, 6], [5, 9],
                                            [9, 7], [9, 9], [6, 7], [4, 10], [7, 9], [8, 10], [10, 8]] },
];

// Browsers have stored choices under these fields' names and values.
const markup = html`
  <fieldset id="presets" aria-label="Board"></fieldset>
  <details id="more">
    <summary><span id="summary"></span> <u>Customise</u></summary>
    <div class="fields">
      <label>Board size<input name="size" type="number" min="3" max="100" value="3" required></label>
      <label>In a row to win<input name="k" type="number" min="3" value="3" required></label>
      <label>Longer runs<select name="rule">
        <option value="freestyle">Win too</option>
        <option value="exact">Don’t win</option>
      </select></label>
      <label>Clock<select name="clock">
        <option value="">None</option>
        <option value="move">Per move</option>
        <option value="game">Per game</option>
      </select></label>
      <label data-clock="move">Seconds a move<input
        name="seconds" type="number" min="0.1" max="86400" step="any" value="10" required></label>
      <label data-clock="game">Minutes each<input
        name="minutes" type="number" min="0.01" max="1440" step="any" value="3" required></label>
      <label data-clock="game">Seconds added<input
        name="increment" type="number" min="0" max="86400" step="any" value="2" required></label>
      <label class="casual">Computer level<select name="level">
        <option value="easy">Easy</option>
        <option value="medium" selected>Medium</option>
        <option value="hard">Hard</option>
      </select></label>
      <label class="casual">My side<select name="side">
        <option value="x">X, first</option>
        <option value="o">O, second</option>
        <option value="random">Random</option>
      </select></label>
      <label class="casual">Pair me with<select name="against">
        <option value="anyone">Anyone</option>
        <option value="humans">Humans</option>
        <option value="bots">Bots</option>
      </select></label>
      <label>Stakes<select name="rated">
        <option value="">Casual</option>
        <option value="rated">Rated</option>
      </select></label>
    </div>
    <p id="no-clock" class="note">With no clock, a move in a quick game or a tournament still has a limit,
      normally 5 minutes. Other games are aborted after days with no move.</p>
  </details>`;

/**
 * @typedef {object} Choices what the form holds
 * @property {Settings} settings
 * @property {Protocol.Level} level of the computer
 * @property {Side | "random"} side
 * @property {Protocol.Against} against
 */

/**
 * @param {HTMLFormElement} form
 * @returns {Protocol.Time}
 */
function readTime({ clock, seconds, minutes, increment }) {
  if (clock.value === "move") return { move_ms: Math.round(seconds.value * 1000) };
  if (clock.value !== "game") return null;
  return { initial_ms: Math.round(minutes.value * 60_000), increment_ms: Math.round(increment.value * 1000) };
}

/**
 * @param {HTMLFormElement} form
 * @returns {Choices}
 */
export function readChoices(form) {
  const settings = {
    size: Number(form.size.value),
    k: Number(form.k.value),
    rule: form.rule.value,
    time: readTime(form),
    rated: form.rated.value !== "",
  };
  return { settings, level: form.level.value, side: form.side.value, against: form.against.value };
}

/**
 * @param {HTMLFormElement} form
 * @param {Preset} preset
 */
function presetButton(form, preset) {
  const { name, size, k } = preset;
  const radio = element("input", { type: "radio", name: "preset" });
  radio.addEventListener("input", () => {
    form.size.value = size;
    form.k.value = k;
  });
  return element("label", {}, radio, gameThumbnail(preset), element("b", {}, name), ` ${size}×${size}`);
}

/**
 * Makes the rest of the form agree with its values.
 * @param {HTMLFormElement} form
 */
function draw(form) {
  const { settings } = readChoices(form);
  form.k.max = settings.size;
  for (const [index, { size, k }] of PRESETS.entries()) {
    form.preset[index].checked = size === settings.size && k === settings.k;
  }
  for (const label of form.querySelectorAll("label")) {
    if (!label.dataset.clock) continue;
    label.hidden = label.dataset.clock !== form.clock.value;
    // A field that is disabled is neither checked nor stored.
    label.control?.toggleAttribute("disabled", label.hidden);
  }
  setVisible({ "no-clock": !settings.time });
  setText("summary", describeSettings(settings));
}

/**
 * @param {HTMLFormElement} form
 * @param {string} storageKey
 */
function storeValues(form, storageKey) {
  const values = new URLSearchParams();
  for (const [name, value] of new FormData(form)) if (name !== "preset") values.append(name, `${value}`);
  browserStorage.write(storageKey, `${values}`);
}

/**
 * Puts the fields in place of the form's `#choices`. The form's "input" event tells of changes.
 * @param {HTMLFormElement} form
 * @param {{storageKey: string, defaults?: Record<string, string>}} options
 */
export function addSettingsFields(form, { storageKey, defaults = {} }) {
  byId("choices").replaceWith(markup());
  byId("presets").append(...PRESETS.map((preset) => presetButton(form, preset)));

  const stored = new URLSearchParams(browserStorage.read(storageKey));
  for (const [name, value] of [...Object.entries(defaults), ...stored]) {
    if (form.elements.namedItem(name)) form[name].value = value;
  }
  draw(form);

  form.addEventListener("input", () => {
    draw(form);
    if (form.matches(":valid")) storeValues(form, storageKey);
  });
  // The browser can point at a wrong value only if it is in sight.
  form.addEventListener("invalid", () => byId("more").toggleAttribute("open", true), { capture: true });
}
