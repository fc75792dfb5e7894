// Starts an empty board of any game.
import { byId, html } from "../../../browser/dom.js";
import { rulesOf } from "../../../state/presets.js";
import { addSettingsFields, readChoices } from "../../../ui/settings-form.js";
import { studyOf } from "../tree.js";
import { addDialog } from "./dialog.js";

const GOMOKU = { rows: "15", cols: "15", k: "5" };

const markup = html`
  <form id="settings">
    <div id="choices"></div>
    <button class="primary">Start an empty board</button>
  </form>`;

/** @param {(study: import("../tree.js").Study) => void} onOpen */
export function addNewBoardTool(onOpen) {
  const dialog = addDialog({ name: "new-board", title: "New board", content: markup() });
  const form = byId("settings", HTMLFormElement);
  addSettingsFields(form, { storageKey: "analysis", defaults: GOMOKU });
  const chosenRules = () => rulesOf(readChoices(form).settings);
  for (const label of form.querySelectorAll(".fields label")) {
    const name = label.querySelector("[name]")?.getAttribute("name") ?? "";
    label.classList.toggle("no-rule", !(name in chosenRules()));
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    dialog.close();
    onOpen(studyOf(chosenRules(), []));
  });
  return { chosenRules };
}
