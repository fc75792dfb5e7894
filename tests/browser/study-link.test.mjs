import assert from "node:assert/strict";
import { test } from "node:test";
import { PRESETS } from "../../web-client/state/presets.js";
import { BadLink, readLink, writeLink } from "../../web-client/views/analysis/link.js";
import { MOST_MOVES, movesTo, studyOf } from "../../web-client/views/analysis/tree.js";

const GOMOKU = PRESETS.find(({ id }) => id === "gomoku").rules;

function read(link) {
  const [rules, moves = "", shown = "", game = ""] = link.replace("#/analysis/", "").split("/");
  return readLink({ rules, moves, shown, game });
}

const shapeOf = ({ cell, children }) => [cell, children.map(shapeOf)];

test("a link reads as the docs say, also in capitals and with its brackets escaped", () => {
  for (const link of ["gomoku/h8i9(h9g9)j10/4", "GOMOKU/H8I9%28H9G9%29J10/4"]) {
    const study = read(link);
    assert.equal(movesTo(study.node).join(" "), "7,7 6,7 6,6");
    assert.equal(writeLink(study), "#/analysis/gomoku/h8i9(h9g9)j10/4");
  }
  assert.equal(movesTo(read("gomoku/h8i9(h9g9)j10").node).join(" "), "7,7 6,8 5,9");
});

test("any tree on any board comes back from its link", () => {
  let seed = 14;
  const below = (limit) => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed % limit;
  };
  for (let round = 0; round < 200; round++) {
    const custom = { rows: 3 + below(98), cols: 3 + below(50), k: 3, rule: "exact", gravity: below(2) === 0 };
    const rules = PRESETS[below(2 * PRESETS.length)]?.rules ?? { ...custom, opening_rule: null };
    const study = studyOf(rules, []);
    const nodes = [study.node];
    for (let count = below(40); count > 0; count--) {
      const parent = below(2) ? nodes.at(-1) : nodes[below(nodes.length)];
      nodes.push(study.tree.add(parent, [below(rules.rows), below(rules.cols)]));
    }
    study.node = nodes[below(nodes.length)];
    const link = writeLink(study);
    const back = read(link);
    const summary = ({ rules, tree, node }) => [rules, shapeOf(tree.root), movesTo(node)];
    assert.deepEqual(summary(back), summary(study), link);
  }
});

test("the most moves fit a link, in one line or each a variation of the last, and one more is refused", () => {
  const cells = Array.from({ length: MOST_MOVES }, (_, index) => [Math.floor(index / 100), index % 100]);
  const line = writeLink(studyOf({ ...GOMOKU, rows: 100, cols: 100 }, cells));
  assert.equal(read(line).node.ply, MOST_MOVES);
  const pairs = MOST_MOVES / 2;
  const nested = `#/analysis/gomoku/${"a1(b1".repeat(pairs)}${")".repeat(pairs)}/${MOST_MOVES}`;
  assert.equal(writeLink(read(nested)), nested);
  assert.throws(() => read(nested.replace("a1", "a2a1")), /more than 10000 moves/);
});

test("a damaged link says what is wrong with it", () => {
  for (const [link, message] of Object.entries({
    chess: "“chess” is no game.",
    "1000x1000-5": "A board has 3 to 100 rows and columns.",
    "gomoku/h8p9": "“p9” is off the board.",
    "gomoku/h0": "“h0” is off the board.",
    "gomoku/h16": "“h16” is off the board.",
    "30x30-5/h8": "“h8” is no move.",
    "gomoku/h8i9)": "“)” is no move.",
    "gomoku/(h8)": "“(h8)” is no move.",
    "gomoku/h8i9(h9": "It ends inside a variation, so it may have been cut short.",
    "gomoku/h8/2": "It has no move number “2”.",
    "gomoku/h8%": "It has a stray % sign.",
  })) {
    assert.throws(() => read(link), new BadLink(message), link);
  }
});
