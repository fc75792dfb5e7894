import assert from "node:assert/strict";
import { it } from "node:test";
import { describeReason } from "../../web-client/ui/endings.js";
import { HANDS } from "./support/hands.mjs";
import { cell, marks, sees, status, token } from "./support/page.mjs";
import { browserSuite } from "./support/suite.mjs";
import { playMoves } from "./support/tour.mjs";
import { RENJU, RENJU_FOULS } from "./support/variants.mjs";

const forbidden = (page) =>
  page.locator("[role=gridcell].forbidden").evaluateAll((cells) => cells.map((c) => c.ariaLabel));

browserSuite("renju", (test) => {
  for (const [name, hand] of Object.entries(HANDS)) {
    test(`by ${name}, each foul is marked and named, and x goes on to win`, async (site) => {
      const { page, rival, game, reply } = await site.versus(RENJU, hand.profile);
      const me = await site.server.player({ token: await token(page) });
      await playMoves(game, [me, rival], RENJU_FOULS);
      await cell(page, 4, 13, "O").waitFor();
      const points = await forbidden(page);
      for (const [row, col, text] of [
        [8, 8, "Forbidden double three: X may not make two open threes at once."],
        [12, 12, "Forbidden double four: X may not make two fours at once."],
        [2, 4, "Forbidden overline: X may not make six or more in a row."],
      ]) {
        assert.ok(points.includes(`Row ${row}, column ${col}, empty, forbidden`));
        await hand.choose(page, row, col);
        await sees(page, text);
        assert.equal(await page.locator(".pending, .board-preview g").count(), 0);
      }
      assert.equal((await marks(page)).length, RENJU_FOULS.length);

      await hand.choose(page, 12, 13);
      await status(page, "Waiting for O");
      assert.deepEqual(await forbidden(page), []);
      await reply(RENJU_FOULS.length + 1, 5, 1);
      await cell(page, 8, 8, "empty, forbidden").waitFor();
      await hand.choose(page, 12, 12);
      await status(page, "You won 5 in a row.");
      assert.deepEqual(await forbidden(page), []);
    });
  }
});

it("a renju draw with free cells is put down to the forbidden points", () => {
  const draw = { result: "draw", reason: "full", rule: "renju", rows: 6, cols: 6 };
  assert.equal(describeReason({ ...draw, moves: Array(34) }), "X has only forbidden points left.");
  assert.equal(describeReason({ ...draw, moves: Array(36) }), "The board is full.");
});
