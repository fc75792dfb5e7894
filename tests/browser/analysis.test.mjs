import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { inarow } from "../e2e/support/server.mjs";
import { eventually } from "../e2e/support/waiting.mjs";
import { PHONE } from "./support/browser.mjs";
import { focused, HANDS, keys } from "./support/hands.mjs";
import { button, cell, customise, marks, play, press, sees, status } from "./support/page.mjs";
import { browserSuite } from "./support/suite.mjs";
import { stage } from "./support/tour.mjs";
import { CONNECT4, cellsOf, RENJU, RENJU_FOULS } from "./support/variants.mjs";

const labels = (page, selector) =>
  page.locator(selector).evaluateAll((all) => all.map((one) => one.ariaLabel));
const lines = (page) => page.locator("#move-list > div").allTextContents();
const isAt = (page, link) => page.waitForFunction((hash) => location.hash === hash, `#/analysis/${link}`);
const outlook = (page, text) => page.locator(".outlook").filter({ hasText: text }).waitFor();
const heard = (page, text) => page.locator("#spoken").getByText(text).first().waitFor();

async function paste(page, text) {
  await press(page, "Open a record");
  await page.getByLabel("Paste the moves").fill(text);
  await button(page, /^Open$/).click();
}

function drop(page, name, text) {
  return page.evaluate(
    ([name, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    [name, text],
  );
}

browserSuite("the analysis board", (test) => {
  test("variations are tried, walked, promoted and deleted, and the address keeps them", async (site) => {
    const page = await site.visit("#/analysis");
    await page.getByRole("link", { name: "Tic-tac-toe" }).click();
    await outlook(page, "Proven A draw with best play");
    const entries = await page.evaluate(() => history.length);
    await cell(page, 2, 2).click();
    await cell(page, 1, 1).click();
    await keys(page, "ArrowLeft Shift+ArrowRight Enter");
    await outlook(page, "Proven X wins with best play");
    const winning = ["a3", "c3", "a2", "c2", "a1", "c1"];
    assert.deepEqual(await page.locator("#best button").allTextContents(), winning);
    assert.deepEqual(
      await labels(page, ".hint"),
      ["11", "13", "21", "23", "31", "33"].map(
        ([row, col]) => `Row ${row}, column ${col}, empty, proven best`,
      ),
    );
    await keys(page, "ArrowUp");
    assert.deepEqual(await marks(page), ["Row 1, column 1, O", "Row 2, column 2, X"]);
    await keys(page, "ArrowDown");
    await page.locator("#line button").last().click();
    await status(page, "X won");
    assert.equal(await page.locator(".board .win").count(), 1);
    await page.locator('[aria-label$="empty"]').first().click();
    assert.equal((await marks(page)).length, 7);
    assert.equal(await page.evaluate(() => history.length), entries);

    const before = { marks: await marks(page), lines: await lines(page) };
    await page.reload();
    await status(page, "X won");
    assert.deepEqual({ marks: await marks(page), lines: await lines(page) }, before);

    await press(page, "2. b3");
    await keys(page, "ArrowRight");
    assert.match(await focused(page), /^3\. /);
    await button(page, "Delete from here").dblclick();
    await isAt(page, "tic-tac-toe/b2a3(b3)/3");
    await press(page, "Make main line");
    await isAt(page, "tic-tac-toe/b2b3(a3)/2");
    await keys(page, "Home");
    await isAt(page, "tic-tac-toe/b2b3(a3)/0");
    await page.goBack();
    await eventually("the deleted moves", async () => `${await lines(page)}` === `${before.lines}`);

    await page.goto(`${site.base}#/analysis/gomoku/h8z9`);
    await status(page, "“z9” is off the board.");
    site.refusals = true;
    await page.goto(`${site.base}#/analysis/gomoku/h8h8`);
    await status(page, "Not a legal position");
    await outlook(page, "This line has its move 2 on a taken cell.");
    await keys(page, "Delete");
    await status(page, "O to move");
  });

  test("the server is asked one thing at a time, nothing twice, and not while it is busy", async (site) => {
    const searches = [];
    const prepare = (page) => page.route("**/api/analysis", (route) => searches.push(route));
    const page = await site.visit("#/analysis/gomoku/h8a1i8a3j8a5/1", { prepare });
    const search = (index) => eventually("a search", () => searches[index]);
    await search(0);
    for (let step = 0; step < 5; step++) {
      await Promise.all([page.waitForResponse("**/api/position"), keys(page, "ArrowRight")]);
    }
    assert.equal(searches.length, 1);
    await searches[0].continue();
    assert.equal((await search(1)).request().postDataJSON().moves.length, 6);
    await outlook(page, "Thinking…");

    site.outage = true;
    site.refusals = true;
    await searches[1].fulfill({ status: 503 });
    await outlook(page, "The server is busy. Trying again…");
    await search(2);
    const refusedAt = Date.now();
    await searches[2].fulfill({ status: 429, headers: { "Retry-After": "3" } });
    await (await search(3)).continue();
    assert.ok(Date.now() - refusedAt >= 2900, "it asked again before it was told to");
    await outlook(page, "Proven X wins with best play");

    await press(page, "1. h8");
    await outlook(page, "Estimate");
    assert.match(
      `${await labels(page, ".guess, .hint")}`,
      /^Row \d+, column \d+, empty, suggested without proof$/,
    );
    await page.getByLabel("Evaluation").and(page.getByRole("checkbox")).uncheck();
    await Promise.all([page.waitForResponse("**/api/position"), keys(page, "Home")]);
    await outlook(page, "switched off");
    assert.equal(searches.length, 4);

    // A move needs no answer to appear, so one that follows a win is taken back.
    await page.goto(`${site.base}#/analysis/tic-tac-toe/a1a2b1b2`);
    const held = [];
    await page.route("**/api/position", (route) => held.push(route), { times: 1 });
    await cell(page, 3, 3).click();
    await cell(page, 2, 3).click();
    await cell(page, 2, 3, "O").waitFor();
    await (await eventually("a question", () => held[0])).continue();
    await sees(page, "That move was taken back");
    await status(page, "X won");
    await isAt(page, "tic-tac-toe/a1a2b1b2c1/5");
  });

  test("records are pasted, chosen and dropped, a bad one loses nothing, and exports read back", async (site) => {
    const page = await site.visit("#/analysis/tic-tac-toe/b2");
    site.refusals = true;
    await paste(page, "7,7\n6,8\n");
    await sees(page, /line 1: move 1 is illegal.*choose that under Game/);
    await isAt(page, "tic-tac-toe/b2");
    await page.getByRole("combobox", { name: "Game" }).selectOption("Renju");
    await button(page, /^Open$/).click();
    await isAt(page, "renju/h8i9/2");

    await press(page, "Open a record");
    const buffer = Buffer.from("\ufeffПартия\r\n1. h8 j10\r\n2. a1\r\n", "utf16le");
    await page
      .getByLabel("Or choose a file")
      .setInputFiles({ name: "a.txt", mimeType: "text/plain", buffer });
    await isAt(page, "gomoku/h8j10a1/3");
    assert.deepEqual(await marks(page), ["Row 6, column 10, O", "Row 8, column 8, X", "Row 15, column 1, X"]);
    assert.equal(await cell(page, 6, 10).getAttribute("aria-description"), "j10");
    await cell(page, 15, 1, "X").waitFor();

    await drop(page, "<b>huge.psq", "0".repeat(2 ** 20 + 1));
    await sees(page, "<b>huge.psq was not opened: it is larger than 1 MiB.");
    await drop(page, "foul.json", JSON.stringify({ ...RENJU, moves: [...RENJU_FOULS, [7, 7]] }));
    await sees(page, "X then lost by playing h8, a forbidden point.");
    await cell(page, 8, 8, "empty, forbidden").click();
    await sees(page, "X may not play h8");
    assert.equal((await marks(page)).length, RENJU_FOULS.length);

    const link = "15x15-5-exact/h8a1i8a2j8a3k8a4l8";
    await page.goto(`${site.base}#/analysis/${link}(b2)/3`);
    await press(page, "Share");
    assert.equal(await page.getByLabel("Link").inputValue(), page.url());
    const records = [];
    for (const format of ["SGF", ".psq", "JSON"]) {
      const [download] = await Promise.all([
        page.waitForEvent("download"),
        press(page, `Download ${format}`),
      ]);
      assert.equal((await inarow(["judge", await download.path()])).stdout, "A\n");
      records.push(readFileSync(await download.path(), "utf8"));
    }
    for (const record of records) {
      await page.goto(`${site.base}#/analysis/connect4`);
      await sees(page, "Analysis · Connect Four");
      await drop(page, "record", record);
      await isAt(page, `${link}/9`);
    }
  });

  test("on a phone any game is set up, and played on against the computer", async (site) => {
    const page = await site.visit("#/analysis", PHONE);
    await press(page, "New board");
    await customise(page, { Rows: 4, Columns: 30, "In a row to win": 4, Gravity: "Marks fall" });
    await press(page, "Start an empty board");
    await HANDS.touch.choose(page, 1, 16);
    await isAt(page, "4x30-4-gravity/3,15;/1");
    assert.deepEqual([await marks(page), await lines(page)], [["Row 4, column 16, X"], ["1. 3,15"]]);
    await press(page, "Play on");
    await page.getByLabel("Computer level").filter({ visible: true }).selectOption("Easy");
    await press(page, "Play the computer");
    await status(page, "Your turn");
    const { json } = await site.server.http(`/api/games/${page.url().split("/").at(-1)}`);
    assert.deepEqual([json.moves, json.players.x.level, json.cols], [[[3, 15]], "easy", 30]);

    for (const [moves, next] of [
      ["h8i8k6", "Choose your side"],
      ["h8i8k6a1", "Your turn"],
    ]) {
      await page.goto(`${site.base}#/analysis/swap2/${moves}`);
      await press(page, "Play on");
      await press(page, "Play the computer");
      await status(page, next);
      assert.equal((await marks(page)).length, moves.length / 2);
    }
  });

  test("a review lists every turning point, can be retried, and leads to the analysis board", async (site) => {
    const [x, o] = [await site.server.player(), await site.server.player()];
    const game = await stage(x, o, {}, cellsOf("2,2 1,2 3,2 1,1 3,3 3,1 2,1 1,3"));
    site.outage = true;
    const prepare = (page) =>
      page.route("**/analysis", (route) => route.fulfill({ status: 503 }), { times: 4 });
    const page = await site.visit(`#/g/${game}`, { prepare });
    await heard(page, "There is no review yet. The server is busy.");
    await press(page, "Try the review again");
    await heard(page, "Review: Move 5 lost the game. Turning points: 3.");
    const points = page.getByRole("list", { name: "Turning points" }).getByRole("button");
    const expected = ["2. O b3 losing move", "3. X b1 missed win", "5. X c1 losing move"];
    assert.deepEqual(await points.allTextContents(), expected);
    await points.nth(1).click();
    await heard(
      page,
      /Move 3, X: Row 3, column 2\. X had a forced win before move 3, and only a draw after it.*Dotted: Row 1, column 1/,
    );

    const coordinates = () =>
      page
        .locator("[data-name]:visible")
        .evaluateAll((names) => names.map((name) => name.dataset.name).join(""));
    assert.equal(await coordinates(), "321abc");
    await page.getByLabel("Move numbers").check();
    await page.getByLabel("Coordinates").uncheck();
    assert.deepEqual(await marks(page), [
      "Row 1, column 2, O, move 2",
      "Row 2, column 2, X, move 1",
      "Row 3, column 2, X, move 3, a win was on the board",
    ]);
    await page.getByRole("link", { name: "Analyse this position" }).click();
    await outlook(page, "A draw");
    await page.reload();
    await outlook(page, "A draw");
    assert.deepEqual(await marks(page), [
      "Row 1, column 2, O, move 2",
      "Row 2, column 2, X, move 1",
      "Row 3, column 2, X, move 3",
    ]);
    assert.equal(await coordinates(), "");
    await cell(page, 1, 3).click();
    await isAt(page, `tic-tac-toe/b2b3b1a3(c3)c1a1a2c3/5/${game}`);
    await page.getByRole("link", { name: "Back to the game" }).click();
    await status(page, "O won");
  });

  test("a player gets no advice on their own game until it is over, and a watcher does", async (site) => {
    const { page, game, rival, reply } = await site.versus(CONNECT4);
    await play(page, 6, 4);
    await reply(1, 5, 4);
    const watcher = await site.visit(`#/g/${game}`);
    await cell(watcher, 5, 4, "O").waitFor();
    await watcher.getByRole("link", { name: "Analyse", exact: true }).click();
    await outlook(watcher, "Proven");
    for (const link of ["connect4/d1d2c1", `g/${game}/1`]) {
      await page.goto(`${site.base}#/analysis/${link}`);
      await outlook(page, "You are still playing this game.");
      assert.equal(await page.locator(".hint, .guess").count(), 0);
    }
    rival.send({ type: "resign", game });
    await outlook(page, "Proven");
  });
});
