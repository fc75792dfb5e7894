// The host's list of a roster's codes, which is on the page only while they ask for it.
import { byId, element, onClick, setAttributes, setText, setVisible } from "../../../browser/dom.js";
import { updateList } from "../../../browser/lists.js";
import { sendWhenOnline } from "../../../net/requests.js";
import { isMeantForPeople } from "../../../state/pace.js";
import { downloadCodes, printSlips, spaced } from "./handouts.js";

/** @param {{name: string, code: string}} entry */
function codeRow({ name, code }) {
  const button = element("button", { "data-name": name, "aria-label": `New code for ${name}` }, "New code");
  return element(
    "tr",
    { "data-key": name },
    element("th", { scope: "row" }, element("bdi", {}, name)),
    element("td", {}, element("code", {}, spaced(code))),
    element("td", {}, button),
  );
}

/**
 * @param {() => Tournament} current
 * @param {AbortSignal} signal
 */
export function createCodes(current, signal) {
  const { tournament } = current();
  let areShown = false;

  /** @param {Tournament} state */
  function draw(state) {
    const { codes, status } = state;
    setVisible({ "slip-note": !isMeantForPeople(state) && !byId("how").hidden });
    setVisible({ codes: codes && status !== "finished", "code-list": areShown });
    setText("show-codes", areShown ? "Hide codes" : "Show codes");
    setAttributes(byId("show-codes"), { "aria-expanded": `${areShown}` });
    updateList(byId("code-rows"), areShown && codes ? codes.map(codeRow) : []);
  }

  /** @param {string} [name] of one student, or else all */
  function issueAnew(name) {
    const question = name
      ? `Give ${name} a new code? The old one`
      : "Give everyone a new code? Every old one";
    if (!confirm(`${question} stops working. Whoever has entered stays in.`)) return;
    sendWhenOnline({ type: "tournament_new_code", tournament, name });
  }

  onClick({
    "show-codes"() {
      areShown = !areShown;
      draw(current());
    },
    "new-codes": () => issueAnew(),
    "print-slips": () => printSlips(current(), signal),
    "download-codes": () => downloadCodes(current()),
  });
  // One listener for all rows, since they are redrawn.
  byId("code-rows").addEventListener("click", ({ target }) => {
    const { name } = /** @type {HTMLElement} */ (target).dataset;
    if (name) issueAnew(name);
  });
  return { draw };
}
