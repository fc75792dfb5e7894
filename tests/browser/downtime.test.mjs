import assert from "node:assert/strict";
import { damagePages, enlarge } from "../e2e/support/database.mjs";
import { eventually } from "../e2e/support/waiting.mjs";
import { cell, play, press, sees, status, token } from "./support/page.mjs";
import { playUntil } from "./support/quick-game.mjs";
import { browserSuite } from "./support/suite.mjs";

const SHORT_CLOCK = { time: { move_ms: 6000 } };
const WITH_OWN_CLOCK = { prepare: (page) => page.clock.install() };
const HELD = "Waiting to hear the time from the server…";

/** Waits until the page doubts its times. Then what `selector` shows must not be zero, nor change as time passes. */
async function holds(
  page,
  selector,
  passTime = () => page.evaluate(() => new Promise((go) => setTimeout(go, 300))),
) {
  await sees(page, HELD);
  const shown = await page.locator(selector).textContent();
  assert.match(shown, /[1-9]/);
  await passTime();
  assert.equal(await page.locator(selector).textContent(), shown);
}

/** A browser profile that notes each request it sends, with the time. */
function recording() {
  const sent = [];
  const note = ({ payload }) => sent.push({ ...JSON.parse(payload), at: performance.now() });
  const prepare = (page) => page.on("websocket", (socket) => socket.on("framesent", note));
  return { options: { prepare }, sentOf: (type) => sent.filter((request) => request.type === type) };
}

/** A timed game in which the page's clock has just started. */
async function clockRunning(site, settings, options) {
  const table = await site.versus(settings, options);
  await play(table.page, 1, 1);
  await table.reply(1, 2, 2);
  await status(table.page, "Your turn");
  return table;
}

