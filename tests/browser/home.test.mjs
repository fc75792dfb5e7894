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
import { stage } from "./support/tour.mjs";
import { CONNECT4, CONNECT4_WIN } from "./support/variants.mjs";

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
    for (const [name, [sentence, ...expected]] of Object.entries({
      "Connect Four": ["drop a disc", 6, 7, 4, "freestyle", true, null],
      Swap2: ["picks a side", 15, 15, 5, "exact", false, "swap2"],
      Renju: ["two open threes", 15, 15, 5, "renju", false, null],
      "Tic-tac-toe": ["Get three in a row", 3, 3, 3, "freestyle", false, null],
      Gomoku: ["Get five in a row", 15, 15, 5, "freestyle", false, null],
    })) {
      await page.getByRole("radio", { name }).check();
      await sees(page, sentence);
      const { rows, cols, k, rule, gravity, opening_rule } = await created("Invite a friend");
      assert.deepEqual([rows, cols, k, rule, gravity, opening_rule], expected);
      assert.ok(await page.getByRole("radio", { name }).isChecked());
    }
    await customise(page, { Rows: 5, Columns: 7, "In a row": 8 });
    await press(page, "Invite a friend");
    assert.equal(await page.locator("input:invalid:focus").getAttribute("name"), "k");
    await customise(page, {
      "In a row": 4,
      "Longer runs": "Don’t win",
      Clock: "Per game",
      "Minutes each": 5,
    });
    await customise(page, { Stakes: "Rated", "My side": "O, second", "Computer level": "Club" });
    await page.reload();
    const { rows, cols, k, rule, time, rated, players } = await created("Invite a friend");
    assert.deepEqual([rows, cols, k, rule, rated, players.x], [5, 7, 4, "exact", true, null]);
    assert.deepEqual(time, { initial_ms: 300_000, increment_ms: 2000 });
    assert.equal((await created("Play the computer")).players.x.level, "club");
  });

  test("rules that can't go together say why, and start nothing", async (site) => {
    const page = await site.visit();
    for (const [name, fields, text] of [
      ["Renju", { Columns: 14 }, "Renju needs five in a row, a square board and no gravity."],
      ["Renju", { "In a row": 4 }, "Renju needs"],
      ["Renju", { Gravity: "Marks fall" }, "Renju needs"],
      ["Connect Four", { Opening: "Swap2" }, "Swap2 can’t be played with gravity."],
      ["Connect Four", { "In a row": 8 }, "8 in a row does not fit on this board."],
    ]) {
      await page.getByRole("radio", { name }).check();
      await customise(page, fields);
      await sees(page, text);
      await press(page, "Invite a friend");
      assert.ok((await page.locator(":focus").evaluate((field) => field.validationMessage)).startsWith(text));
    }
    await customise(page, { "In a row": 7 });
    await press(page, "Invite a friend");
    await page.getByRole("heading", { name: "6×7 · 7 in a row · gravity" }).waitFor();
  });

  test("each game has a leaderboard of its own", async (site) => {
    const [x, o] = [await site.server.player({ name: "Dropper" }), await site.server.player()];
    await stage(x, o, { ...CONNECT4, rated: true }, CONNECT4_WIN);
    const page = await site.visit();
    await page.getByRole("radio", { name: "Connect Four" }).check();
    await page.locator("#leaders").getByText("Dropper").waitFor();
    await customise(page, { Gravity: "Off" });
    await sees(page, "6×7 · 4 in a row. Play a rated game to be the first here.");
    await page.getByRole("radio", { name: "Swap2" }).check();
    await sees(page, "Swap2. Play a rated game to be the first here.");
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
    assert.deepEqual(rows, ["Rival4×4 · 4 in a rowYour turn", "RivalTic-tac-toeWaiting"]);
    const watcher = await site.visit();
    await watcher.getByRole("link", { name: /Rival.*Tic-tac-toe/ }).click();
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
    assert.deepEqual(await page.locator("#leaders li").allTextContents(), [`${name}you1662?`, "Rival1338?"]);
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
      await phone.locator("#mine").getByRole("link", { name: "Your turn" }).click();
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
