// Opens a record that is pasted, chosen or dropped. The server reads it, so a file goes there as its bytes.
import { nameCell } from "../../../board/notation.js";
import { byId, element, html, setText } from "../../../browser/dom.js";
import { ask, describeFailure } from "../../../net/study.js";
import { PRESETS, rulesOf } from "../../../state/presets.js";
import { toast } from "../../../ui/page.js";
import { studyOf } from "../tree.js";
import { addDialog } from "./dialog.js";

const LARGEST_RECORD_MIB = 1;
const THIS_BOARD = "this-board";
/** The server's advice names parameters of its route, for which this page has a field. */
const ADVICE_TO_PROGRAMS = /; (for another, )?give size( or k)?| \(for the columns of Connect Four, [^)]*\)/g;

const markup = html`
  <form id="import" class="fields">
    <label class="whole">Paste the moves<textarea id="record-text" rows="5" spellcheck="false"
      placeholder="h8 i9 j10, SGF, .psq, JSON or CSV"></textarea></label>
    <label class="whole">Or choose a file<input id="record-file" type="file"></label>
    <label class="whole">Game<select id="record-game"><option value="">As the record says</option></select></label>
    <p id="import-error" class="whole warning" role="alert"></p>
    <button class="whole primary">Open</button>
  </form>`;

/** @param {import("../../../net/study.js").Failure} failure */
function describeRefusal(failure) {
  if (failure.mayPass) return `${describeFailure(failure)} Press Open to try again.`;
  const cause = failure.message.replace(ADVICE_TO_PROGRAMS, "");
  const mayBeAnotherGame = cause !== failure.message || cause.includes("illegal");
  return `${cause}.${mayBeAnotherGame ? " If it is of another game, choose that under Game." : ""}`;
}

/**
 * @param {object} options
 * @param {() => Rules} options.currentRules
 * @param {(study: import("../tree.js").Study) => void} options.onOpen
 * @param {AbortSignal} options.signal
 */
export function addImportTool({ currentRules, onOpen, signal }) {
  const dialog = addDialog({ name: "import", title: "Open a record", content: markup() });
  const form = byId("import", HTMLFormElement);
  const textField = byId("record-text", HTMLTextAreaElement);
  const fileField = byId("record-file", HTMLInputElement);
  const gameField = byId("record-game", HTMLSelectElement);
  gameField.append(
    element("option", { value: THIS_BOARD }, "The same as on this board"),
    ...PRESETS.map(({ id, name }) => element("option", { value: id }, name)),
  );
  let attempts = 0;

  function query() {
    if (gameField.value !== THIS_BOARD) return gameField.value && `?game=${gameField.value}`;
    const given = Object.entries(currentRules()).filter(([, value]) => value !== null);
    return `?${new URLSearchParams(given.map(([name, value]) => [name, `${value}`]))}`;
  }

  /**
   * @param {Blob} record
   * @returns {Promise<(Rules & {moves: Cell[], foul?: Cell}) | string>} or why it can't be opened
   */
  async function read(record) {
    if (record.size > LARGEST_RECORD_MIB * 2 ** 20) return `it is larger than ${LARGEST_RECORD_MIB} MiB.`;
    const bytes = await record.arrayBuffer().catch(() => undefined);
    if (!bytes) return "it can’t be read. If it is a file that has changed, choose it again.";
    if (bytes.byteLength === 0) return "it is empty.";
    const { value, failure } = await ask(`api/import${query()}`, bytes);
    return failure ? describeRefusal(failure) : value;
  }

  async function openRecord() {
    const attempt = ++attempts;
    const file = fileField.files?.[0];
    setText("import-error", "");
    const record = await read(file ?? new Blob([textField.value]));
    if (signal.aborted || attempt !== attempts) return;
    if (typeof record === "string") {
      dialog.show();
      return setText("import-error", `${file?.name ?? "The text"} was not opened: ${record}`);
    }
    form.reset();
    dialog.close();
    onOpen(studyOf(rulesOf(record), record.moves));
    if (record.foul) toast(`X then lost by playing ${nameCell(record.foul, record)}, a forbidden point.`);
  }

  /**
   * @param {Event} event
   * @param {DataTransfer | null} data
   */
  function receive(event, data) {
    const isForAField =
      event.target instanceof Element && event.target.closest("textarea, input:not([type=checkbox])");
    const [file] = data?.files ?? [];
    const text = data?.getData("text/plain");
    if (!file && (!text || isForAField)) return;
    event.preventDefault();
    const firstFile = new DataTransfer();
    if (file) firstFile.items.add(file);
    else textField.value = text ?? "";
    fileField.files = firstFile.files;
    openRecord();
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    openRecord();
  });
  fileField.addEventListener("change", () => fileField.files?.length && openRecord());
  textField.addEventListener("input", () => {
    fileField.value = "";
  });
  addEventListener("dragover", (event) => event.preventDefault(), { signal });
  addEventListener("drop", (event) => receive(event, event.dataTransfer), { signal });
  addEventListener("paste", (event) => receive(event, event.clipboardData), { signal });
}
