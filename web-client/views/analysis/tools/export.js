// A link to the study, and its line as a record.

import { byId, element, html, onClick, setText, setVisible } from "../../../browser/dom.js";
import { ask, describeFailure } from "../../../net/study.js";
import { fitsPsq, fitsSgf } from "../../../state/rules.js";
import { wholeAddress } from "../../../ui/links.js";
import { copyTextOf } from "../../../ui/share.js";
import { counted } from "../../../ui/words.js";
import { writeLink } from "../link.js";
import { endOfLine, movesTo } from "../tree.js";
import { addDialog } from "./dialog.js";

/** Time for the browser to start reading a download. */
const DOWNLOAD_LIFE_MS = 60_000;

const markup = html`
  <p class="note">The link opens this position, with all its variations.</p>
  <div class="bar">
    <input id="study-link" aria-label="Link" readonly>
    <button id="copy-link" class="primary">Copy link</button>
  </div>
  <p id="copy-result" role="alert"></p>
  <p id="record-scope" class="note"></p>
  <div class="actions">
    <button id="save-sgf">Download SGF</button>
    <button id="save-psq">Download .psq</button>
    <button id="save-json">Download JSON</button>
  </div>
  <p id="export-error" class="warning" role="alert"></p>`;

/**
 * @param {Blob} content
 * @param {string} extension
 */
function download(content, extension) {
  const href = URL.createObjectURL(content);
  element("a", { href, download: `analysis.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LIFE_MS);
}

/** @param {() => import("../tree.js").Study} currentStudy */
export function addExportTool(currentStudy) {
  function onShow() {
    const study = currentStudy();
    const { ply } = endOfLine(study.node);
    const count = counted(ply, "move");
    byId("study-link", HTMLInputElement).value = wholeAddress(writeLink(study));
    setText("record-scope", `A file holds only the line that you are on, from start to end: ${count}.`);
    setText("copy-result", "");
    setText("export-error", "");
    setVisible({ "save-sgf": fitsSgf(study.rules), "save-psq": fitsPsq(study.rules) });
  }

  function lineAsJson() {
    const { rules, node } = currentStudy();
    return JSON.stringify({ ...rules, moves: movesTo(endOfLine(node)) });
  }

  /** @param {"sgf" | "psq"} format */
  async function save(format) {
    const errorLine = byId("export-error");
    errorLine.textContent = "";
    const { value, failure } = await ask(`api/position.${format}`, lineAsJson(), "blob");
    if (failure) errorLine.textContent = `Nothing was downloaded. ${describeFailure(failure)}`;
    else download(value, format);
  }

  addDialog({ name: "export", title: "Share", content: markup(), onShow });
  const link = byId("study-link", HTMLInputElement);
  onClick({
    "study-link": () => link.select(),
    async "copy-link"() {
      await copyTextOf(link);
      // The page's own notice is behind the dialog.
      setText("copy-result", byId("toast").textContent ?? "");
    },
    "save-sgf": () => save("sgf"),
    "save-psq": () => save("psq"),
    "save-json": () => download(new Blob([`${lineAsJson()}\n`], { type: "application/json" }), "json"),
  });
}