browserSuite("downtime", (test) => {
  test("a clock holds short of zero while the server is stopped, and a move made meanwhile lands", async (site) => {
    const { page, rival } = await clockRunning(site, SHORT_CLOCK);
    await site.whileStopped(async () => {
      await cell(page, 3, 3).click();
      await holds(page, "#seat-x [role=timer]");
      await status(page, "Sending your move");
    });
    await cell(page, 3, 3, "X").waitFor();
    assert.equal((await rival.next({ type: "moved", ply: 3 })).turn, "o");

    await status(page, "Waiting for O");
    await site.whileStopped(async () => {
      await holds(page, "#seat-o [role=timer]");
      rival.drop();
    });
    await sees(page, "The clock waits a while for O.");
  });

  test("so does it while the disk is full or the socket is closed, and then it runs again", async (site) => {
    const { page } = await clockRunning(site, { time: { move_ms: 60_000 } }, WITH_OWN_CLOCK);
    const clock = page.locator("#seat-x [role=timer]");
    async function runs() {
      await page.getByText(HELD).waitFor({ state: "hidden" });
      const shown = await clock.textContent();
      await eventually("the clock to run", async () => (await clock.textContent()) !== shown);
    }
    site.outage = true;
    const mend = await site.fillDisk();
    await holds(page, "#seat-x [role=timer]", () => page.clock.runFor(2000));
    mend();
    await runs();
    await site.server.kill();
    await holds(page, "#seat-x [role=timer]", () => page.clock.fastForward(70_000));
    await site.server.start();
    await runs();
  });

  test("so does the time that an absent opponent has to return", async (site) => {
    const table = await site.paired(WITH_OWN_CLOCK);
    await playUntil(table, 2, "page");
    table.rival.drop();
    await sees(table.page, "to return");
    await site.whileStopped(() => holds(table.page, ".seat .warning", () => table.page.clock.runFor(2000)));
    await sees(table.page, /Move within \d:\d\d, or you lose/);
  });

  test("a move outlasts a stop so long that the page gives up on its socket", async (site) => {
    const prepare = (page) => page.clock.install();
    const { page, rival } = await clockRunning(site, { time: { move_ms: 60_000 } }, { prepare });
    site.outage = true;
    await site.whileStopped(async () => {
      await cell(page, 3, 3).click();
      for (let tries = 0; tries < 5; tries++) await page.clock.fastForward(15_000);
      await status(page, "Reconnecting");
    });
    await status(page, "Waiting for O");
    await cell(page, 3, 3, "X").waitFor();
    assert.equal((await rival.next({ type: "moved", ply: 3 })).turn, "o");
  });

  test("the page keeps a try open at a stopped server, so as to be back when it wakes", async (site) => {
    let sockets = 0;
    const prepare = (page) => page.on("websocket", () => sockets++).clock.install();
    const { page } = await site.versus({}, { prepare });
    site.outage = true;
    await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 60_000);
    await site.whileStopped(async () => {
      for (let tries = 0; tries < 10; tries++) await page.clock.runFor(10_000);
      await status(page, "Reconnecting");
    });
    // The page's timers stand still, so no later try could bring it back.
    await status(page, "Your turn");
    assert.ok(sockets <= 12, `${sockets}`);
  });

  test("after a restart, the absent side's clock is seen to wait for them", async (site) => {
    const { page, rival } = await clockRunning(site, { time: { move_ms: 600_000 } });
    site.outage = true;
    await site.server.kill();
    await status(page, "Reconnecting");
    await site.server.start();
    await play(page, 3, 3);
    await sees(page, "The clock waits a while for O.");
    assert.equal(await page.locator("#seat-o [role=timer]").textContent(), "10:00");
    await site.server.player({ token: rival.token });
    await page.locator("#seat-o").getByText("9:5").waitFor();
    assert.equal(await page.locator("#countdown").textContent(), "");
  });

  test("a hello that meets a failed read costs neither the player nor the game", async (site) => {
    const { page } = await site.versus();
    const mine = await token(page);
    site.outage = true;
    await site.server.stop();
    await enlarge(site.server.db);
    await damagePages(site.server.db, "sqlite_autoindex_players_1");
    const refused = sees(page, "can’t do that just now");
    await site.server.start();
    await refused;
    await play(page, 1, 1);
    assert.equal(await token(page), mine);
  });

  test("a hello that keeps being refused is tried ever more slowly, as the same player", async (site) => {
    const { options, sentOf } = recording();
    const { page } = await site.versus({}, options);
    const mine = await token(page);
    const mend = await site.fillDisk();
    await page.reload();
    await eventually("four refusals", () => sentOf("hello").length >= 5);
    const [, first, , , fourth] = sentOf("hello");
    assert.ok(fourth.at - first.at >= 1900, `${fourth.at - first.at} ms`);
    mend();
    await play(page, 1, 1);
    assert.deepEqual(
      new Set(
        sentOf("hello")
          .slice(1)
          .map((hello) => hello.token),
      ),
      new Set([mine]),
    );
  });

  test("so is a request, however often it is asked for, and a withdrawn one is dropped", async (site) => {
    const { options, sentOf } = recording();
    const { page } = await site.versus({}, options);
    site.outage = true;
    const mend = await site.fillDisk();
    const before = sentOf("watch").length;
    for (let wakings = 0; wakings < 3; wakings++)
      await page.evaluate(() => dispatchEvent(new Event("online")));
    await eventually("three repeats", () => sentOf("watch").length >= before + 6);
    const [first, , third] = sentOf("watch").slice(before + 3);
    assert.ok(third.at - first.at >= 2900, `${third.at - first.at} ms`);

    await page.locator(".brand").click();
    await press(page, "Quick game");
    await press(page, "Cancel");
    await eventually("the cancel to be repeated", () => sentOf("cancel").length >= 3);
    await press(page, "Quick game");
    const cancels = sentOf("cancel").length;
    await eventually(
      "the seek to be repeated",
      () => sentOf("seek").filter(({ at }) => at > sentOf("cancel").at(-1).at).length >= 4,
    );
    mend();
    await site.server.metricReaches("inarow_seeks", 1);
    assert.equal(sentOf("cancel").length, cancels);
  });
});
