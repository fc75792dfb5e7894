import assert from "node:assert/strict";
import { X_WINS } from "../e2e/support/games.mjs";
import { PHONE } from "./support/browser.mjs";
import { challenge, cuttableLine, inbox, inboxButton, visitor } from "./support/lobby.mjs";
import { button, customise, gameId, marks, press, sees, status } from "./support/page.mjs";
import { browserSuite } from "./support/suite.mjs";
import { stage } from "./support/tour.mjs";

const isEmpty = (page) => inboxButton(page).waitFor({ state: "hidden" });
const says = (page, text) => inbox(page).getByRole("listitem").filter({ hasText: text }).waitFor();

browserSuite("challenges and the inbox", (test) => {
  test("a challenge is made from a player's page, declined, withdrawn, accepted and turned off", async (site) => {
    const bo = await visitor(site, "Bo", "#/me");
    const ada = await visitor(site, "Ada", `#/p/${bo.me.id}`);
    const send = async () => {
      await ada.page.goto(`${site.base}#/p/${bo.me.id}`);
      await ada.page.getByRole("button", { name: "Challenge", exact: true }).click();
      await ada.page.getByRole("radio", { name: "Connect Four" }).check();
      await customise(ada.page, { Stakes: "Rated", "My side": "O, second" });
      await press(ada.page, "Send the challenge");
      await ada.page.waitForURL(/#\/g\//);
      await says(bo.page, /Ada challenges you.*Connect Four · rated · you are X/);
    };

    await send();
    await isEmpty(ada.page);
    await ada.page.locator(".brand").click();
    await inboxButton(ada.page).waitFor();
    await press(bo.page, "Decline");
    await sees(ada.page, "Bo declined your challenge.");
    await Promise.all([isEmpty(ada.page), isEmpty(bo.page)]);

    await send();
    await ada.page.locator("#me").click();
    await ada.page.reload();
    await inboxButton(ada.page).click();
    await says(ada.page, "Bo has your challenge");
    await press(ada.page, "Withdraw");
    await Promise.all([isEmpty(ada.page), isEmpty(bo.page)]);

    await send();
    await bo.page.reload();
    await ada.page.locator("#me").click();
    await press(bo.page, "Accept");
    await status(bo.page, "Your turn");
    await says(ada.page, "Bo joined you for a game");
    await press(ada.page, "Go to the game");
    await status(ada.page, "Waiting for");
    assert.equal(gameId(ada.page), gameId(bo.page));
    await isEmpty(ada.page);

    await bo.page.locator("#me").click();
    await bo.page.getByLabel("Let others challenge me").uncheck();
    await bo.me.next({ type: "preferences", challenges: false });
    await bo.page.reload();
    await bo.page.getByRole("checkbox", { name: "challenge me", checked: false, disabled: false }).waitFor();
    await ada.page.goto(`${site.base}#/p/${bo.me.id}`);
    await sees(ada.page, "Takes no challenges");
    assert.equal(await button(ada.page, "Challenge").count(), 0);

    const { players } = await ada.me.ask({ type: "create", opponent: "easy" }, { kind: "computer" });
    await ada.page.goto(`${site.base}#/p/${players.o.id}`);
    await press(ada.page, "Challenge");
    await sees(ada.page, "never rated");
    await press(ada.page, "Start the game");
    await status(ada.page, "Your turn");
    assert.equal((await site.server.json(`/api/games/${gameId(ada.page)}`)).players.x.level, "easy");
  });

  test("offers follow a reconnection, a rename and a lapse, and a double click answers one", async (site) => {
    const line = cuttableLine();
    const { page, me } = await visitor(site, "Visitor", "#/leaderboard", line);
    const [ada, bo, cy] = await Promise.all(["Ada", "Bo", "Cy"].map((name) => site.server.player({ name })));
    const withdrawn = await challenge(ada, me);
    await says(page, "Ada challenges you");
    const finished = await stage(bo, me, {}, X_WINS);
    await line.whileCut(async () => {
      await ada.ask({ type: "cancel", game: withdrawn }, "over");
      await bo.ask({ type: "offer", game: finished, what: "rematch" }, "offered");
    });
    await says(page, "Bo offers a rematch");
    assert.equal(await inbox(page).getByRole("listitem").count(), 1);
    bo.send({ type: "rename", name: "Bob" });
    await says(page, "Bob offers a rematch");
    bo.send({ type: "create", opponent: "easy" });
    await isEmpty(page);

    const games = [];
    for (const client of [ada, bo, cy]) games.push(await challenge(client, me, { side: "o" }));
    await says(page, "Cy challenges you");
    await button(page, "Decline: Ada").dblclick({ delay: 50 });
    await ada.next({ type: "declined", game: games[0] });
    await button(page, "Accept: Bob").dblclick({ delay: 50 });
    await status(page, "Your turn");
    assert.deepEqual([gameId(page), await marks(page)], [games[1], []]);
    assert.equal((await site.server.json(`/api/games/${games[2]}`)).status, "waiting");
  });

  test("a rematch opens when it is accepted during a disconnection, or from another page", async (site) => {
    const line = cuttableLine();
    const { page, me } = await visitor(site, "Visitor", "", line);
    const ada = await site.server.player({ name: "Ada" });
    const first = await stage(me, ada, {}, X_WINS);
    await page.goto(`${site.base}#/g/${first}`);
    await press(page, "Rematch");
    await ada.next("offered");
    let second;
    await line.whileCut(async () => {
      second = (await ada.ask({ type: "offer", game: first, what: "rematch" }, { rematch_of: first })).game;
    });
    await page.waitForURL(`**/g/${second}`);

    await ada.ask({ type: "resign", game: second }, { type: "over", game: second });
    await ada.ask({ type: "offer", game: second, what: "rematch" }, "offered");
    await button(page, "Decline").waitFor();
    await isEmpty(page);
    await page.locator(".brand").click();
    await press(page, "Accept: Ada offers a rematch");
    await page.waitForURL(`**/g/${(await ada.next({ rematch_of: second })).game}`);
  });

  test("the inbox neither covers nor moves a board in play, even when it is opened", async (site) => {
    const { page, rival, game } = await site.versus({}, PHONE);
    const me = (await site.server.json(`/api/games/${game}`)).players.x;
    const board = () => page.locator("#board").boundingBox();
    const before = await board();
    for (const size of [4, 5, 6]) await challenge(rival, me, { size });
    await inboxButton(page).getByText("3").waitFor();
    await page.locator("#spoken").getByText("Rival challenges you").first().waitFor();
    assert.equal(await inbox(page).isVisible(), false);
    await inboxButton(page).tap();
    assert.deepEqual(await board(), before);
    for (const [width, height] of [
      [320, 568],
      [375, 553],
      [640, 360],
      [900, 700],
      [1280, 800],
    ]) {
      await page.setViewportSize({ width, height });
      const [panel, area] = [await inbox(page).boundingBox(), await board()];
      assert.ok(panel.y + panel.height <= area.y || panel.x >= area.x + area.width, `at ${width}×${height}`);
    }
  });
});
