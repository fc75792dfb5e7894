// Playing with a finger alone, or with the keyboard alone. Cells count from 1.
import assert from "node:assert/strict";
import { DESKTOP, PHONE } from "./browser.mjs";
import { button, cell } from "./page.mjs";

export const focused = (page) =>
  page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);

export async function keys(page, names) {
  for (const name of names.split(" ")) await page.keyboard.press(name);
}

export async function tabTo(page, name) {
  for (let stops = 0; !(await focused(page)).startsWith(name); stops++) {
    assert.ok(stops < 20, `Tab never reaches ${name}`);
    await page.keyboard.press("Tab");
  }
}

/** Each has the profile that it needs, chooses a cell, and presses a button. */
export const HANDS = {
  touch: {
    profile: PHONE,
    async choose(page, row, col) {
      await cell(page, row, col).tap();
      if (await page.getByText("Tap again to play").isVisible()) await cell(page, row, col).tap();
    },
    press: (page, name) => button(page, name).tap(),
  },
  keyboard: {
    profile: DESKTOP,
    async choose(page, row, col) {
      await tabTo(page, await page.locator("[role=gridcell][tabindex]").getAttribute("aria-label"));
      const [atRow, atCol] = await page.evaluate(() =>
        [document.activeElement.parentNode, document.activeElement].map(
          (part) => [...part.parentNode.children].indexOf(part) + 1,
        ),
      );
      const steps = (count, key) => Array(Math.max(0, count)).fill(`Arrow${key}`);
      const down = [...steps(row - atRow, "Down"), ...steps(atRow - row, "Up")];
      const across = [...steps(col - atCol, "Right"), ...steps(atCol - col, "Left")];
      await keys(page, [...down, ...across, "Enter"].join(" "));
    },
    async press(page, name) {
      await button(page, name).waitFor();
      await tabTo(page, name);
      await keys(page, "Enter");
    },
  },
};
