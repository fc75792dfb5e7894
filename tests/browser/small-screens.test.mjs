import assert from "node:assert/strict";
import { PHONE } from "./support/browser.mjs";
import { button, customise, press, sees, status } from "./support/page.mjs";
import { playUntil } from "./support/quick-game.mjs";
import { browserSuite } from "./support/suite.mjs";

const phone = (width, height) => ({ ...PHONE, viewport: { width, height } });

/** Whether all of it is in the window, with nothing over its middle. */
const isInSight = (locator) =>
  locator.evaluate((part) => {
    const { left, top, right, bottom } = part.getBoundingClientRect();
    const topmost = document
      .elementsFromPoint((left + right) / 2, (top + bottom) / 2)
      .find(({ id }) => id !== "cover");
    return top >= 0 && bottom <= innerHeight && right <= innerWidth && part.contains(topmost);
  });

const isWhole = (locator) =>
  locator.evaluate(
    (part) => part.scrollWidth <= part.clientWidth && part.scrollHeight <= part.clientHeight + 2,
  );

browserSuite("small screens", (test) => {
  test("the board never moves, whatever happens in a game, and the countdown fits its line", async (site) => {
    const table = await site.paired(phone(320, 568));
    const { page, game } = table;
    const places = new Set();
    async function measure(text) {
      await sees(page, text);
      const { x, y, width } = await page.locator("#window").boundingBox();
      places.add(`${x} ${y + (await page.evaluate(() => scrollY))} ${width}`);
      assert.ok(await isWhole(page.locator("#countdown")), `${text}`);
    }
    await playUntil(table, 0, "page");
    await measure("or the game is aborted");
    await playUntil(table, 2, "rival");
    await measure("or loses");
    table.rival.send({ type: "rename", name: "Wolfeschlegel Steinhausen Berger" });
    table.rival.send({ type: "offer", game, what: "takeback" });
    await measure("asks for a take-back");
    table.rival.drop();
    await measure("to return");
    site.outage = true;
    await site.server.kill();
    await measure("Waiting to hear the time");
    await site.server.start();
    const rival = await site.server.player({ token: table.rival.token });
    rival.send({ type: "resign", game });
    await measure("You won");
    rival.send({ type: "offer", game, what: "rematch" });
    await measure("offers a rematch");
    assert.equal(places.size, 1, [...places].join(", "));
  });

  test("at 375×553 an offer is in sight beside the whole board, and so is the computer's level", async (site) => {
    const { page, rival, game } = await site.versus({ size: 15, k: 5 }, phone(375, 553));
    async function checkOffer(...others) {
      await page.locator("#offers:not(.settling)").waitFor();
      for (const part of [
        page.locator("#offer"),
        button(page, "Accept"),
        button(page, "Decline"),
        ...others,
      ]) {
        assert.ok(await isInSight(part), `${part}`);
      }
    }
    await page.evaluate(() => scrollTo(0, 0));
    rival.send({ type: "offer", game, what: "draw" });
    await checkOffer(page.locator("#window"));
    await button(page, "Resign").scrollIntoViewIfNeeded();
    await checkOffer();

    await page.locator(".brand").click();
    await customise(page, { Clock: "Per move" });
    await press(page, "Play the computer");
    await status(page, "Your turn");
    assert.ok(await isWhole(page.locator("#seat-o").getByText("Computer (medium)")));
    assert.ok(await isInSight(button(page, "Resign")));
  });
});
