import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { PHONE } from "./support/browser.mjs";
import { focused, HANDS, keys } from "./support/hands.mjs";
import { cell, marks, press, sees, status } from "./support/page.mjs";
import { putBehindProxy } from "./support/proxy.mjs";
import { browserSuite } from "./support/suite.mjs";
import { stage } from "./support/tour.mjs";
import { CONNECT4, CONNECT4_WIN } from "./support/variants.mjs";

const previewAt = (page) => page.locator(".board-preview g").getAttribute("transform");

browserSuite("gravity", (test) => {
  for (const [name, hand] of Object.entries(HANDS)) {
    test(`Connect Four is won by ${name}, from any cell of a column but a full one`, async (site) => {
      const { page, reply } = await site.versus(CONNECT4, hand.profile);
      await sees(page, "Take turns to drop a disc");
      let ply = -1;
      /** Chooses a cell, sees where the disc lands, and has the rival answer on top of it. */
      const drop = async (row, col, landing) => {
        await status(page, "Your turn");
        await hand.choose(page, row, col);
        await cell(page, landing, col, "X").waitFor();
        ply += 2;
        await reply(ply, landing - 1, col);
        await cell(page, landing - 1, col, "O").waitFor();
      };
      await drop(1, 1, 6);
      await drop(6, 1, 4);
      await drop(3, 1, 2);
      await hand.choose(page, 3, 1);
      await sees(page, "That column is full.");
      await drop(2, 2, 6);
      await drop(6, 3, 6);
      assert.equal((await marks(page)).length, 10);
      await hand.choose(page, 1, 4);
      await status(page, "You won 4 in a row.");
      assert.equal(await page.locator("#win").getAttribute("d"), "M0.5 5.5,1.5 5.5,2.5 5.5,3.5 5.5");
    });
  }

  test("the mouse and the keys show where a disc lands, and a screen reader hears the column", async (site) => {
    const { page, reply } = await site.versus(CONNECT4);
    const description = () => page.locator(":focus").getAttribute("aria-description");
    assert.equal(await focused(page), "Row 6, column 4, empty");
    assert.equal(await description(), "The column is empty.");
    await cell(page, 1, 3).click();
    await reply(1, 5, 3);
    await status(page, "Your turn");
    assert.equal(await previewAt(page), "translate(2 3)");
    assert.equal(await description(), "From the bottom: X, O.");
    await keys(page, "ArrowRight");
    assert.equal(await previewAt(page), "translate(3 5)");
    assert.equal(await description(), "The column is empty.");
  });

  test("a disc falls once, as it is sent, and not at all with reduced motion", async (site, t) => {
    const proxy = await putBehindProxy(t, site);
    const { page, reply } = await site.versus(CONNECT4, PHONE);
    await page.evaluate(() => {
      window.falls = [];
      addEventListener("animationstart", ({ animationName, target }) => {
        if (animationName === "fall") window.falls.push(target.parentNode.ariaLabel);
      });
    });
    const release = proxy.delay();
    await cell(page, 1, 4).tap();
    await page.waitForFunction(() => window.falls.length > 0);
    release();
    await reply(1, 6, 1);
    await page.waitForFunction(() => window.falls.length > 1);
    assert.deepEqual(await page.evaluate(() => window.falls), [
      "Row 6, column 4, empty",
      "Row 6, column 1, O",
    ]);

    await page.emulateMedia({ reducedMotion: "reduce" });
    await cell(page, 1, 4).tap();
    const disc = cell(page, 5, 4, "X").locator("svg");
    assert.equal(await disc.evaluate((svg) => getComputedStyle(svg).animationName), "none");
  });

  test("a review that a busy server turns away is asked for again", async (site) => {
    const game = await stage(await site.server.player(), await site.server.player(), CONNECT4, CONNECT4_WIN);
    const prepare = (page) =>
      page.route("**/analysis", (route) => route.fulfill({ status: 503 }), { times: 2 });
    site.outage = true;
    const page = await site.visit(`#/g/${game}`, { prepare });
    await press(page, "Show the losing move");
    await page.locator(".mistake.o").waitFor();
  });

  test("a finished game is reviewed, replayed and downloaded as SGF", async (site) => {
    const game = await stage(await site.server.player(), await site.server.player(), CONNECT4, CONNECT4_WIN);
    const page = await site.visit(`#/g/${game}`);
    await status(page, "X won");
    await press(page, "Previous move");
    assert.equal((await marks(page)).length, CONNECT4_WIN.length - 1);
    await press(page, "Show the losing move");
    await page.locator(".mistake.o").waitFor();
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByText("Download SGF").click(),
    ]);
    assert.match(readFileSync(await download.path(), "utf8"), /SZ\[7:6]/);
  });

  test("the tallest and the widest board start at their bottom, with cells that can be hit", async (site) => {
    for (const [rows, cols] of [
      [100, 3],
      [3, 100],
    ]) {
      const { page } = await site.versus({ rows, cols, k: 3, gravity: true }, PHONE);
      const col = Math.floor(cols / 2) + 1;
      const pane = await page.locator("#window").boundingBox();
      const { y, width, height } = await cell(page, rows, col).boundingBox();
      assert.ok(
        width >= 23 && pane.height >= 3 * height - 1,
        `${width} px cells in a pane of ${pane.height}`,
      );
      assert.ok(y >= pane.y && y + height <= Math.min(pane.y + pane.height + 1, PHONE.viewport.height));
      await HANDS.touch.choose(page, rows - 2, col);
      await cell(page, rows, col, "X").waitFor();
    }
  });
});
