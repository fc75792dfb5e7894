import assert from "node:assert/strict";
import { eventually } from "../e2e/support/waiting.mjs";
import { PHONE } from "./support/browser.mjs";
import { focused, keys } from "./support/hands.mjs";
import { cuttableLine, inbox, inboxButton, visitor } from "./support/lobby.mjs";
import { button, customise, gameId, marks, press, sees, status } from "./support/page.mjs";
import { browserSuite } from "./support/suite.mjs";

async function seeker(site, name, settings, fields) {
  const client = await site.server.player({ name, ...fields });
  await client.ask({ type: "seek", ...settings }, "seeking");
  return client;
}

const seekCount = (site, count) =>
  eventually(`${count} seeks`, async () => (await site.server.metric("inarow_seeks")) === count);

browserSuite("open seeks", (test) => {
  test("home lists who is waiting and who is online, and a double click takes one seek", async (site) => {
    const line = cuttableLine();
    const { page, me } = await visitor(site, "Visitor", "", line);
    await sees(page, "Nobody is waiting");
    await sees(page, "Only you online");
    const time = { initial_ms: 180_000, increment_ms: 2000 };
    const ada = await seeker(site, "Ada", { size: 15, k: 5, time, rated: true });
    await seeker(site, "Picky", { size: 4, against: "bots" });
    for (const size of [5, 6, 7, 8]) await seeker(site, `Bot ${size}`, { size }, { bot: true });
    await line.whileCut(async () => {
      await sees(page, "Who is waiting could not be loaded");
      await seeker(site, "Bot 9", { size: 9 }, { bot: true });
    });
    await sees(page, "8 online");
    assert.equal(await page.locator("#seeks li").count(), 5);
    await press(page, "Show all 6");
    await button(page, "Play Bot 9").waitFor();
    assert.equal(await page.getByText("Picky").count(), 0);

    await button(page, /^Play Ada: Gomoku · 3\smin\s\+\s2\ss · rated$/).dblclick();
    const { game, rated } = await ada.next("state");
    await page.getByRole("grid").waitFor();
    assert.deepEqual([gameId(page), rated, await marks(page)], [game, true, []]);
    assert.equal((await site.server.json(`/api/games?player=${me.id}`)).games.length, 1);
  });

  test("a row that moves keeps its focus, and takes no tap that was meant for another", async (site) => {
    const [ada, bo] = [await seeker(site, "Ada", { size: 4 }), await seeker(site, "Bo", { size: 5 })];
    const cy = await seeker(site, "Cy", { size: 6 });
    const { page } = await visitor(site, "Visitor", "", PHONE);
    // No finger has touched the page, so it can't know where one is heading.
    await button(page, "Play Bo").focus();
    await page.locator("#seeks [data-settling]").first().waitFor({ state: "detached" });
    const { x, y, width, height } = await button(page, "Play Ada").boundingBox();
    // What a tap at that spot would hit is noted as the list changes, so the machine's speed plays no part.
    await page.evaluate(
      (spot) => {
        window.hits = [];
        const note = () => hits.push(document.elementFromPoint(...spot).closest("button")?.ariaLabel);
        new MutationObserver(note).observe(document.getElementById("seeks"), { childList: true });
      },
      [x + width / 2, y + height / 2],
    );
    ada.send({ type: "cancel" });
    await button(page, "Play Ada").waitFor({ state: "detached" });
    assert.equal(Math.round((await button(page, "Play Bo").boundingBox()).y), Math.round(y));
    assert.deepEqual(await page.evaluate(() => hits), [undefined]);
    assert.match(await focused(page), /^Play Bo/);

    // Focus stays in the list, but not where Enter would take a seek that nobody chose.
    bo.send({ type: "seek", size: 7 });
    await button(page, "Play Bo: 7×7").waitFor();
    assert.equal(await page.locator("#seeks > li:focus").count(), 1);
    await keys(page, "Enter Tab Tab");
    assert.match(await focused(page), /^Play Cy/);
    await keys(page, "Enter");
    await page.waitForURL(`**/g/${(await cy.next("state")).game}`);
  });

  test("a seek goes on through other pages and a reload, and keeps to humans afterwards", async (site) => {
    const { page, me } = await visitor(site, "Visitor");
    await seeker(site, "Robot", {}, { bot: true });
    await customise(page, { "Pair me with": "Humans" });
    await press(page, "Quick game");
    await page.locator("#seeks").getByText("Yours").waitFor();
    await page.locator("#me").click();
    await inboxButton(page).click();
    await press(page, "Stop looking");
    await seekCount(site, 1);
    await inboxButton(page).waitFor({ state: "hidden" });

    await page.locator(".brand").click();
    await press(page, "Quick game");
    await page.getByRole("link", { name: "Tournaments", exact: true }).click();
    await page.reload();
    await inboxButton(page).click();
    await inbox(page).getByText("Tic-tac-toe · humans only").waitFor();
    await seekCount(site, 2);
    const ada = await site.server.player({ name: "Ada" });
    await page.getByLabel("Tournament name").pressSequentially("Period");
    // The date stands still, so that the typing has no pause however slow the machine is.
    await page.clock.setFixedTime(Date.now());
    const { game, you } = await ada.ask({ type: "seek", against: "humans" }, "state");
    if (you === "x") ada.send({ type: "move", game, row: 0, col: 0 });
    await status(page, "Your turn");
    await page.keyboard.type("s 3 and 4");
    assert.equal((await marks(page)).length, you === "x" ? 1 : 0);
    ada.send({ type: "resign", game });
    await press(page, "Find another opponent");
    await status(page, "Looking for an opponent: Tic-tac-toe · humans only");
    await seekCount(site, 2);
    assert.equal((await site.server.json(`/api/games?player=${me.id}`)).games.length, 1);

    await press(page, "Cancel");
    await customise(page, { Stakes: "Rated", "My side": "O, second" });
    await button(page, "Play the computer").getByText("on medium, never rated").waitFor();
    await button(page, "Quick game").getByText("with a human, random sides").waitFor();
  });
});
