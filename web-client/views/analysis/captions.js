// The words and buttons around the analysis board.
import { byId, element, setAttributes, setText, setVisible, updateChildren } from "../../browser/dom.js";
import { PRESETS, presetOf } from "../../state/presets.js";
import { sideOfPly } from "../../state/rules.js";
import { gameLink } from "../../ui/links.js";
import { dotted, nameGame } from "../../ui/words.js";
import { writeLink } from "./link.js";
import { isOnMainLine, studyOf } from "./tree.js";

/** @import { Study } from "./tree.js" */

/** @param {Study} study */
export function drawHeading({ rules, game }) {
  setText("title", dotted(["Analysis", nameGame(rules)]));
  if (game) setAttributes(byId("source-game"), { href: gameLink(game) });
  setVisible({ "source-game": game });
  byId("balance").classList.toggle("discs", rules.gravity);
}

/**
 * @param {Study} study
 * @param {import("./knowledge.js").Knowledge} knowledge
 */
export function drawStatus({ node }, { facts, refusal }) {
  const result = facts?.result;
  let text = `${sideOfPly(node.ply + 1).toUpperCase()} to move`;
  if (result) text = result === "draw" ? "Draw" : `${result.toUpperCase()} won`;
  if (refusal) text = "Not a legal position";
  updateChildren(byId("status"), [element(result ? "mark" : "span", {}, text)]);
}

/** @param {Study} study */
export function drawEmptyNote({ rules, tree }) {
  const isEmpty = tree.size === 0;
  const others = PRESETS.filter((preset) => preset !== presetOf(rules));
  const links = others.map((other) =>
    element("a", { href: writeLink(studyOf(other.rules, [])) }, other.name),
  );
  updateChildren(byId("other-games"), links);
  setVisible({ "no-moves": isEmpty, "move-list": !isEmpty, edits: !isEmpty });
}

/** @param {Study} study */
export function drawButtons({ node }) {
  const [hasPast, hasFuture] = [node.ply > 0, node.children.length > 0];
  const usable = {
    first: hasPast,
    back: hasPast,
    forward: hasFuture,
    last: hasFuture,
    delete: hasPast,
    promote: !isOnMainLine(node),
  };
  byId("edits").dataset.subject = `${node.ply}`;
  // Unlike `disabled`, this lets a button keep the focus.
  for (const [id, isUsable] of Object.entries(usable))
    setAttributes(byId(id), { "aria-disabled": `${!isUsable}` });
}
