import assert from "node:assert/strict";
import { DRAW, O_WINS, X_WINS } from "../e2e/support/games.mjs";
import { hostTournament } from "../e2e/support/tournaments.mjs";
import { eventually } from "../e2e/support/waiting.mjs";
import { focused } from "./support/hands.mjs";
import { visitor } from "./support/lobby.mjs";
import { button, press, sees } from "./support/page.mjs";
import { browserSuite } from "./support/suite.mjs";
import { playMoves, stage } from "./support/tour.mjs";
import { CONNECT4, CONNECT4_WIN } from "./support/variants.mjs";

const keysIn = (page, list) =>
  page.locator(`${list} > *`).evaluateAll((rows) => rows.map((row) => row.dataset.key));

async function lists(page, list, expected) {
  const isThere = async () => `${await keysIn(page, list)}` === `${expected}`;
  await eventually(`${list} to hold ${expected}`, isThere);
}

const choose = (page, name, label) => page.getByRole("combobox", { name }).selectOption({ label });

browserSuite("players' pages and the leaderboard", (test) => {
  test("my games lead to my page, whose ratings, filters and pages survive Back and a reload", async (site) => {
    const { page, me } = await visitor(site, "Visitor");
    const ada = await site.server.player({ name: "Ada" });
    const long = await stage(me, ada, {}, []);
    const lost = await stage(me, ada, { rated: true }, O_WINS);
    const won = [];
    for (let count = 0; count < 19; count++) won.unshift(await stage(me, ada, { rated: true }, X_WINS));
    const dropped = await stage(me, ada, { ...CONNECT4, rated: true }, CONNECT4_WIN);
    await lists(page, "#mine", [long, dropped, won[0], won[1]]);
    await page.locator(`#mine [href="#/g/${long}"]`).focus();
    await playMoves(long, [me, ada], DRAW);
    await lists(page, "#mine", [long, dropped, won[0]]);
    assert.match(await focused(page), /^Draw · Ada/);
    ada.send({ type: "rename", name: "Ada L." });
    await page.locator("#mine").getByRole("link", { name: "Ada L.", exact: true }).nth(2).waitFor();

    await page.getByRole("link", { name: "All my games" }).click();
    await lists(page, "#games", [long, dropped, ...won.slice(0, 18)]);
    assert.deepEqual(await page.locator("#tally li").allTextContents(), ["20 won", "1 drawn", "1 lost"]);
    assert.match(await page.locator("#games li").first().textContent(), /[A-Z][a-z]{2} \d+, \d/);
    assert.equal(await button(page, "Challenge").count(), 0);
    const { rating, rank } = (await site.server.json(`/api/players/${me.id}`)).ratings[0];
    await sees(page, `Rank ${rank} · 20 games`);
    const summary = `Tic-tac-toe: from 1500 to ${rating} over 20 rated games. Highest ${rating}, lowest 1338.`;
    await page.getByRole("img", { name: summary }).waitFor();
    await page.getByText("The graph as a table").click();
    await lists(page, "#figure-rows", [...won, lost]);
    await press(page, "Connect Four");
    await page.getByRole("img", { name: "Connect Four: from 1500 to 1662 over 1 rated game." }).waitFor();

    await press(page, "Next");
    await lists(page, "#games", [won[18], lost]);
    await page.locator(`#games [href="#/g/${lost}"]`).click();
    await page.getByRole("grid").waitFor();
    await page.goBack();
    await sees(page, "Page 2");
    await lists(page, "#games", [won[18], lost]);
    await press(page, "Previous");
    await sees(page, "Page 1");
    await choose(page, "Kind", "Casual");
    await lists(page, "#games", [long]);
    await choose(page, "Result", "Won");
    await sees(page, "No game fits these filters.");
    await choose(page, "Kind", "Any");
    await choose(page, "Game", "Connect Four");
    await page.reload();
    await lists(page, "#games", [dropped]);

    await page.getByRole("link", { name: "Ada L.", exact: true }).click();
    await page.getByRole("heading", { name: "Ada L." }).waitFor();
    await page.getByRole("link", { name: "Lost · −162 · Visitor · Connect Four" }).waitFor();
  });

  test("the leaderboard pages, refreshes and always has my row, and names open pages", async (site) => {
    const { page, me } = await visitor(site, "Visitor", "", { prepare: (tab) => tab.clock.install() });
    const rivals = [];
    for (let number = 0; number < 28; number++)
      rivals.push(await site.server.player({ name: `No. ${number}` }));
    const beat = (winner, loser) => stage(winner, loser, { rated: true }, X_WINS);
    await Promise.all(rivals.slice(0, 14).map((winner, index) => beat(winner, rivals[14 + index])));
    await beat(rivals[27], me);
    const ranking = async () => (await site.server.json("/api/leaderboard")).players.map(({ id }) => id);
    const ids = await ranking();
    assert.equal(ids.indexOf(me.id), 28);
    await lists(page, "#leaders", [...ids.slice(0, 10), me.id]);
    assert.equal(await page.locator("#leaders .own").getAttribute("data-rank"), "29");

    await page.getByRole("link", { name: "The whole leaderboard" }).click();
    await lists(page, "#leaders", [...ids.slice(0, 25), me.id]);
    await press(page, "Next");
    await page.reload();
    await lists(page, "#leaders", ids.slice(25));
    await page.goBack();
    await sees(page, "Page 1");
    const climber = rivals.find(({ id }) => id === ids[5]);
    await page.locator(`#leaders [href="#/p/${climber.id}"]`).focus();
    await beat(
      climber,
      rivals.find(({ id }) => id === ids[0]),
    );
    await page.clock.fastForward(11_000);
    await lists(page, "#leaders", [...(await ranking()).slice(0, 25), me.id]);
    assert.equal(await page.locator("#leaders li:first-child a:focus").count(), 1);
    await choose(page, "Show", "Bots");
    await page.reload();
    await sees(page, "Play a rated game to be the first here.");

    const cup = await hostTournament(site.server, [climber]);
    await page.goto(`${site.base}#/t/${cup.id}`);
    await page.locator("#standings").getByRole("link").click();
    await page.waitForURL(`**/p/${climber.id}`);
    await sees(page, "Rank 1");
  });

  test("every list that fails says so, and mends itself", async (site) => {
    const { page, me } = await visitor(site, "Visitor", "#/me");
    const ada = await site.server.player({ name: "Ada" });
    await stage(me, ada, { rated: true }, X_WINS);
    await stage(me, ada, {}, X_WINS.slice(0, 2));
    Object.assign(site, { outage: true, refusals: true });
    let failing = /api/;
    await page.route("**/api/**", (route) =>
      failing?.test(route.request().url()) ? route.fulfill({ status: 503 }) : route.continue(),
    );
    const fail = (...subjects) =>
      Promise.all(subjects.map((name) => sees(page, `${name} could not be loaded`)));

    await page.goto(`${site.base}#/leaderboard`);
    await fail("The leaderboard");
    await page.goto(`${site.base}#/`);
    await fail("Your finished games", "The leaderboard", "Live games");
    assert.equal(await page.getByText(/All quiet|be the first/).count(), 0);
    await page.goto(`${site.base}#/p/${me.id}`);
    await fail("This player");
    failing = /api\/games/;
    await fail("The graph", "The games under way", "The games");
    assert.equal(await page.getByText(/No finished game|No game fits/).count(), 0);
    failing = null;
    for (const part of ["#graph svg", "#current li", "#games li"]) await page.locator(part).waitFor();
    assert.equal(await page.getByText("could not be loaded").count(), 0);

    await page.goto(`${site.base}#/p/nosuchplayer`);
    await sees(page, "This server has no player at that link.");
    const cup = await hostTournament(site.server, [me, ada]);
    await cup.ask("start");
    failing = /api\/tournaments/;
    await page.waitForURL(/#\/g\//);
    await page.goto(`${site.base}#/t/${cup.id}`);
    await fail("The latest results");
    await site.fillDisk();
    await page.goto(`${site.base}#/host`);
    await fail("Your tournaments");
  });

  test("a bad name is explained, and no page forgets or mistakes who I am", async (site) => {
    const { page } = await visitor(site, "Visitor", "#/me");
    const field = page.getByLabel("Your name");
    for (const [name, problem] of [
      ["🦊".repeat(33), "That name has 33 characters. Shorten it to 32."],
      [" \u200b ", "A name needs a letter, a digit or a symbol."],
      ["Ada\u202e", "That name has a hidden character"],
    ]) {
      await field.fill(name);
      await press(page, "Save");
      await page.getByRole("alert").getByText(problem).waitFor();
    }
    await field.fill(` ${"🦊".repeat(32)} `);
    await press(page, "Save");
    await sees(page, "Saved.");
    await field.fill("Half typed");
    await press(page, "Play as someone else");
    await button(page, "Be myself again").waitFor();
    assert.equal(await field.inputValue(), await page.locator("#me").textContent());
    await press(page, "Be myself again");
    await page.locator("#me").getByText("🦊").waitFor();
    assert.equal(await field.inputValue(), "🦊".repeat(32));

    await page.goto(`${site.base}#/host`);
    await page.getByLabel("Roster").fill("Ada\n\u2800\nBo");
    await sees(page, "Name 2 can’t be used. A name needs a letter");
    await page.getByLabel("Tournament name").fill("x".repeat(65));
    await press(page, "Create tournament");
    const message = await page.locator(":focus").evaluate((input) => input.validationMessage);
    assert.equal(message, "That name has 65 characters. Shorten it to 64.");

    const other = await site.server.player({ name: "Elsewhere" });
    await page.goto(`${site.base}#/key/${other.token}`);
    await button(page, "Use this identity").waitFor();
    await page.reload();
    assert.ok(!page.url().includes(other.token));
    await press(page, "Use this identity");
    await page.locator("#me").getByText("Elsewhere").waitFor();
  });
});
