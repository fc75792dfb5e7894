import assert from "node:assert/strict";
import { test } from "node:test";
import { review } from "../../web-client/state/review.js";

/** One letter a position, from the empty board on: x, o, d for a draw, ? for unproven. */
const analysis = (values, extras = {}) =>
  [...values].map((letter, ply) => ({
    value: { d: "draw", x: "x", o: "o" }[letter] ?? null,
    ...extras[ply],
  }));
const wonByX = { result: "x" };
const labels = ({ points }) => points.map(({ ply, label }) => `${ply} ${label}`);

test("the losing move is the last one that gave the game away, and the earlier turns are listed", () => {
  const found = review(wonByX, analysis("ddxdxxxx", { 3: { best: [[1, 1]] } }));
  assert.deepEqual([found.losingMove.ply, found.losingMove.hints], [4, [[1, 1]]]);
  assert.match(found.losingMove.legend, /would have held/);
  assert.deepEqual(labels(found), ["2 losing move", "3 missed win", "4 losing move"]);
});

test("a win that is thrown away is one turning point, and the winner's own mistakes count too", () => {
  const found = review(wonByX, analysis("doxxxx"));
  assert.deepEqual(labels(found), ["1 losing move", "2 from won to lost"]);
  assert.equal(found.text, "Move 2 lost the game.");
  assert.match(found.losingMove.legend, /would have won/);
});

test("what a bounded search suggests is not called a proof", () => {
  const { losingMove } = review(wonByX, analysis("????xxxx", { 3: { holds: [[7, 7]] } }));
  assert.deepEqual([losingMove.ply, losingMove.hints, losingMove.areHintsProven], [4, [[7, 7]], false]);
  assert.match(losingMove.legend, /no proof/);
  assert.doesNotMatch(losingMove.legend, /would have held/);
});

test("a win that is no longer proven is not said to be gone", () => {
  const found = review(wonByX, analysis("??x???xx"));
  assert.deepEqual(labels(found), ["2 lost from here", "3 may have missed a win", "6 lost from here"]);
});

test("unproven positions inside a forced win are not mistakes, unless a move was found that holds", () => {
  assert.deepEqual(labels(review(wonByX, analysis("????x?x?xx"))), ["4 lost from here"]);
  const held = review(wonByX, analysis("????x?xx", { 5: { holds: [[7, 7]] } }));
  assert.deepEqual(labels(held), ["4 lost from here", "5 may have missed a win", "6 lost from here"]);
});

test("a drawn game has its missed wins too", () => {
  const found = review({ result: "draw" }, analysis("ddxddd"));
  assert.deepEqual([labels(found), found.losingMove], [["2 losing move", "3 missed win"], undefined]);
  assert.equal(review({ result: "draw" }, analysis("dd??dd")).text, "No missed win was found.");
});

test("no move is blamed for a game resigned while level, or lost from the start", () => {
  for (const [values, expected] of Object.entries({
    ddd: "No forced win for X was found at the end.",
    ddxd: "No forced win for X was found at the end.",
    "??x???": "No forced win for X was found at the end.",
    xxxxxx: "X had a forced win from the start.",
  })) {
    const { text, losingMove } = review(wonByX, analysis(values));
    assert.deepEqual([text, losingMove], [expected, undefined]);
  }
});

test("an opening's moves are nobody's mistake", () => {
  assert.deepEqual(review({ result: "x", opening: 2 }, analysis("ddxxxx")).points, []);
});

test("a swap2 opening's marks are nobody's mistake, and later ones are", () => {
  const game = { result: "x", opening_rule: "swap2" };
  assert.deepEqual(review(game, analysis("ddddxxxx")), {
    text: "X had a forced win after the first five marks.",
    points: [],
  });
  assert.equal(review(game, analysis("ddddddxx")).losingMove.ply, 6);
});
