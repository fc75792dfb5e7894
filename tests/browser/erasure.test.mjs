// Erasure, bans and locked names, as the player and the others see them.
import assert from "node:assert/strict";
import { invited, playOut, X_WINS } from "../e2e/support/games.mjs";
import { ADMIN_TOKEN, admin } from "../e2e/support/owner.mjs";
import { hostTournament } from "../e2e/support/tournaments.mjs";
import { eventually } from "../e2e/support/waiting.mjs";
import { faultsOf } from "./support/accessibility.mjs";
import { button, isNamed, press, sees, status, token, watchHellos } from "./support/page.mjs";
import { putBehindProxy } from "./support/proxy.mjs";
import { browserSuite } from "./support/suite.mjs";

const OWNED = ["--admin-token", ADMIN_TOKEN];

/** A browser that was a player of its own, and has taken the private link of `player`. */
async function visitAs(site, player, options) {
  const page = await site.visit(`#/key/${player.token}`, options);
  await page.locator("#me").filter({ hasNotText: "Settings" }).waitFor();
  await press(page, "Use this identity");
  await isNamed(page, player.welcome.player.name);
  return page;
}

/** Waits until neither the page, its storage nor its cookie has anything of `player`. */
function isForgotten(page, player) {
  const traces = new RegExp([player.welcome.player.name, player.id, player.token].join("|"));
  return eventually("the browser to forget", async () => {
    const stored = await page.evaluate(() => [{ ...localStorage }, { ...sessionStorage }, history.state]);
    return !traces.test(JSON.stringify([stored, await page.context().cookies(), await page.content()]));
  });
}

async function askToErase(page) {
  await page.locator("#me").click();
  await press(page, "Erase me");
  await sees(page, "What stays");
}

