import assert from "node:assert/strict";
import { button, cell, gameId, marks, play, press, sees, status, token } from "./support/page.mjs";
import { putBehindProxy } from "./support/proxy.mjs";
import { listening, spoken } from "./support/spoken.mjs";
import { browserSuite } from "./support/suite.mjs";

browserSuite("take-backs", (test) => {
  test("one is asked for, withdrawn, declined and accepted, beside a draw offer", async (site) => {
    const { page, rival, game, reply } = await site.versus({}, listening);
    const takeback = { game, what: "takeback" };
    assert.equal(await button(page, "Take back").isDisabled(), true);
    await play(page, 1, 1);
    await press(page, "Take back");
    await sees(page, "You asked for a take-back.");
    await press(page, "Withdraw");
    await rival.next({ type: "withdrawn", ...takeback });
    await page.reload();
    await sees(page, "You can ask for a take-back again after your next move.");

    await reply(1, 2, 2);
    await status(page, "Your turn");
    await press(page, "Offer draw");
    await rival.next({ type: "offered", what: "draw" });
    rival.send({ type: "offer", ...takeback });
    await spoken(page, /^Your opponent asks for a take-back/);
    await press(page, "Decline");
    await rival.next({ type: "declined", ...takeback });
    await sees(page, "You offered a draw.");
    await press(page, "Withdraw");
    await rival.next({ type: "withdrawn", what: "draw" });

    await play(page, 3, 3);
    await press(page, "Take back");
    await rival.next({ type: "offered", ...takeback, side: "x" });
    await reply(3, 1, 2);
    await button(page, "Withdraw").waitFor({ state: "hidden" });
    rival.send({ type: "offer", ...takeback });
    await button(page, "Accept").dblclick();
    await spoken(page, /^Taken back: Row 1, column 2\.$/);
    await status(page, "Waiting for O");
    await sees(page, "1 of this game’s 10 take-backs used.");
    assert.deepEqual((await site.server.json(`/api/games/${game}`)).offers, []);
    assert.equal((await marks(page)).length, 3);
  });

  test("the computer agrees up to the limit, and a rated game has none", async (site) => {
    const page = await site.visit();
    await press(page, "Play the computer");
    await play(page, 2, 2);
    await status(page, "Your turn");
    await press(page, "Take back");
    await cell(page, 2, 2, "empty").waitFor();
    assert.deepEqual(await marks(page), []);

    const game = gameId(page);
    const me = await site.server.player({ token: await token(page) });
    for (let takebacks = 2; takebacks <= 10; takebacks++) {
      me.send({ type: "move", game, row: 1, col: 1 });
      await me.ask({ type: "offer", game, what: "takeback" }, { type: "state", takebacks });
    }
    await sees(page, "10 of this game’s 10 take-backs used. No more moves can be taken back.");
    await play(page, 1, 1);
    assert.equal(await button(page, "Take back").isDisabled(), true);

    const rated = await site.versus({ rated: true });
    assert.equal(await button(rated.page, "Take back").count(), 0);
  });

  test("a move that was lost on its way is not played in another position with the same ply", async (site, t) => {
    const proxy = await putBehindProxy(t, site, "/");
    const { page, rival, game, reply } = await site.versus();
    const me = await site.server.player({ token: await token(page) });
    await play(page, 1, 1);
    await reply(1, 2, 2);
    await status(page, "Your turn");
    proxy.blackHole();
    await cell(page, 3, 3).click();
    await status(page, "Sending your move");
    await proxy.whileCut(async () => {
      await rival.ask({ type: "offer", game, what: "takeback" }, "offered");
      await me.ask({ type: "offer", game, what: "takeback" }, { takebacks: 1 });
      await rival.ask({ type: "move", game, row: 0, col: 1 }, { type: "moved", row: 0, col: 1 });
    });
    await cell(page, 1, 2, "O").waitFor();
    await play(page, 3, 1);
    assert.equal((await rival.next({ type: "moved", ply: 3 })).col, 0);
  });
});
