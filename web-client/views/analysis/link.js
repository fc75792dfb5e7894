// A study as a link: #/analysis/RULES/MOVES/SHOWN/GAME, as in #/analysis/gomoku/h8i9(h9g9)j10/4. SHOWN counts the
// moves as they are written, up to the one on the board, and GAME is the id of a game that it began as.
import { isLettered, LETTERS, nameCell } from "../../board/notation.js";
import { PRESETS, presetOf } from "../../state/presets.js";
import { analysisLink } from "../../ui/links.js";
import { endOfLine, MOST_MOVES, MoveTree } from "./tree.js";

/** @import { MoveNode, Study } from "./tree.js" */

const SHORTEST_SIDE = 3;
const LONGEST_SIDE = 100;
const RULES = /^(\d+)x(\d+)-(\d+)(?:-(exact|renju))?(-gravity)?(-swap2)?$/;
const LETTERED_TOKEN = /([a-z])(\d+)|./gs;
const PAIRED_TOKEN = /(\d+),(\d+);|./gs;
const LONGEST_QUOTE = 12;

/** Its message says what is wrong with a link. */
export class BadLink extends Error {}

/** @param {string} text */
const quote = (text) => `“${text.slice(0, LONGEST_QUOTE)}${text.length > LONGEST_QUOTE ? "…" : ""}”`;

/** @param {Rules} rules */
function writeRules(rules) {
  const { rows, cols, k, rule, gravity, opening_rule } = rules;
  const words = [`${rows}x${cols}`, k, rule !== "freestyle" && rule, gravity && "gravity", opening_rule];
  return presetOf(rules)?.id ?? words.filter(Boolean).join("-");
}

/**
 * @param {string} text
 * @returns {Rules} the server judges whether they go together
 */
function readRules(text) {
  const preset = PRESETS.find(({ id }) => id === text);
  if (preset) return preset.rules;
  const found = RULES.exec(text);
  if (!found) throw new BadLink(`${quote(text)} is no game.`);
  const [rows, cols, k] = found.slice(1, 4).map(Number);
  if (Math.min(rows, cols) < SHORTEST_SIDE || Math.max(rows, cols) > LONGEST_SIDE) {
    throw new BadLink(`A board has ${SHORTEST_SIDE} to ${LONGEST_SIDE} rows and columns.`);
  }
  const rule = /** @type {Rules["rule"]} */ (found[4] ?? "freestyle");
  return { rows, cols, k, rule, gravity: Boolean(found[5]), opening_rule: found[6] ? "swap2" : null };
}

/**
 * @param {string} text
 * @param {Rules} rules
 * @returns {{tree: MoveTree, nodes: MoveNode[]}} the root, and then each move as it is written
 */
function readMoves(text, rules) {
  const tree = new MoveTree();
  const nodes = [tree.root];
  /** @type {MoveNode[]} where each open bracket leads back to */
  const interrupted = [];
  let last = tree.root;
  for (const found of text.matchAll(isLettered(rules) ? LETTERED_TOKEN : PAIRED_TOKEN)) {
    const [token, first, second] = found;
    if (token === "(" && last.parent) {
      interrupted.push(last);
      last = last.parent;
    } else if (token === ")" && interrupted.length > 0) {
      last = /** @type {MoveNode} */ (interrupted.pop());
    } else if (first) {
      const [row, col] = isLettered(rules)
        ? [rules.rows - Number(second), LETTERS.indexOf(first)]
        : [Number(first), Number(second)];
      const isOnBoard = row >= 0 && row < rules.rows && col < rules.cols;
      if (!isOnBoard) throw new BadLink(`${quote(token)} is off the board.`);
      if (nodes.length > MOST_MOVES) throw new BadLink(`It has more than ${MOST_MOVES} moves.`);
      last = tree.add(last, [row, col]);
      nodes.push(last);
    } else {
      throw new BadLink(`${quote(text.slice(found.index))} is no move.`);
    }
  }
  if (interrupted.length > 0) throw new BadLink("It ends inside a variation, so it may have been cut short.");
  return { tree, nodes };
}

/** @param {string} part some programs escape the brackets and commas of a link that they pass on */
function plainText(part) {
  try {
    return decodeURIComponent(part).toLowerCase();
  } catch {
    throw new BadLink("It has a stray % sign.");
  }
}

/**
 * @param {Record<string, string>} parts of the address
 * @returns {Study} the server judges whether its moves are legal
 * @throws {BadLink}
 */
export function readLink({ rules: rulesText, moves, shown, game }) {
  const rules = readRules(plainText(rulesText));
  const { tree, nodes } = readMoves(plainText(moves), rules);
  const node = shown === "" ? endOfLine(tree.root) : /^\d+$/.test(shown) && nodes[Number(shown)];
  if (!node) throw new BadLink(`It has no move number ${quote(shown)}.`);
  return { rules, tree, node, game: game || undefined };
}

/** @param {Study} study */
export function writeLink({ rules, tree, node, game, isJustTheGame }) {
  if (game && isJustTheGame) return analysisLink(game, node.ply);
  const start = `#/analysis/${writeRules(rules)}`;
  if (tree.size === 0) return start;
  let [moves, count, shown] = ["", 0, 0];
  for (const item of tree.inReadingOrder()) {
    if (typeof item === "string") {
      moves += item;
      continue;
    }
    moves += nameCell(/** @type {Cell} */ (item.cell), rules) + (isLettered(rules) ? "" : ";");
    count++;
    if (item === node) shown = count;
  }
  return `${start}/${moves}/${shown}${game ? `/${game}` : ""}`;
}
