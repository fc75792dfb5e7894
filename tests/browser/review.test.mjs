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

test("the losing move is the last one that gave the game away", () => {
  const found = review(wonByX, analysis("ddxdxxxx", { 3: { best: [[1, 1]] } }));
  assert.deepEqual([found.ply, found.hints], [4, [[1, 1]]]);
  assert.match(found.legend, /would have held/);
});

test("what a bounded search suggests is not called a proof", () => {
  const found = review(wonByX, analysis("????xxxx", { 3: { holds: [[7, 7]] } }));
  assert.deepEqual([found.ply, found.hints], [4, [[7, 7]]]);
  assert.match(found.legend, /no proof/);
  assert.doesNotMatch(found.legend, /would have held/);
});

test("unproven positions inside a forced win are not mistakes", () => {
  assert.equal(review(wonByX, analysis("????x?x?xx")).ply, 4);
});

test("no move is blamed for a game resigned while level, or lost from the start", () => {
  for (const values of ["ddd", "dddd", "ddxd", "??x???"]) {
    assert.deepEqual(review(wonByX, analysis(values)), { text: "No forced win for X was found at the end." });
  }
  assert.deepEqual(review(wonByX, analysis("xxxxxx")), { text: "X had a forced win from the start." });
});

test("an opening's moves are nobody's mistake", () => {
  assert.equal(review({ result: "x", opening: 2 }, analysis("ddxxxx")).ply, undefined);
});

test("a swap2 opening's marks are nobody's mistake, and later ones are", () => {
  const game = { result: "x", opening_rule: "swap2" };
  assert.deepEqual(review(game, analysis("ddddxxxx")), {
    text: "X had a forced win after the first five marks.",
  });
  assert.equal(review(game, analysis("ddddddxx")).ply, 6);
});
