import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { review } from "../../web-client/state/review.js";
import { pythonBot } from "./support/bots.mjs";
import { button, cell, gameId, invite, marks, play, playOut, press, sees, status } from "./support/page.mjs";
import { browserSuite } from "./support/suite.mjs";
import { GOMOKU, stage } from "./support/tour.mjs";

/** Takes the first free cell on each turn until the game ends. */
async function playToTheEnd(page) {
  for (;;) {
    await status(page, /Your turn|You won|You lost|Draw/);
    if (!/Your turn/.test(await page.getByRole("status").textContent())) return;
    const label = await page.locator('[aria-label$="empty"]').first().getAttribute("aria-label");
    await play(page, ...label.match(/\d+/g));
  }
}

browserSuite("playing", (test) => {
  test("two browsers play to a win, a rematch and a draw, one reloading mid-game", async (site) => {
    const ada = await site.visit();
    const bob = await invite(site, ada);
    const first = gameId(ada);
    const watcher = await site.visit(ada.url());
    assert.match(await ada.title(), /Your turn/);
    await playOut(ada, bob, "11 21");
    assert.doesNotMatch(await bob.title(), /Your turn/);
    await bob.reload();
    await cell(bob, 2, 1, "O").waitFor();
    assert.deepEqual(await marks(bob), ["Row 1, column 1, X", "Row 2, column 1, O"]);
    assert.deepEqual(
      await bob.locator("#last").evaluate((r) => [r.y.baseVal.value, r.x.baseVal.value]),
      [1, 0],
    );
    await playOut(ada, bob, "12 22 13");
    await Promise.all([status(ada, "You won"), status(bob, "You lost"), status(watcher, "X won")]);
    assert.equal(await bob.locator("#win").getAttribute("d"), "M0.5 0.5,1.5 0.5,2.5 0.5");
    assert.equal(await button(watcher, "Rematch").count(), 0);

    await press(ada, "Rematch");
    await sees(bob, "Your opponent offers a rematch.");
    await press(bob, "Rematch");
    await playOut(bob, ada, "11 22 33 12 32 31 13 23 21");
    await Promise.all([ada, bob, watcher].map((page) => status(page, "Draw")));
    assert.notEqual(gameId(ada), first);
    assert.equal(watcher.url(), ada.url());
    await sees(ada, "you · score 1½");
    await sees(bob, "you · score ½");
  });

  test("a browser plays the Python example bot, which is marked as a bot", async (site, t) => {
    await pythonBot(t, site.server, ["--url", site.server.wsUrl, "--name", "Monty"]);
    const page = await site.visit();
    await press(page, "Quick game");
    await page.locator(".seat", { hasText: "Monty" }).getByText("bot", { exact: true }).waitFor();
    await playToTheEnd(page);
    const stored = await site.server.json(`/api/games/${gameId(page)}`);
    assert.match(stored.reason, /line|full/);
    assert.equal((await marks(page)).length, stored.moves.length);
  });

  test("one click starts a game against the computer, which takes a rematch", async (site) => {
    const page = await site.visit();
    await press(page, "Play the computer");
    await playToTheEnd(page);
    await cell(page, 1, 1, "X").waitFor();
    await press(page, "Rematch");
    await status(page, "Your turn");
    assert.match((await marks(page)).join(), /^Row \d, column \d, X$/);
  });

  test("draws are offered, declined and accepted", async (site) => {
    const { page, rival, game, reply } = await site.versus();
    const draw = { game, what: "draw" };
    await press(page, "Offer draw");
    await sees(page, "You offered a draw.");
    rival.send({ type: "decline", ...draw });
    await sees(page, "Your opponent declined the draw.");
    rival.send({ type: "offer", ...draw });
    await press(page, "Decline");
    await rival.next({ type: "declined", side: "x" });
    await button(page, "Accept").waitFor({ state: "hidden" });
    await play(page, 1, 1);
    await reply(1, 2, 2);
    rival.send({ type: "offer", ...draw });
    await press(page, "Accept");
    await status(page, "Draw By agreement.");
  });

  test("resigning asks first", async (site) => {
    const { page, rival } = await site.versus();
    await press(page, "Resign");
    await press(page, "Keep playing");
    await play(page, 2, 2);
    await rival.next("moved");
    await press(page, "Resign");
    await press(page, "Yes, resign");
    await status(page, "You lost You resigned.");
  });

  test("a lost game is replayed, reviewed and downloaded from its link", async (site) => {
    const { page, game, reply } = await site.versus();
    await play(page, 2, 2);
    await reply(1, 1, 2);
    await play(page, 1, 1);
    await reply(3, 3, 3);
    await play(page, 3, 1);
    await reply(5, 1, 3);
    await play(page, 2, 1);
    const reader = await site.visit(page.url());
    await sees(reader, "Move 2 lost the game.");
    await press(reader, "Show the losing move");
    await sees(reader, "A dotted mark would have held.");
    assert.deepEqual(await marks(reader), ["Row 1, column 2, O, losing move", "Row 2, column 2, X"]);
    const hints = await reader.locator(".hint").evaluateAll((cells) => cells.map((c) => c.ariaLabel));
    assert.deepEqual(
      hints,
      ["11", "13", "31", "33"].map(([row, col]) => `Row ${row}, column ${col}, empty, proven best`),
    );
    for (const [key, count] of Object.entries({ ArrowRight: 3, Home: 0, End: 7, ArrowLeft: 6 })) {
      await reader.keyboard.press(key);
      assert.equal((await marks(reader)).length, count, key);
    }
    await press(reader, "Previous move");
    assert.equal((await marks(reader)).length, 5);
    await press(reader, "Next move");
    assert.equal((await marks(reader)).length, 6);
    const [download] = await Promise.all([
      reader.waitForEvent("download"),
      reader.getByText("Download JSON").click(),
    ]);
    assert.equal(JSON.parse(readFileSync(await download.path())).game, game);
  });

  test("a gomoku game shows what its analysis found, and downloads as .psq", async (site) => {
    const [x, o] = [await site.server.player(), await site.server.player()];
    const game = await stage(x, o, { size: 15, k: 5 }, GOMOKU);
    const page = await site.visit();
    const [response] = await Promise.all([
      page.waitForResponse(/analysis$/),
      page.goto(`${site.base}#/g/${game}`),
    ]);
    // How far back the server's search gets depends on the machine's load.
    const { text, losingMove } = review({ result: "x" }, (await response.json()).plies);
    const hints = losingMove?.hints;
    await sees(page, text);
    if (hints?.length) {
      await press(page, "Show the losing move");
      await sees(page, "That is no proof.");
      assert.equal(await page.locator(".guess").count(), hints.length);
    }
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByText("Download .psq").click(),
    ]);
    assert.match(readFileSync(await download.path(), "utf8"), /15x15/);
  });

  test("on 100×100 a move redraws one cell, and the board zooms, pans and follows play", async (site) => {
    const { page, reply } = await site.versus({ size: 100, k: 5 });
    await page.locator("#grid").evaluate((grid) => {
      window.touched = new Set();
      new MutationObserver((records) => {
        for (const { target } of records) window.touched.add(target);
      }).observe(grid, { subtree: true, childList: true, attributeFilter: ["class", "aria-label", "style"] });
    });
    await play(page, 51, 51);
    await reply(1, 99, 2);
    await status(page, "Your turn");
    assert.deepEqual(await page.evaluate(() => [...window.touched].map((cell) => cell.ariaLabel)), [
      "Row 51, column 51, X",
      "Row 99, column 2, O",
    ]);

    const pane = await page.locator("#window").boundingBox();
    const box = () => cell(page, 99, 2).boundingBox();
    const before = await box();
    assert.ok(
      before.x >= pane.x && before.y + before.height <= pane.y + pane.height,
      "the last move is in view",
    );
    await page.mouse.move(pane.x + 300, pane.y + 300);
    await page.mouse.down();
    await page.mouse.move(pane.x + 200, pane.y + 300, { steps: 2 });
    await page.mouse.up();
    assert.equal(Math.round(before.x - (await box()).x), 100);
    await page.getByLabel("Zoom in").click();
    assert.ok((await box()).width > before.width * 1.5);
    assert.equal(await page.locator(".pending").count(), 0, "a drag is not a move");
    assert.equal((await marks(page)).length, 2);
  });

  test("sound is off until asked for", async (site) => {
    const prepare = (page) =>
      page.addInitScript(() => {
        const { start } = OscillatorNode.prototype;
        window.tones = 0;
        OscillatorNode.prototype.start = function () {
          window.tones++;
          start.call(this);
        };
      });
    const { page, reply } = await site.versus({}, { prepare });
    await play(page, 1, 1);
    await reply(1, 2, 2);
    await status(page, "Your turn");
    assert.equal(await page.evaluate(() => window.tones), 0);
    await page.locator("#me").click();
    await page.getByLabel("Play a sound").check();
    await page.goBack();
    await play(page, 3, 3);
    assert.equal(await page.evaluate(() => window.tones), 2, "one to try it, one for the move");
  });
});
