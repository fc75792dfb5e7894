// The form that chooses a game's settings.
import { stored } from "../state/storage.js";
import { $, h, set, template, write } from "./dom.js";
import { thumbnail } from "./drawing.js";
import { terms } from "./words.js";

// Name, size, k, and a picture's moves as row and column digits in hex.
/** @type {[string, number, number, string][]} */
const PRESETS = [
  ["Classic", 3, 3, "11 01 20 22 02"],
  ["Square", 4, 4, "11 22 12 10 30 03"],
  ["Connect", 6, 4, "22 23 33 32 44 14 11"],
  ["Gomoku", 15, 5, "77 78 68 86 88 66 59 97 99 67 4a 79 8a a8"],
];

/** @param {string} key where the choice is remembered @param {object} defaults @param {(settings: Settings) => void} changed */
export function settingsForm(key, defaults, changed) {
  const form = /** @type {HTMLFormElement} */ (document.forms[0]);
  const field = (/** @type {string} */ name) => /** @type {Control} */ (form.elements.namedItem(name));
  const ms = (/** @type {string} */ name, unit = 1000) => Math.round(+field(name).value * unit);
  $("choices").replaceWith(template("choices-form"));
  const radios = PRESETS.map(([name, size, k, picture]) => {
    const radio = /** @type {Control} */ (h("input", { type: "radio", name: "preset" }));
    const moves = picture
      .split(" ")
      .map((cell) => /** @type {Cell} */ ([...cell].map((n) => parseInt(n, 16))));
    radio.oninput = () => {
      field("size").value = `${size}`;
      field("k").value = `${k}`;
    };
    $("presets").append(
      h("label", {}, radio, thumbnail({ size, moves }), h("b", {}, name), ` ${size}×${size}`),
    );
    return radio;
  });
  for (const [name, value] of Object.entries({
    ...defaults,
    ...Object.fromEntries(new URLSearchParams(stored(key))),
  })) {
    if (field(name)) field(name).value = value;
  }

  /** @returns {Settings} */
  const read = () => ({
    size: +field("size").value,
    k: +field("k").value,
    rule: field("rule").value,
    time:
      {
        move: { move_ms: ms("seconds") },
        game: { initial_ms: ms("minutes", 60000), increment_ms: ms("increment") },
      }[field("clock").value] ?? null,
    rated: !!field("rated").value,
  });

  function update() {
    const settings = read();
    set(field("k"), { max: settings.size });
    PRESETS.forEach(([, size, k], index) => {
      radios[index].checked = size === settings.size && k === settings.k;
    });
    for (const label of form.querySelectorAll("label")) {
      label.hidden = !!label.dataset.clock && label.dataset.clock !== field("clock").value;
      /** @type {Control} */ (label.control).disabled = label.hidden;
    }
    write("summary", terms(settings));
    changed(settings);
  }

  form.oninput = () => {
    update();
    const choice = [...new FormData(form)].filter(([name]) => name !== "preset");
    if (form.matches(":valid")) stored(key, `${new URLSearchParams(/** @type {string[][]} */ (choice))}`);
  };
  form.addEventListener("invalid", () => Object.assign($("more"), { open: true }), true);
  update();
  return { form, field, read };
}
