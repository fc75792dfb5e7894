import assert from "node:assert/strict";
import { hosted } from "./support/hosting.mjs";
import { sees, status } from "./support/page.mjs";
import { scan } from "./support/qr.mjs";
import { browserSuite } from "./support/suite.mjs";

const NAMES = Array.from({ length: 30 }, (_, index) =>
  index % 10 === 0 ? `The longest name that can be, ${index + 10}` : `Student ${index}`,
);
const SMALLEST_TYPE_PX = 16;

/** The names that can be read whole with no scrolling, and the size of their type. */
const readScreen = (page) =>
  page.evaluate(() => {
    const space = document.getElementById("screen-space").getBoundingClientRect();
    const isWhole = (name) => {
      const { right, bottom } = name.getBoundingClientRect();
      const isInSight =
        right <= Math.min(space.right, innerWidth) && bottom <= Math.min(space.bottom, innerHeight);
      return isInSight && name.scrollWidth <= name.clientWidth;
    };
    const names = [...document.querySelectorAll("#screen-list bdi")];
    const { scrollWidth, scrollHeight } = document.documentElement;
    return {
      names: names.filter(isWhole).map((name) => name.textContent),
      typePx: Number.parseFloat(getComputedStyle(names[0]).fontSize),
      scrolls: scrollWidth > innerWidth || scrollHeight > innerHeight,
    };
  });

browserSuite("the big screen", (test) => {
  test(
    "30 entrants fit 1280×800 whole, from before the start to the end",
    ["--no-rate-limits"],
    async (site) => {
      const title = "The spring competition of the computing classes, second attempt";
      const { cup, bots } = await hosted(site, NAMES, { name: title, format: "swiss" });
      const page = await site.visit(`#/screen/${cup.id}`);
      async function assertFits(stage) {
        await status(page, stage);
        const { names, typePx, scrolls } = await readScreen(page);
        assert.deepEqual(names.toSorted(), NAMES.toSorted());
        assert.ok(typePx >= SMALLEST_TYPE_PX, `${typePx} px`);
        assert.equal(scrolls, false);
      }

      await bots[0].close();
      await assertFits("30 entered, 29 ready");
      assert.ok(await page.getByRole("heading", { name: title }).isVisible());
      assert.equal(await scan(page, "#screen-qr"), `${site.base}#/t/${cup.id}`);
      const { pairings } = await cup.ask("start");
      await assertFits("Round 1 of 5: 0 of 75 games played");
      const { x } = pairings.find(({ x, o }) => ![x, o].includes(bots[0].id));
      const faulty = bots.find(({ id }) => id === x);
      faulty.send({ type: "resign", game: (await faulty.next("state")).game, cause: "illegal_move" });
      await sees(page, "tried an illegal move");
      await cup.ask("pause");
      await assertFits("Paused in round 1 of 5: 1 of 75 games played");
      assert.equal(await page.getByRole("progressbar").getAttribute("aria-valuenow"), "1");
      await cup.ask("cancel");
      await assertFits("Finished");
    },
  );
});
