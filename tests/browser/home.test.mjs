import assert from "node:assert/strict";
import { eventually } from "../e2e/support/waiting.mjs";
import {
  button,
  cell,
  customise,
  gameId,
  invite,
  play,
  press,
  rename,
  sees,
  status,
  token,
} from "./support/page.mjs";
import { putBehindProxy } from "./support/proxy.mjs";
import { scan } from "./support/qr.mjs";
import { browserSuite } from "./support/suite.mjs";

const seeks = (site, count) =>
  eventually(`${count} seeks`, async () => (await site.server.metric("inarow_seeks")) === count);

browserSuite("the front page and invitations", (test) => {
  test("presets and custom settings reach the server, and are remembered", async (site) => {
    const page = await site.visit();
    const created = async (action) => {
      await press(page, action);
      await page.waitForURL(/#\/g\//);
      const state = await site.server.json(`/api/games/${gameId(page)}`);
      await page.goBack();
      return state;
    };
    for (const [name, expected] of Object.entries({ Square: [4, 4], Connect: [6, 4], Gomoku: [15, 5] })) {
      await page.getByRole("radio", { name }).check();
      const { size, k } = await created("Invite a friend");
      assert.deepEqual([size, k], expected);
    }
    await customise(page, { "Board size": 7, "In a row": 8 });
    await press(page, "Invite a friend");
    assert.equal(await page.locator("input:invalid:focus").getAttribute("name"), "k");
    await customise(page, {
      "In a row": 4,
      "Longer runs": "Don’t win",
      Clock: "Per game",
      "Minutes each": 5,
    });
    await customise(page, { Stakes: "Rated", "My side": "O, second", "Computer level": "Easy" });
    await page.reload();
    const { size, k, rule, time, rated, players } = await created("Invite a friend");
    assert.deepEqual([size, k, rule, rated, players.x], [7, 4, "exact", true, null]);
    assert.deepEqual(time, { initial_ms: 300_000, increment_ms: 2000 });
    assert.equal((await created("Play the computer")).players.x.level, "easy");
  });

  test("a seek can be cancelled, and someone left alone is offered the computer", async (site) => {
    const page = await site.visit();
    await press(page, "Quick game");
    await seeks(site, 1);
    await press(page, "Cancel");
    await seeks(site, 0);
    await press(page, "Quick game");
    await sees(page, "Nobody else is looking");
    await button(page, "Invite a friend").waitFor();
    await press(page, "Play the computer");
    await status(page, "Your turn");
    await seeks(site, 0);
  });

  test("my games put my move first, and live games lead to their boards", async (site) => {
    const { page, rival } = await site.versus();
    await play(page, 1, 1);
    const { game } = await rival.ask({ type: "create", side: "o", size: 4 }, { status: "waiting" });
    await page.goto(`${site.base}#/g/${game}`);
    await press(page, "Join game");
    await status(page, "Your turn");
    await page.goto(`${site.base}#/`);
    await sees(page, "My games");
    const rows = await page.locator("#mine li").allTextContents();
    assert.deepEqual(rows, ["Rival4×4 · 4 in a rowYour turn", "Rival3×3 · 3 in a rowWaiting"]);
    const watcher = await site.visit();
    await watcher.getByRole("link", { name: /Rival.*3×3/ }).click();
    await cell(watcher, 1, 1, "X").waitFor();
  });

  test("a rated game shows its change and fills the leaderboard, with names as plain text", async (site) => {
    const name = "<img src=x onerror=alert(1)>";
    const { page, rival, game, reply } = await site.versus({ rated: true });
    await play(page, 1, 1);
    await reply(1, 2, 2);
    rival.send({ type: "resign", game });
    await sees(page, "1662? +162");
    await rename(page, name);
    await page.locator("#leaders").getByText(name).waitFor();
    assert.deepEqual(await page.locator("#leaders li").allTextContents(), [`${name}1662?`, "Rival1338?"]);
    await sees(page, "too few recent games to be sure, so ranked after the rest");
    await page.getByLabel("Show").selectOption("Bots");
    await sees(page, "Play a rated game to be the first here.");
    await page.goto(`${site.base}#/g/${game}`);
    await page.reload();
    await page.locator(".seat").getByText(name).waitFor();
  });

  test("on plain http under a sub-path, the link copies, scans and plays", async (site, t) => {
    const proxy = await putBehindProxy(t, site);
    const host = await site.visit();
    assert.equal(await host.evaluate(() => navigator.clipboard), undefined);
    await press(host, "Invite a friend");
    await press(host, "Copy link");
    await sees(host, "Copied.");
    const link = `${site.base}#/g/${gameId(host)}`;
    assert.equal(await scan(host), link);
    assert.equal(await host.getByText("Other devices can’t").isVisible(), false);
    assert.equal(await button(host, "Share").count(), 0);

    const guest = await site.visit("#/host");
    await guest.getByLabel("Tournament name").press("ControlOrMeta+v");
    assert.equal(await guest.getByLabel("Tournament name").inputValue(), link);
    await guest.goto(link);
    await button(guest, "Join game").waitFor();
    assert.equal((await site.server.json(`/api/games/${gameId(host)}`)).status, "waiting");
    await press(guest, "Join game");
    await play(host, 2, 2);
    await cell(guest, 2, 2, "X").waitFor();
    assert.deepEqual(
      proxy.paths.filter((path) => !path.startsWith("/games/ttt/")),
      [],
    );
  });

  test("a localhost link says how to fix it, and can be shared or cancelled", async (site) => {
    const prepare = (page) =>
      page.addInitScript(() => {
        navigator.share = async ({ url }) => Object.assign(window, { shared: url });
      });
    const page = await site.visit(site.server.url, { prepare });
    await press(page, "Invite a friend");
    await sees(page, /Other devices can’t open a localhost link.*--host 0\.0\.0\.0/);
    await press(page, "Share");
    assert.equal(await page.evaluate(() => window.shared), page.url());
    await press(page, "Cancel invitation");
    await status(page, "The invitation was cancelled.");
  });

  test("a second tab never takes both seats, but plays as someone else in one click", async (site) => {
    const first = await site.visit();
    await press(first, "Invite a friend");
    await status(first, "Waiting for your friend");
    const second = await site.tab(first);
    await status(second, "Waiting for your friend");
    assert.equal(await button(second, "Join game").count(), 0);
    await press(second, "Play as someone else");
    await play(first, 1, 1);
    await second.reload();
    await play(second, 2, 2);
    await first.reload();
    await status(first, "Your turn");
  });

  test("two tabs that seek are one player until one of them says otherwise", async (site) => {
    const first = await site.visit();
    await press(first, "Quick game");
    await seeks(site, 1);
    const second = await site.tab(first);
    await eventually("a welcome", async () => (await second.locator("#me").textContent()) !== "Settings");
    await press(second, "Quick game");
    await press(second, "Play as someone else");
    await Promise.all([first, second].map((page) => page.waitForURL(/#\/g\//)));
    const { players } = await site.server.json(`/api/games/${gameId(first)}`);
    assert.equal(first.url(), second.url());
    assert.notEqual(players.x.id, players.o.id);
  });

  test(
    "an identity moves to another device, and its token reaches no address or log",
    ["--log-level", "debug"],
    async (site, t) => {
      const proxy = await putBehindProxy(t, site, "/");
      const laptop = await site.visit();
      await rename(laptop, "Zoë 🦊");
      const friend = await invite(site, laptop);
      await laptop.locator("#me").click();
      await press(laptop, "Show my private link");
      const secret = await token(laptop);
      const phone = await site.visit(await scan(laptop));
      await button(phone, "Use this identity").waitFor();
      assert.ok(!phone.url().includes(secret));
      await press(phone, "Use this identity");
      await phone.locator("#mine a").click();
      await phone.reload();
      await play(phone, 1, 1);
      await sees(friend, "Zoë 🦊");

      await phone.goto(`${site.base}#/key/${"0".repeat(secret.length)}`);
      await press(phone, "Use this identity");
      await sees(phone, "you stay as you were");
      assert.equal(await token(phone), secret);
      for (const text of [site.server.log, friend.url(), ...proxy.paths]) assert.ok(!text.includes(secret));
    },
  );
});
