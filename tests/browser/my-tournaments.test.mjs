// Finding a tournament again, running it again, and hosting it from somewhere else.
import assert from "node:assert/strict";
import { hostTournament } from "../e2e/support/tournaments.mjs";
import { create, hosted, visitAs } from "./support/hosting.mjs";
import { button, customise, press, rename, sees, status, token } from "./support/page.mjs";
import { browserSuite } from "./support/suite.mjs";

browserSuite("my tournaments", (test) => {
  test(
    "all are listed, the newest first, past the server's first page",
    ["--no-rate-limits"],
    async (site) => {
      const me = await site.server.player();
      const names = Array.from({ length: 52 }, (_, index) => `Week ${index + 1}`);
      for (const name of names) {
        const { tournament } = await me.ask(
          { type: "tournament_create", name },
          { type: "tournament", name },
        );
        await me.ask({ type: "tournament_cancel", tournament }, { tournament, status: "finished" });
      }
      await hostTournament(site.server, [me], { name: "Theirs" });
      const page = await visitAs(site, me, "");
      await page.getByRole("link", { name: "Tournaments" }).click();
      const rows = page.locator("#tournament-list li");
      await rows.first().getByText("Entered · open").waitFor();
      for (let click = 0; click < 3; click++) await press(page, "Show more");
      await rows.nth(52).waitFor();
      assert.deepEqual(await rows.locator("bdi").allTextContents(), ["Theirs", ...names.toReversed()]);
      assert.equal(await button(page, "Show more").count(), 0);
      await rows.last().getByRole("link").first().click();
      await status(page, "Finished");
      assert.equal(await page.title(), "Week 1 · inarow");
      await page.locator(".brand").click();
      await sees(page, "Pick a game");
      assert.equal(await page.title(), "inarow");
    },
  );

  test("Run again keeps every setting and the roster", async (site) => {
    const settings = {
      name: "Period 3",
      rows: 6,
      cols: 7,
      k: 4,
      gravity: true,
      time: { initial_ms: 100_000, increment_ms: 0 },
      rated: true,
      format: "swiss",
      rounds: 3,
      auto_rounds: false,
      games_per_pair: 2,
      first_move_ms: 7500,
      openings: [[[5, 3]]],
      roster: ["Name", "Fox; Owl", "1. Hare"],
    };
    const { cup, page } = await hosted(site, [], settings);
    await press(page, "End now");
    await page.getByRole("link", { name: "My tournaments" }).click();
    await page.getByRole("link", { name: "Run again: Period 3" }).click();
    await sees(page, "These are the settings of Period 3.");
    await press(page, "Create tournament");
    await status(page, "Open for entries");
    const again = await site.server.json(`/api/tournaments/${page.url().split("#/t/")[1]}`);
    assert.notEqual(again.tournament, cup.id);
    assert.deepEqual(again, { ...again, ...settings });
  });

  test("the form's times follow who plays, until the host sets their own", async (site) => {
    const page = await site.visit("#/host");
    const firstMove = page.getByLabel("Seconds for a first move");
    assert.equal(await firstMove.inputValue(), "5");
    await customise(page, { "Seconds a move": 10 });
    assert.equal(await firstMove.inputValue(), "13");
    await customise(page, { "Seconds for a first move": 4, "Seconds a move": 20, "Games per pair": 3 });
    assert.equal(await firstMove.inputValue(), "4");
    await sees(page, "Games per pair is 1 or an even number");
    await customise(page, { "Games per pair": 1, "Who plays": "People" });
    await sees(page, "A single round robin: everyone plays everyone once. 16 entrants play 120 games");
    await page.reload();
    assert.equal(await firstMove.inputValue(), "120");
    assert.equal(await page.getByLabel("Minutes each").inputValue(), "5");
  });

  test("the host's rights go to another address, where the browser's own player is kept", async (site) => {
    const page = await site.visit("#/host");
    const id = await create(page, "Cup");
    const elsewhere = await site.tab(page, `${site.server.url}/`);
    await rename(elsewhere, "Resident");
    const resident = await token(elsewhere);

    await page.getByRole("link", { name: "Host from another device" }).click();
    await page.getByLabel("This server’s address").fill("no address");
    await press(page, "Show my private link");
    await sees(page, "That is no address.");
    assert.ok(!(await page.content()).includes(await token(page)));
    await page.getByLabel("This server’s address").fill(` 127.0.0.1:${site.server.port}`);
    await press(page, "Show my private link");
    await elsewhere.goto(await page.getByLabel("Link", { exact: true }).inputValue());
    await press(elsewhere, "Use this identity");
    await button(elsewhere, "End now").waitFor();
    assert.equal(elsewhere.url(), `${site.server.url}/#/t/${id}`);

    await elsewhere.locator("#me").click();
    await press(elsewhere, "Be Resident again");
    await press(elsewhere, "Use this identity");
    await sees(elsewhere, "Pick a game");
    assert.equal(await token(elsewhere), resident);
    await elsewhere.locator("#me").click();
    await button(elsewhere, `Be ${await page.locator("#me").textContent()} again`).waitFor();
  });
});
