// The fields that choose a game's settings, and remember the choice.
import { thumbnail } from "../board/shapes.js";
import { byId, element, html, setText, setVisible } from "../browser/dom.js";
import { browserStorage } from "../browser/storage.js";
import { PRESETS, presetOf } from "../state/presets.js";
import { describeSettings, explainRules } from "./words.js";

/** @type {Record<string, string>} by preset: a piece of a game, row by row */
const PICTURES = {
  "tic-tac-toe": ".ox .x. x.o",
  connect4: "....... ....... ....x.. ...xo.. ..xox.. .xooxo.",
  gomoku: "....... .....x. ..o.x.. ..oxo.. ..xo... .x..... .......",
  swap2: "....... ....... ....x.. ...o... ..x.... ....... .......",
  renju: "....... .o.x... ...x.o. .xx!... ....o.. ..o.... .......",
};

// Browsers have stored choices under these fields' names and values.
const markup = html`
  <fieldset id="presets" aria-label="Game"></fieldset>
  <p id="rules" aria-live="polite"></p>
  <details id="more">
    <summary><span id="summary"></span> <u>Customise</u></summary>
    <div class="fields">
      <label>Rows<input name="rows" type="number" min="3" max="100" value="3" required></label>
      <label>Columns<input name="cols" type="number" min="3" max="100" value="3" required></label>
      <label>In a row to win<input name="k" type="number" min="3" value="3" required></label>
      <label>Longer runs<select name="rule">
        <option value="freestyle">Win too</option>
        <option value="exact">Don’t win</option>
        <option value="renju">Renju rules</option>
      </select></label>
      <label>Gravity<select name="gravity">
        <option value="">Off</option>
        <option value="true">Marks fall</option>
      </select></label>
      <label>Opening<select name="opening_rule">
        <option value="">Free</option>
        <option value="swap2">Swap2</option>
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
        <option value="club">Club</option>
        <option value="expert">Expert</option>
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
    <p id="exceptions" class="note casual">A quick game has random sides. A game against the computer is never
      rated.</p>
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
    rows: Number(form.rows.value),
    cols: Number(form.cols.value),
    k: Number(form.k.value),
    rule: form.rule.value,
    gravity: form.gravity.value !== "",
    opening_rule: form.opening_rule.value || null,
    time: readTime(form),
    rated: form.rated.value !== "",
  };
  return { settings, level: form.level.value, side: form.side.value, against: form.against.value };
}

/** @param {(typeof PRESETS)[number]} preset */
function pictureOf({ id, rules: { gravity } }) {
  const lines = PICTURES[id].split(" ");
  /** @type {Parameters<typeof thumbnail>[0]["marks"]} */
  const marks = [];
  for (const [row, line] of lines.entries()) {
    for (const [col, sign] of [...line].entries()) {
      if (sign !== ".")
        marks.push({ cell: [row, col], side: sign === "x" || sign === "o" ? sign : "forbidden" });
    }
  }
  return thumbnail({ rows: lines.length, cols: lines[0].length, gravity, marks });
}

/**
 * @param {HTMLFormElement} form
 * @param {(typeof PRESETS)[number]} preset
 */
function presetButton(form, preset) {
  const radio = element("input", { type: "radio", name: "preset" });
  radio.addEventListener("input", () => {
    for (const [name, value] of Object.entries(preset.rules)) form[name].value = value || "";
  });
  return element("label", {}, radio, pictureOf(preset), element("b", {}, preset.name));
}

/**
 * Why the rules can't go together, or "", by the field that is blamed.
 * @param {Rules} rules
 */
function conflictsIn({ rows, cols, k, rule, gravity, opening_rule }) {
  const suitsRenju = rows === cols && k === 5 && !gravity;
  return {
    k: k > Math.max(rows, cols) ? `${k} in a row does not fit on this board.` : "",
    rule: rule === "renju" && !suitsRenju ? "Renju needs five in a row, a square board and no gravity." : "",
    opening_rule: opening_rule && gravity ? "Swap2 can’t be played with gravity." : "",
  };
}

/**
 * Makes the rest of the form agree with its values.
 * @param {HTMLFormElement} form
 */
function draw(form) {
  const { settings } = readChoices(form);
  const conflicts = conflictsIn(settings);
  for (const [name, text] of Object.entries(conflicts)) form[name].setCustomValidity(text);
  const conflict = Object.values(conflicts).find(Boolean);
  setText("rules", conflict ?? explainRules(settings));
  byId("rules").classList.toggle("warning", conflict !== undefined);
  for (const [index, preset] of PRESETS.entries()) form.preset[index].checked = preset === presetOf(settings);
  const sides = settings.opening_rule ? ["Lay three", "Choose"] : ["X, first", "O, second"];
  for (const [index, text] of sides.entries()) form.side.options[index].text = text;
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
  // An earlier page knew only square boards.
  const size = stored.get("size");
  if (size) for (const name of ["rows", "cols"]) stored.set(name, size);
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
