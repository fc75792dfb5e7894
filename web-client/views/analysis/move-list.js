// The moves and their variations as buttons, which together are one stop for the Tab key.
import { nameCell } from "../../board/notation.js";
import { element } from "../../browser/dom.js";
import { sideOfPly } from "../../state/rules.js";

/** @import { MoveNode, Study } from "./tree.js" */

/** Deeper variations are indented no further. */
const DEEPEST_INDENT = 5;

/**
 * @param {HTMLElement} list
 * @param {(node: MoveNode) => void} onChoose
 */
export function createMoveList(list, onChoose) {
  /** @type {Map<MoveNode, HTMLElement>} */
  let buttons = new Map();
  /** @type {HTMLElement | undefined} */
  let tabStop;

  /**
   * @param {MoveNode} node
   * @param {Rules} rules
   */
  function moveButton(node, rules) {
    const name = element("b", { class: `by-${sideOfPly(node.ply)}` }, nameCell(node.cell ?? [0, 0], rules));
    const button = element("button", { tabindex: -1 }, `${node.ply}. `, name);
    button.addEventListener("click", () => onChoose(node));
    return button;
  }

  /** @param {Study} study */
  function markCurrent({ node, tree }) {
    const current = buttons.get(node);
    const hasFocus = list.contains(document.activeElement);
    tabStop?.removeAttribute("aria-current");
    tabStop?.setAttribute("tabindex", "-1");
    tabStop = current ?? buttons.get(tree.root.children[0]);
    if (!tabStop) return;
    current?.setAttribute("aria-current", "true");
    tabStop.tabIndex = 0;
    if (hasFocus) tabStop.focus({ preventScroll: true });
    // scrollIntoView() would scroll the page too, and take the board out of sight.
    const top = tabStop.offsetTop;
    list.scrollTop = Math.min(top, Math.max(list.scrollTop, top + tabStop.offsetHeight - list.clientHeight));
  }

  /** @param {Study} study */
  function rebuild({ tree, rules }) {
    const paragraphs = document.createDocumentFragment();
    /** @type {HTMLElement | undefined} */
    let paragraph;
    let depth = 0;
    buttons = new Map();
    for (const item of tree.inReadingOrder()) {
      if (typeof item === "string") {
        depth += item === "(" ? 1 : -1;
        paragraph = undefined;
        continue;
      }
      if (!paragraph) {
        const label = depth === 0 ? "Main line" : `Variation, level ${depth}`;
        paragraph = element("div", { role: "group", "aria-label": label, class: depth ? "variation" : "" });
        paragraph.style.setProperty("--depth", `${Math.min(depth, DEEPEST_INDENT)}`);
        paragraphs.append(paragraph);
      }
      buttons.set(item, paragraph.appendChild(moveButton(item, rules)));
    }
    list.replaceChildren(paragraphs);
  }

  return { rebuild, markCurrent };
}
