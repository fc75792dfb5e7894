// Moves and their variations, with no DOM in it. Nothing here recurses, since a line may be thousands of moves long.
import { isSameCell } from "../../board/state.js";

/** As many as the largest board has cells. */
export const MOST_MOVES = 10_000;

/**
 * @typedef {object} MoveNode a position, and the move that led to it
 * @property {number} ply
 * @property {Cell} [cell] the root has none
 * @property {MoveNode} [parent]
 * @property {MoveNode[]} children the first continues the line, and the others are its variations
 */

/**
 * @typedef {object} Study what an analysis board holds
 * @property {Rules} rules
 * @property {MoveTree} tree
 * @property {MoveNode} node the position on the board
 * @property {string} [game] the id of the game that it was opened from
 * @property {boolean} [isJustTheGame] whether the tree still holds that game's moves and no others
 */

export class MoveTree {
  /** @type {MoveNode} */
  root = { ply: 0, children: [] };
  /** In moves. */
  size = 0;

  /**
   * @param {MoveNode} parent
   * @param {Cell} cell
   * @returns {MoveNode} the one that was there already, if any
   */
  add(parent, cell) {
    const known = childAt(parent, cell);
    if (known) return known;
    const node = { ply: parent.ply + 1, cell, parent, children: [] };
    parent.children.push(node);
    this.size++;
    return node;
  }

  /**
   * @param {MoveNode} node goes with all that follows it
   * @returns {number} how many moves went
   */
  remove(node) {
    node.parent?.children.splice(node.parent.children.indexOf(node), 1);
    const removed = [node];
    for (const { children } of removed) removed.push(...children);
    this.size -= removed.length;
    return removed.length;
  }

  /**
   * As books print them: each move, then its alternatives in brackets, and then the line goes on.
   * @returns {Generator<MoveNode | "(" | ")">}
   */
  *inReadingOrder() {
    /** @type {(MoveNode | "(" | ")" | {after: MoveNode})[]} the next is last */
    const ahead = [{ after: this.root }];
    for (let next = ahead.pop(); next; next = ahead.pop()) {
      if (typeof next === "string" || !("after" in next)) {
        yield next;
        continue;
      }
      const [main, ...variations] = next.after.children;
      if (!main) continue;
      ahead.push({ after: main });
      for (const variation of variations.reverse()) ahead.push(")", { after: variation }, variation, "(");
      ahead.push(main);
    }
  }
}

/** @type {(parent: MoveNode, cell: Cell) => MoveNode | undefined} */
export const childAt = (parent, cell) => parent.children.find((child) => isSameCell(child.cell, cell));

/** @param {MoveNode} node the path runs from the first move to this one */
function pathTo(node) {
  const path = [];
  for (let at = node; at.parent; at = at.parent) path.push(at);
  return path.reverse();
}

/** @param {MoveNode} node */
export const movesTo = (node) => pathTo(node).map(({ cell }) => /** @type {Cell} */ (cell));

/** @param {MoveNode} node */
export function endOfLine(node) {
  let end = node;
  while (end.children.length > 0) end = end.children[0];
  return end;
}

/** @param {MoveNode} node */
export const isOnMainLine = (node) => pathTo(node).every((step) => step.parent?.children[0] === step);

/** @param {MoveNode} node */
export function makeMainLine(node) {
  for (const step of pathTo(node)) {
    const siblings = step.parent?.children ?? [];
    siblings.unshift(...siblings.splice(siblings.indexOf(step), 1));
  }
}

/**
 * The next or the previous alternative to the latest move of this line that has any.
 * @param {MoveNode} node
 * @param {1 | -1} direction
 */
export function alternativeTo(node, direction) {
  for (let at = node; at.parent; at = at.parent) {
    const siblings = at.parent.children;
    if (siblings.length > 1) return siblings.at((siblings.indexOf(at) + direction) % siblings.length);
  }
  return undefined;
}

/**
 * @param {Rules} rules
 * @param {Cell[]} moves
 * @param {number} [ply] how many of them are on the board
 * @returns {Study}
 */
export function studyOf(rules, moves, ply = moves.length) {
  const tree = new MoveTree();
  const nodes = [tree.root];
  for (const [index, cell] of moves.entries()) nodes.push(tree.add(nodes[index], cell));
  return { rules, tree, node: nodes[Math.min(ply, moves.length)] };
}
