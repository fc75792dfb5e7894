import assert from "node:assert/strict";
import { eventually } from "../e2e/support/waiting.mjs";
import { faultsOf } from "./support/accessibility.mjs";
import { PHONE } from "./support/browser.mjs";
import { focused, keys, tabTo } from "./support/hands.mjs";
import { button, cell, marks, play, status } from "./support/page.mjs";
import { browserSuite } from "./support/suite.mjs";
import { tour } from "./support/tour.mjs";

browserSuite("everyone", (test) => {
  test("a game is started, played and replayed by keyboard alone, with moves announced", async (site) => {
    const page = await site.visit();
    await tabTo(page, "Invite a friend");
    await keys(page, "Enter");
    await status(page, "Waiting for your friend");
    const rival = await site.server.player();
    const { game } = await rival.ask({ type: "join", game: page.url().split("/").at(-1) }, "state");
    await status(page, "Your turn");
    assert.equal(await focused(page), "Row 2, column 2, empty");
    await keys(page, "Tab");
    assert.equal(await focused(page), "Offer draw");
    await keys(page, "Shift+Tab");
    for (const [col, path] of ["ArrowUp ArrowUp Home Enter", "ArrowRight Space"].entries()) {
      await keys(page, path);
      await rival.next({ type: "moved", side: "x", row: 0, col });
      rival.send({ type: "move", game, row: 2, col });
      await page
        .locator("[aria-live]")
        .getByText(`O played Row 3, column ${col + 1}.`)
        .waitFor();
    }
    await keys(page, "End Enter");
    await status(page, "You won");
    await keys(page, "ArrowLeft");
    assert.equal((await marks(page)).length, 4);
    await keys(page, "Shift+ArrowLeft");
    assert.equal(await focused(page), "Row 1, column 2, X");
    await tabTo(page, "Rematch");
    await keys(page, "Enter");
    await rival.next({ type: "offered", what: "rematch" });
  });

  test("at 360×640 a finger plays big cells at once, and the buttons need no scrolling", async (site) => {
    const page = await site.visit("", PHONE);
    const last = await button(page, "Play the computer").boundingBox();
    assert.ok(last.y + last.height <= 640);
    await button(page, "Play the computer").tap();
    await status(page, "Your turn");
    const resign = await button(page, "Resign").boundingBox();
    assert.ok(resign.y + resign.height <= 640);
    await cell(page, 2, 2).tap();
    await cell(page, 2, 2, "X").waitFor();
  });

  test("at 360×640 gomoku is won by tapping to aim and again to play, and pinches to zoom", async (site) => {
    const { page, reply } = await site.versus({ size: 15, k: 5 }, PHONE);
    await cell(page, 1, 1).tap();
    for (let col = 4; col <= 7; col++) {
      await status(page, "Your turn");
      await cell(page, 8, col).tap();
      await page.getByText("Tap again to play").waitFor();
      await cell(page, 8, col).tap();
      await reply(2 * col - 7, 9, col);
    }
    await status(page, "Your turn");
    assert.equal((await marks(page)).length, 8);

    const { x, y } = await cell(page, 8, 8).boundingBox();
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...offsets) =>
      session.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: offsets.map((dx, id) => ({ id, x: x + dx, y })),
      });
    await touch("touchStart", -40, 40);
    for (const spread of [60, 80, 100]) await touch("touchMove", -spread, spread);
    await touch("touchEnd");
    await eventually("finger-sized cells", async () => (await cell(page, 8, 8).boundingBox()).width > 44);
    await cell(page, 8, 8).tap();
    await status(page, "You won");
  });

  test("marks are drawn in motion only for those who don't mind it", async (site) => {
    const { page } = await site.versus();
    await play(page, 1, 1);
    const animation = () =>
      cell(page, 1, 1)
        .locator("svg")
        .evaluate((svg) => getComputedStyle(svg).animationName);
    assert.equal(await animation(), "write");
    await page.emulateMedia({ reducedMotion: "reduce" });
    assert.equal(await animation(), "none");
  });

  test("every view passes axe in light and dark, has one status, and fits from 320 px up", async (site) => {
    const faults = [];
    await tour(site, {}, async (view, page) => {
      faults.push(...(await faultsOf(view, page)));
    });
    assert.deepEqual(faults, []);
  });
});
