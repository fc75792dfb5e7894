// Views load on demand, so anything can happen before one has arrived.
import assert from "node:assert/strict";
import { eventually } from "../e2e/support/waiting.mjs";
import { button, cell, gameId, marks, play, press, sees, status, token } from "./support/page.mjs";
import { putBehindProxy } from "./support/proxy.mjs";
import { browserSuite } from "./support/suite.mjs";

const FAILED = "This page didn’t load.";
const WILL_RECOVER = "It will open by itself";

/** Holds up the page's requests for a file; gives the function that lets them through. */
async function holdUp(page, file) {
  let release;
  const released = new Promise((done) => {
    release = done;
  });
  await page.route(`**/${file}`, async (route) => {
    await released;
    await route.continue();
  });
  return release;
}

const openHostView = (page) => page.getByRole("link", { name: "Tournaments", exact: true }).click();
const welcomed = (page) => page.locator("#me").filter({ hasNotText: "Settings" }).waitFor();

browserSuite("loading views", (test) => {
  test("a game that starts and moves on before its view has loaded is shown as it stands", async (site) => {
    const rival = await site.server.player();
    await rival.ask({ type: "seek" }, "seeking");
    let release;
    const prepare = async (page) => {
      release = await holdUp(page, "views/game/game.js");
    };
    const page = await site.visit("", { prepare });
    await press(page, "Quick game");
    const { game, you } = await rival.next("state");
    await status(page, "Loading…");
    const otherTab = await site.server.player({ token: await token(page) });
    const [x, o] = you === "x" ? [rival, otherTab] : [otherTab, rival];
    await x.ask({ type: "move", game, row: 0, col: 0 }, { type: "moved", ply: 1 });
    await o.ask({ type: "move", game, row: 1, col: 1 }, { type: "moved", ply: 2 });
    release();
    await cell(page, 2, 2, "O").waitFor();
    assert.deepEqual(await marks(page), ["Row 1, column 1, X", "Row 2, column 2, O"]);
    await status(page, you === "x" ? "Waiting for X" : "Your turn");
  });

  test("the game view is fetched ahead, so a game opens with no download", async (site) => {
    const files = [];
    const prepare = (page) =>
      page.on("request", (request) => /\.(js|css)$/.test(request.url()) && files.push(request.url()));
    const page = await site.visit("", { prepare });
    await eventually("the game view to be asked for", () => files.some((url) => url.endsWith("/game.js")));
    await page.evaluate(() => import("./views/game/game.js").then(() => {}));
    const fetchedAhead = [...files];
    await press(page, "Play the computer");
    await play(page, 2, 2);
    assert.deepEqual(files, fetchedAhead);
  });

  test("a view that arrives after the visitor has moved on stays away", async (site) => {
    const page = await site.visit();
    const release = await holdUp(page, "views/host/host.js");
    await openHostView(page);
    await status(page, "Loading…");
    await page.locator("#me").click();
    await page.getByLabel("Your name").fill("Half a na");
    release();
    await page.evaluate(() => import("./views/host/host.js").then(() => new Promise(requestAnimationFrame)));
    assert.equal(await page.getByRole("heading", { level: 1 }).textContent(), "This is you.");
    assert.equal(await page.getByLabel("Your name").inputValue(), "Half a na");
    await page.goBack();
    await page.getByLabel("Tournament name").waitFor();
  });

  test("a view is not shown before its styles", async (site) => {
    const page = await site.visit();
    const release = await holdUp(page, "views/host/host.css");
    await openHostView(page);
    await page.evaluate(() => import("./views/host/host.js").then(() => {}));
    await status(page, "Loading…");
    assert.equal(await page.getByLabel("Tournament name").count(), 0);
    release();
    await page.getByLabel("Tournament name").waitFor();
  });

  test("the refusal of a link that was left does not replace the next view", async (site, t) => {
    const proxy = await putBehindProxy(t, site);
    const { page, game, reply } = await site.versus();
    const release = proxy.delay();
    await page.goto(`${site.base}#/g/nosuchgame`);
    await page.getByRole("grid").waitFor({ state: "detached" });
    await page.goBack();
    await status(page, "Your turn");
    release();
    await play(page, 1, 1);
    await reply(1, 2, 2);
    await cell(page, 2, 2, "O").waitFor();
    assert.equal(gameId(page), game);
  });

  test("a view asked for while the server is down says so, and opens when it is back", async (site) => {
    const page = await site.visit();
    await welcomed(page);
    const name = await page.locator("#me").textContent();
    site.outage = true;
    await site.server.kill();
    await openHostView(page);
    await Promise.all([sees(page, FAILED), status(page, WILL_RECOVER)]);
    await press(page, "Try again");
    await sees(page, "The server does not answer yet.");
    await page.locator(".brand").click();
    await sees(page, "Pick a game");
    await page.goBack();
    await sees(page, FAILED);
    await site.server.start();
    await page.getByLabel("Tournament name").waitFor();
    await page.locator("#me").getByText(name).waitFor();
  });

  test("a private link outlasts a failure to load its view", async (site) => {
    const owner = await site.server.player({ name: "Owner" });
    site.outage = true;
    const prepare = (page) => page.route("**/private-link.js", (route) => route.abort(), { times: 1 });
    const page = await site.visit(`#/key/${owner.token}`, { prepare });
    await press(page, "Use this identity");
    await page.locator("#me").getByText("Owner").waitFor();
  });

  for (const file of ["views/tournament/results/standings.js", "views/tournament/tournament.css"]) {
    test(`while ${file} can't be had, the page reloads once and then waits to be asked`, async (site) => {
      const host = await site.server.player();
      const { tournament } = await host.ask({ type: "tournament_create", name: "Cup" }, "tournament");
      site.outage = true;
      let loads = 0;
      const prepare = async (page) => {
        page.on("load", () => loads++);
        await page.clock.install();
        await page.route(`**/${file}`, (route) => route.abort());
      };
      const page = await site.visit(`#/t/${tournament}`, { prepare });
      await eventually("the page to reload", () => loads === 2);
      await sees(page, FAILED);
      assert.equal(await page.getByText(WILL_RECOVER).count(), 0);
      assert.equal(await checksOfTheServer(page), 0);
      await page.unrouteAll();
      await press(page, "Try again");
      await status(page, "Open for entries");
    });
  }

  test("a player whom a reload would lose is asked first", async (site) => {
    const prepare = async (page) => {
      await page.clock.install();
      await page.route("**/host.js", (route) => route.abort());
      // As if the browser dropped cookies too.
      await page.route("**/api/identity/token", (route) => route.fulfill({ json: { token: null } }));
      await page.addInitScript(() => {
        Storage.prototype.setItem = () => {
          throw new DOMException("full", "QuotaExceededError");
        };
      });
    };
    site.outage = true;
    const page = await site.visit("", { prepare });
    await welcomed(page);
    await openHostView(page);
    await status(page, "trying again makes you a new player");
    assert.equal(await checksOfTheServer(page), 0);
    await button(page, "Try again").waitFor();
  });
});

/** How often a page with a fake clock asks for anything in the next few seconds. */
async function checksOfTheServer(page) {
  await page.evaluate(() => {
    const { fetch } = window;
    window.fetches = 0;
    window.fetch = (...args) => {
      window.fetches++;
      return fetch(...args);
    };
  });
  await page.clock.runFor(3000);
  return page.evaluate(() => window.fetches);
}
