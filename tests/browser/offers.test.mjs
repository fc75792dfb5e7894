import assert from "node:assert/strict";
import { button, play, press, sees } from "./support/page.mjs";
import { browserSuite } from "./support/suite.mjs";

browserSuite("offers", (test) => {
  test("a draw can be offered once a move, even after a reload or from a new tab", async (site) => {
    const { page, rival, game, reply } = await site.versus();
    const spent = "You can offer a draw again after your next move.";
    await press(page, "Offer draw");
    await rival.next("offered");
    rival.send({ type: "decline", game, what: "draw" });
    await sees(page, spent);
    assert.equal(await page.locator("[role=gridcell]:focus").count(), 1);
    await page.reload();
    await sees(page, spent);
    assert.equal(await button(page, "Offer draw").isDisabled(), true);

    const second = await site.tab(page);
    await press(second, "Offer draw");
    await sees(second, spent);
    await play(second, 1, 1);
    await reply(1, 2, 2);
    await press(second, "Offer draw");
    await rival.next("offered");
  });

  test("a rematch can be offered three times, and accepted after that", async (site) => {
    const { page, rival, game } = await site.versus();
    rival.send({ type: "resign", game });
    for (let offers = 0; offers < 3; offers++) {
      await press(page, "Rematch");
      await rival.next("offered");
      await rival.ask({ type: "decline", game, what: "rematch" }, "declined");
    }
    await sees(page, "You can’t offer again, but your opponent can.");
    assert.equal(await button(page, "Rematch").isDisabled(), true);
    rival.send({ type: "offer", game, what: "rematch" });
    await press(page, "Rematch");
    await rival.next({ type: "state", rematch_of: game });
  });
});
