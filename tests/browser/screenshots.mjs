// Retakes docs/images/desktop.png and phone.png. Given a folder, shoots every view into it instead.
//   node tests/browser/screenshots.mjs [FOLDER]
import { join } from "node:path";
import { root } from "../e2e/support/server.mjs";
import { DESKTOP, launchBrowser, PHONE, Site } from "./support/browser.mjs";
import { button, press, rename, status, token } from "./support/page.mjs";
import { GOMOKU, stage, tour } from "./support/tour.mjs";

const shoot = (page, path, fullPage = false) => page.screenshot({ path, fullPage, animations: "disabled" });

async function everyView(site, folder, device, options) {
  const look = async (view, page) => {
    for (const colorScheme of ["dark", "light"]) {
      await page.emulateMedia({ colorScheme });
      // A full-page shot briefly collapses the page, which scrolls a zoomed board away from its marks.
      await shoot(page, join(folder, `${device}-${view}-${colorScheme}.png`), view !== "hundred");
    }
  };
  const { page, me, rival } = await tour(site, options, look);
  await page.goto(`${site.base}#/g/${await stage(rival, me, { size: 15, k: 5 }, GOMOKU)}`);
  await press(page, "Show the losing move");
  await look("gomoku-review", page);
  const centred = GOMOKU.slice(0, 18).map((cell) => cell.map((at) => at + 42));
  await page.goto(`${site.base}#/g/${await stage(me, rival, { size: 100, k: 5 }, centred)}`);
  await status(page, "Your turn");
  await look("hundred", page);
}

async function forTheReadme(site, name, options, settings, moves) {
  const page = await site.visit("", options);
  await rename(page, "Crosses");
  const me = await site.server.player({ token: await token(page) });
  const rival = await site.server.player({ name: "Noughts" });
  await page.goto(`${site.base}#/g/${await stage(me, rival, settings, moves)}`);
  await button(page, /Resign|Show the losing move/).waitFor();
  await page.mouse.move(0, 0);
  await page.evaluate(() => document.activeElement.blur());
  await shoot(page, join(root, `docs/images/${name}.png`));
}

const [folder] = process.argv.slice(2);
const browser = await launchBrowser();
for (const [device, options] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  const site = await Site.open(null, browser);
  const time = { initial_ms: 180_000, increment_ms: 2000 };
  if (folder) await everyView(site, folder, device, options);
  else if (device === "desktop") await forTheReadme(site, device, options, { size: 15, k: 5, time }, GOMOKU);
  else {
    const moves = [
      [2, 2],
      [2, 3],
      [3, 3],
      [1, 1],
      [3, 2],
      [3, 1],
      [4, 2],
      [1, 2],
    ];
    const dark = { ...options, colorScheme: "dark", deviceScaleFactor: 2 };
    await forTheReadme(site, device, dark, { size: 6, k: 4, time }, moves);
  }
  await site.close();
}
await browser.close();