browserSuite("erasure and bans", (test) => {
  test("a player erases themselves from every tab, and stays only as an opponent", async (site) => {
    const ada = await site.server.player({ name: "Adalind" });
    const cup = await hostTournament(site.server, [ada]);
    const { game } = await ada.ask({ type: "create", side: "o" }, "state");
    const rival = await site.visit(`#/g/${game}`);
    await press(rival, "Join game");
    await status(rival, "Your turn");
    const onlooker = await site.tab(rival, `${site.base}#/p/${ada.id}`);
    await sees(onlooker, "Playing now");

    const sockets = watchHellos();
    const page = await visitAs(site, ada, sockets);
    // Having been someone else in between, the browser also lists her as an earlier player.
    for (const name of [/^Be (?!Adalind|myself)/, "Be Adalind again"]) {
      const before = await token(page);
      await page.locator("#me").click();
      await press(page, name);
      await press(page, "Use this identity");
      await page.waitForURL(`${site.base}#/`);
      assert.notEqual(await token(page), before);
    }
    const otherTab = await site.tab(page, `${site.base}#/g/${game}`);
    await button(otherTab, "Resign").waitFor();
    await askToErase(page);
    assert.deepEqual(await faultsOf("erasing", page), []);
    const hellos = sockets.hellos.length;
    site.refusals = true;
    await press(page, "Yes, erase me");
    for (const tab of [page, otherTab]) {
      await sees(tab, "Your player is erased");
      await isForgotten(tab, ada);
    }
    assert.deepEqual(await faultsOf("erased", page), []);

    await status(rival, "You won");
    await sees(rival, "Erased player");
    assert.equal(await button(rival, "Rematch").count(), 0);
    assert.equal(await rival.getByRole("link", { name: "Erased player" }).count(), 0);
    await sees(onlooker, "may also have been erased");
    assert.doesNotMatch(
      `${await onlooker.title()} ${await onlooker.getByRole("main").innerText()}`,
      /Adalind/,
    );
    await rival.goto(`${site.base}#/t/${cup.id}`);
    await sees(rival, "Erased player");
    assert.equal(await rival.getByRole("link", { name: "Erased player" }).count(), 0);

    assert.equal(sockets.hellos.length, hellos);
    await button(page, /^Be .* again/).waitFor();
    await press(page, "Start as a new player");
    await press(page, "Play the computer");
    await status(page, "Your turn");
    await isForgotten(page, ada);
  });

  test("a guest's erasure, a lost answer and an offline device all end well", OWNED, async (site, t) => {
    const proxy = await putBehindProxy(t, site);
    const [ada, bo] = await Promise.all(["Adalind", "Boudica"].map((name) => site.server.player({ name })));
    const page = await visitAs(site, ada);
    await page.locator("#me").click();
    await press(page, "Play as someone else");
    await button(page, "Be myself again").waitFor();
    await askToErase(page);
    await press(page, "Yes, erase me");
    await sees(page, "Your player is erased");
    await press(page, "Be myself again");
    await isNamed(page, "Adalind");

    const offline = await visitAs(site, bo);
    await offline.locator("#me").click();
    await button(offline, "Save").waitFor();
    await askToErase(page);
    for (const link of proxy.links) link.server.unpipe(link.page);
    await press(page, "Yes, erase me");
    await ada.next("erased");
    await proxy.whileCut(async () => {
      await sees(offline, "Connection lost");
      await press(offline, "Save");
      await admin(site.server, "erase", bo.id);
      await site.server.restart();
    });
    await sees(page, "Your player is erased");
    await isForgotten(page, ada);
    await sees(offline, "The server no longer knows you");
    await press(offline, "Start as a new player");
    await press(offline, "Play the computer");
    await status(offline, "Your turn");
    await isForgotten(offline, bo);
  });

  test(
    "a locked name can't be changed, and a ban keeps the player until it is lifted",
    OWNED,
    async (site) => {
      const [ada, bo] = await Promise.all(["Adalind", "Bo"].map((name) => site.server.player({ name })));
      await playOut(await invited(site.server, { rated: true }, [ada, bo]), X_WINS);
      const sockets = watchHellos();
      const prepare = (page) => Promise.all([page.clock.install(), sockets.prepare(page)]);
      const page = await visitAs(site, ada, { prepare });
      await page.locator("#me").click();
      await page.getByLabel("Your name").fill("Half typed");
      await admin(site.server, "rename", ada.id, "Student 7");
      await sees(page, "owner has set your name");
      assert.equal(await page.getByLabel("Your name").inputValue(), "Student 7");
      assert.equal(await page.getByLabel("Your name").isEditable(), false);
      assert.equal(await button(page, "Save").count(), 0);

      await admin(site.server, "ban", ada.id);
      await sees(page, "You can’t play here");
      const hellos = sockets.hellos.length;
      await page.clock.fastForward("05:00");
      assert.deepEqual(await faultsOf("banned", page), []);
      const other = await site.visit(`#/p/${ada.id}`);
      await sees(other, "Banned");
      await other.locator("#ratings").getByText("1 game", { exact: true }).waitFor();
      assert.equal(await button(other, "Challenge").count(), 0);
      await other.goto(`${site.base}#/key/${ada.token}`);
      await press(other, "Use this identity");
      await sees(other, "That link can’t be used now");

      // A tournament keeps its entrants' names, unless the owner replaces one.
      const cup = await hostTournament(site.server, [bo, await site.server.player()]);
      await cup.ask("start");
      await other.goto(`${site.base}#/g/${(await bo.next({ type: "state", tournament: cup.id })).game}`);
      await status(other, "X to move");
      await admin(site.server, "rename", bo.id, "Student 8");
      await sees(other, "Student 8");
      await other.context().close();
      assert.equal(sockets.hellos.length, hellos);

      await site.server.restart();
      await page.reload();
      await sees(page, "You can’t play here");
      await press(page, "Try again");
      await sees(page, "The ban still holds");
      await admin(site.server, "unban", ada.id);
      await press(page, "Try again");
      await isNamed(page, "Student 7");
      await sees(page, "owner has set your name");
      await admin(site.server, "unlock", ada.id);
      await button(page, "Save").waitFor();
    },
  );
});
