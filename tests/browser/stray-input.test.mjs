import assert from "node:assert/strict";
import { eventually } from "../e2e/support/waiting.mjs";
import { PHONE } from "./support/browser.mjs";
import { focused, tabTo } from "./support/hands.mjs";
import { button, cell, status } from "./support/page.mjs";
import { browserSuite } from "./support/suite.mjs";
import { CONNECT4 } from "./support/variants.mjs";

async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

/**
 * A profile that notes the requests that it sends, and whose time stands still once frozen. So the second of two
 * clicks is always quick, however slow this machine is.
 */
function watched(options = {}) {
  const sent = [];
  async function prepare(page) {
    page.on("websocket", (socket) => socket.on("framesent", ({ payload }) => sent.push(JSON.parse(payload))));
    await page.clock.install();
  }
  return {
    options: { ...options, prepare },
    freeze: async (page) => page.clock.pauseAt((await page.evaluate(() => Date.now())) + 5000),
    /** The types of the requests so far that change a game. */
    async requests(page) {
      // Frames are reported in order, so all are in once a later one is.
      const count = sent.length;
      await page.evaluate(() => dispatchEvent(new Event("online")));
      await eventually("a later frame", () => sent.slice(count).some(({ type }) => type === "watch"));
      return sent.map(({ type }) => type).filter((type) => !/hello|ping|watch/.test(type));
    },
  };
}

const POINTERS = {
  mouse: { profile: {}, hit: (page, [x, y]) => page.mouse.click(x, y) },
  finger: { profile: PHONE, hit: (page, [x, y]) => page.touchscreen.tap(x, y) },
};

browserSuite("stray input", (test) => {
  for (const [name, { profile, hit }] of Object.entries(POINTERS)) {
    test(`the second of two clicks by ${name} does nothing to what the first brought`, async (site) => {
      const { options, freeze, requests } = watched(profile);
      const page = await site.visit("", options);
      /** Clicks, and again a little to the side as soon as `outcome` has come. */
      async function twice(label, outcome) {
        await button(page, label).scrollIntoViewIfNeeded();
        const [x, y] = await centreOf(button(page, label));
        await hit(page, [x, y]);
        await outcome();
        await hit(page, [x + 3, y - 3]);
        await page.clock.runFor(600);
      }
      await button(page, "Play the computer").waitFor();
      await freeze(page);
      await twice("Play the computer", () => status(page, "Your turn"));
      await twice("Resign", () => button(page, "Keep playing").waitFor());
      await twice("Yes, resign", () => status(page, "You lost"));
      await twice("Rematch", () => status(page, "Your turn"));

      const rival = await site.server.player();
      const { game } = await rival.ask({ type: "create", side: "o" }, "state");
      await page.goto(`${site.base}#/g/${game}`);
      await twice("Join game", () => status(page, "Your turn"));
      assert.deepEqual(await requests(page), ["create", "resign", "offer", "join"]);

      // After that moment, the same spot is a cell like any other.
      await hit(page, await centreOf(cell(page, 2, 2)));
      await rival.next("moved");

      const drawAt = await centreOf(button(page, "Offer draw"));
      if (name === "mouse") await page.mouse.move(...drawAt);
      rival.send({ type: "resign", game });
      await status(page, "You won");
      await hit(page, drawAt);
      assert.deepEqual((await requests(page)).slice(4), ["move"], "the end of the game took the button away");
      await page.clock.runFor(600);

      const rematchAt = await centreOf(button(page, "Rematch"));
      if (name === "mouse") await page.mouse.move(...rematchAt);
      rival.send({ type: "offer", game, what: "rematch" });
      await button(page, "Decline").waitFor();
      await hit(page, rematchAt);
      await rival.next({ type: "state", rematch_of: game });
    });
  }

  test("quick clicks that are meant all count: at a new place, in one column, and on a stepper", async (site) => {
    const { options, freeze } = watched();
    const rival = await site.server.player();
    const { game } = await rival.ask({ type: "create", side: "o", ...CONNECT4 }, "state");
    const page = await site.visit(`#/g/${game}`, options);
    await button(page, "Join game").waitFor();
    await freeze(page);
    await page.mouse.click(...(await centreOf(button(page, "Join game"))));
    for (const ply of [1, 3, 5, 7]) {
      await status(page, "Your turn");
      await page.mouse.click(...(await centreOf(cell(page, 5, 1))));
      await rival.next({ type: "moved", ply, col: 0 });
      if (ply === 7) break;
      await rival.ask({ type: "move", game, col: 6 }, "moved");
      await cell(page, 7 - (ply + 1) / 2, 7, "O").waitFor();
    }
    await button(page, "Previous move").waitFor();
    await page.mouse.click(...(await centreOf(button(page, "Previous move"))), { clickCount: 3 });
    assert.equal(await page.getByRole("slider").inputValue(), "4");
  });

  test("a held or doubled Enter presses one thing, and a key for a button that went plays no move", async (site) => {
    const { options, freeze, requests } = watched();
    const page = await site.visit("", options);
    async function hold(label, outcome) {
      await tabTo(page, label);
      await page.keyboard.down("Enter");
      await outcome();
      await page.clock.runFor(600);
      for (let repeats = 0; repeats < 3; repeats++) await page.keyboard.down("Enter");
      await page.keyboard.up("Enter");
    }
    await button(page, "Play the computer").waitFor();
    await freeze(page);
    await hold("Play the computer", () => status(page, "Your turn"));
    await hold("Resign", () => button(page, "Keep playing").waitFor());
    assert.equal(await focused(page), "Keep playing");

    await page.locator(".brand").click();
    await button(page, "Play the computer").press("Enter");
    await page.locator("[role=gridcell]:focus").waitFor();
    await page.keyboard.press("Enter");

    const rival = await site.server.player();
    const { game } = await rival.ask({ type: "create", side: "o" }, "state");
    await page.goto(`${site.base}#/g/${game}`);
    await button(page, "Join game").waitFor();
    await hold("Join game", () => status(page, "Your turn"));
    await tabTo(page, "Offer draw");
    rival.send({ type: "offer", game, what: "draw" });
    await page.locator("[role=gridcell]:focus").waitFor();
    await page.keyboard.press("Enter");
    assert.deepEqual(await requests(page), ["create", "create", "join"]);
    await page.clock.runFor(600);
    await page.keyboard.press("Enter");
    await rival.next("moved");
  });
});
