import assert from "node:assert/strict";
import { hostTournament } from "../e2e/support/tournaments.mjs";
import { eventually } from "../e2e/support/waiting.mjs";
import { customise, gameId, play, press, sees, status } from "./support/page.mjs";
import { playUntil } from "./support/quick-game.mjs";
import { browserSuite } from "./support/suite.mjs";

const countdown = (page) => page.locator("#countdown");
const counts = (page, text) => countdown(page).filter({ hasText: text }).waitFor();
const hears = (page, text) => page.locator("[aria-live]").filter({ hasText: text }).waitFor();
const isUrgent = async (page) => (await page.locator("#countdown.warning").count()) === 1;
const withOwnClock = { prepare: (page) => page.clock.install() };

browserSuite("countdown", (test) => {
  test("both players and a watcher see each limit, and what happens at zero", async (site) => {
    const table = await site.paired(withOwnClock);
    const { page, game } = table;
    const [mine, theirs] = table.side === "x" ? "XO" : "OX";
    const watcher = await site.visit(`#/g/${game}`);
    await playUntil(table, 0, "page");
    await counts(page, /^Move within (9:\d\d|10:00), or the game is aborted\.$/);
    await hears(page, /^Move within (9|10) minutes, or the game is aborted\.$/);
    await counts(watcher, new RegExp(`^${mine} has 9:\\d\\d, or the game is aborted`));

    await playUntil(table, 2, "page");
    await counts(page, /^Move within 4:\d\d, or you lose\.$/);
    await hears(page, "Move within 5 minutes, or you lose.");
    assert.equal(await isUrgent(page), false);
    // The page's time jumps past zero, and only the server decides.
    await page.clock.fastForward("06:00");
    await counts(page, /^Move within 4:\d\d, or you lose\.$/);
    await page.reload();
    await counts(page, /^Move within 4:\d\d, or you lose\.$/);
    await playUntil(table, 2, "rival");
    for (const viewer of [page, watcher])
      await counts(viewer, new RegExp(`^${theirs} has 4:\\d\\d to move, or loses`));
    await table.rival.ask({ type: "resign", game }, "over");
    await countdown(page).waitFor({ state: "hidden" });
  });

  test("it turns urgent and is spoken again near the end", ["--move-timeout", 32], async (site) => {
    const table = await site.paired();
    await playUntil(table, 2, "page");
    await hears(table.page, /^Move within (30|[12]\d) seconds, or you lose\.$/);
    assert.equal(await isUrgent(table.page), true);
  });

  test("a timed tournament game counts down the first move, and then leaves it to the clock", async (site) => {
    const rival = await site.server.player();
    const cup = await hostTournament(site.server, [rival], {
      time: { initial_ms: 600_000, increment_ms: 0 },
    });
    const page = await site.visit(`#/t/${cup.id}`);
    await press(page, "Enter as a player");
    await status(page, "2 ready");
    await cup.ask("start");
    const { game, you } = await rival.next("state");
    const table = { page, rival, game, side: you === "x" ? "o" : "x" };
    await playUntil(table, 0, "page");
    await counts(page, /^Move within \d+:\d\d, or you lose\.$/);
    await playUntil(table, 2, "page");
    assert.equal(await countdown(page).textContent(), "");
  });

  test("whoever looks elsewhere while their time runs is led back", async (site) => {
    const table = await site.paired();
    const { page, game } = table;
    const notice = page.getByRole("link", { name: "Your move is due" });
    await playUntil(table, 0, "page");
    await page.locator("#me").click();
    await notice.click();
    await eventually("the game", () => gameId(page) === game);
    await notice.waitFor({ state: "hidden" });
  });

  test("a friends' game counts nothing down, and the form says what no clock means", async (site) => {
    const { page, reply } = await site.versus();
    assert.equal(await countdown(page).textContent(), "");
    await play(page, 1, 1);
    await reply(1, 2, 2);
    await status(page, "Your turn");
    assert.equal(await countdown(page).textContent(), "");
    await page.locator(".brand").click();
    await customise(page, { Clock: "None" });
    await sees(page, "still has a limit");
    await customise(page, { Clock: "Per move" });
    await page.getByText("still has a limit").waitFor({ state: "hidden" });
  });
});
