import assert from "node:assert/strict";
import { PHONE } from "./support/browser.mjs";
import { cell, marks } from "./support/page.mjs";
import { browserSuite } from "./support/suite.mjs";

/** Puts a board in a new element `#name`. It is `boards[name]`, and reports to `chosen`. */
async function addBoard(page, name, shape) {
  await page.addStyleTag({ url: "board/board.css" });
  await page.evaluate(
    async ([name, shape]) => {
      const { createBoard } = await import("./board/board.js");
      const container = Object.assign(document.createElement("div"), { id: name });
      container.style.width = "280px";
      document.querySelector("main").append(container);
      window.boards ??= {};
      window.chosen ??= [];
      window.boards[name] = createBoard(container, {
        ...shape,
        onMove: (move) => window.chosen.push(`${name} ${move}`),
        onIllegalMove: (move) => window.chosen.push(`${name} illegal ${move}`),
      });
    },
    [name, shape],
  );
  return page.locator(`#${name}`);
}

const setPosition = (page, name, position) =>
  page.evaluate(([name, position]) => window.boards[name].setPosition(position), [name, position]);
const takeChosen = (page) => page.evaluate(() => window.chosen.splice(0));
const turn = (side, ...legalMoves) => ({ side, legalMoves });

browserSuite("the board", (test) => {
  test("two boards on one page keep their own marks, moves, cursor and zoom", async (site) => {
    const page = await site.visit("#/nowhere");
    const small = await addBoard(page, "small", { rows: 3, cols: 3 });
    const large = await addBoard(page, "large", { rows: 12, cols: 15 });
    await setPosition(page, "small", { marks: [{ cell: [0, 0], side: "x" }], turn: turn("o", [1, 1]) });
    await setPosition(page, "large", { marks: [{ cell: [11, 14], side: "o" }], turn: turn("x", [6, 8]) });
    assert.deepEqual(await marks(small), ["Row 1, column 1, X"]);
    assert.deepEqual(await marks(large), ["Row 12, column 15, O"]);
    assert.equal(await page.locator(".board [id]").count(), 0);

    await cell(small, 2, 2).click();
    assert.equal(await small.locator(".board-preview g").count(), 1);
    assert.equal(await large.locator(".board-preview g").count(), 0);
    await page.evaluate(() => window.boards.large.focus());
    for (const key of ["ArrowRight", "Enter"]) await page.keyboard.press(key);
    assert.deepEqual(await takeChosen(page), ["small 1,1", "large 6,8"]);
    assert.equal(await small.locator("[tabindex]").getAttribute("aria-label"), "Row 2, column 2, empty");

    const width = async (board) => (await cell(board, 1, 1).boundingBox()).width;
    const before = { small: await width(small), large: await width(large) };
    await large.getByLabel("Zoom in").click();
    assert.ok((await width(large)) > before.large * 1.5);
    assert.equal(await width(small), before.small);
  });

  test("a destroyed board is gone and deaf, and its neighbour plays on", async (site) => {
    const page = await site.visit("#/nowhere");
    const doomed = await addBoard(page, "doomed", { rows: 3, cols: 3 });
    const other = await addBoard(page, "other", { rows: 3, cols: 3 });
    for (const name of ["doomed", "other"])
      await setPosition(page, name, { marks: [], turn: turn("x", [0, 0]) });
    await cell(doomed, 1, 1).evaluate((kept) => {
      window.boards.doomed.destroy();
      kept.click();
    });
    assert.equal(await doomed.innerHTML(), "");
    await cell(other, 1, 1).click();
    assert.deepEqual(await takeChosen(page), ["other 0,0"]);
  });

  test("only the moves given as legal are played, and none out of turn", async (site) => {
    const page = await site.visit("#/nowhere");
    const board = await addBoard(page, "one", { rows: 3, cols: 3 });
    await setPosition(page, "one", { marks: [], turn: turn("x", [2, 0]) });
    await cell(board, 3, 1).click();
    await cell(board, 1, 3).click();
    assert.equal(await board.locator(".board-preview g").count(), 0);
    await setPosition(page, "one", { marks: [] });
    await cell(board, 3, 1).click();
    assert.deepEqual(await takeChosen(page), ["one 2,0", "one illegal 0,2"]);
  });

  test("a rectangle has square cells, and the keys stop at its own edges", async (site) => {
    const page = await site.visit("#/nowhere");
    for (const [name, rows, cols] of [
      ["wide", 6, 7],
      ["tall", 14, 4],
    ]) {
      const board = await addBoard(page, name, { rows, cols });
      const { width, height } = await cell(board, rows, cols).boundingBox();
      assert.ok(Math.abs(width - height) < 0.5 && width * cols <= 280.5 && width > 36, `${width}×${height}`);
      await setPosition(page, name, { marks: [], turn: turn("x", [rows - 1, cols - 1]) });
      await page.evaluate((name) => window.boards[name].focus(), name);
      for (const key of ["PageDown", "End", "ArrowDown", "ArrowRight", "Space"])
        await page.keyboard.press(key);
      assert.deepEqual(await takeChosen(page), [`${name} ${rows - 1},${cols - 1}`]);
    }
  });

  test("a finger's aim is dropped when its move stops being legal", async (site) => {
    const page = await site.visit("#/nowhere", PHONE);
    const board = await addBoard(page, "one", { rows: 15, cols: 15 });
    await setPosition(page, "one", { marks: [], turn: turn("x", [7, 7]) });
    await cell(board, 8, 8).tap();
    await board.getByText("Tap again to play").waitFor();
    await setPosition(page, "one", { marks: [], turn: turn("x", [0, 0]) });
    assert.equal(await board.getByText("Tap again to play").count(), 0);
    await cell(board, 8, 8).tap();
    assert.deepEqual(await takeChosen(page), ["one illegal 7,7"]);
  });
});
