// A closed server, as a newcomer meets it.
import assert from "node:assert/strict";
import { hostTournament } from "../e2e/support/tournaments.mjs";
import { eventually } from "../e2e/support/waiting.mjs";
import { faultsOf } from "./support/accessibility.mjs";
import { button, isNamed, play, press, sees, status, token, watchHellos } from "./support/page.mjs";
import { browserSuite } from "./support/suite.mjs";

const CODE = "plum tree";
const CLOSED = ["--join-code", CODE];

const field = (page) => page.getByLabel("Join code");
const codesIn = (sockets) => sockets.hellos.flatMap(({ code }) => code ?? []);

async function type(page, code) {
  await field(page).fill(code);
  await field(page).press("Enter");
}

browserSuite("a closed server", (test) => {
  test("a newcomer takes their time over the code, and goes on to the link", CLOSED, async (site) => {
    const members = { player: () => site.server.player({ code: CODE }) };
    const cup = await hostTournament(members, [], { roster: ["Ada", "Bo"] });
    const [{ code: entryCode }] = cup.host.received.find(({ codes }) => codes).codes;
    const sockets = watchHellos();
    const prepare = (page) => Promise.all([page.clock.install(), sockets.prepare(page)]);
    const page = await site.visit(`#/t/${cup.id}/${entryCode}`, { prepare });
    await type(page, "pear tree");
    await sees(page, "not this server’s code");
    assert.deepEqual(await faultsOf("join code", page), []);

    const otherTab = await site.tab(page, site.base);
    await field(otherTab).waitFor();
    await site.server.restart();
    await page.clock.fastForward("05:00");
    await page.evaluate(() => dispatchEvent(new Event("online")));
    assert.equal(await page.locator(".notices").innerText(), "");
    await type(page, " Plum Tree ");
    await press(page, "Enter as a player");
    await page.locator("#standings").getByText("Ada").waitFor();
    assert.deepEqual(codesIn(sockets), ["pear tree", "Plum Tree"]);
    assert.equal(sockets.hellos.length, 3);
    assert.match(await page.locator("#command").textContent(), /--join-code JOIN_CODE$/);
    await isNamed(otherTab, await page.locator("#me").textContent());

    // Another device of the same player needs no code.
    const phone = await site.visit(`#/key/${await token(page)}`);
    await press(phone, "Use this identity");
    await isNamed(phone, await page.locator("#me").textContent());
  });

  test("an invitation admits one newcomer, and no other link costs a try", CLOSED, async (site) => {
    const host = await site.visit();
    await type(host, CODE);
    await press(host, "Invite a friend");
    await sees(host, "It admits one newcomer");
    const friend = await site.visit(host.url());
    await button(friend, "Join game").waitFor();

    const sockets = watchHellos();
    const late = await site.visit(host.url(), sockets);
    await sees(late, "this one has been used");
    await late.reload();
    await sees(late, "this one has been used");
    assert.equal(codesIn(sockets).length, 1);

    await press(friend, "Join game");
    await play(host, 1, 1);
    const [a, b] = await Promise.all([1, 2].map(() => site.server.player({ code: CODE })));
    const challenge = await a.ask({ type: "create", invite: b.id }, "state");
    const cancelled = await a.ask({ type: "create" }, (m) => m.status === "waiting" && !m.invited);
    await a.ask({ type: "cancel", game: cancelled.game }, "over");
    site.refusals = true;
    const watcher = await site.visit(`#/g/${challenge.game}`, sockets);
    await field(watcher).waitFor();
    await watcher.goto(`${site.base}#/g/nosuchgame`);
    await watcher.goto(`${site.base}#/g/${cancelled.game}`);
    await sees(watcher, "This invitation is closed");
    await watcher.goto(host.url());
    await sees(watcher, "this one has been used");
    assert.equal(codesIn(sockets).length, 1);

    // The rest of the class uses up the address's tries.
    const problem = watcher.locator("#join-problem");
    await eventually("a word on the limit", async () => {
      const guesser = await site.server.connect();
      while ((await guesser.attempt({ type: "hello", code: "fig" }, "welcome")).code === "bad_code");
      await type(watcher, "pear tree");
      return /^Too many tries .* Trying again in \d+ second/.test(
        await problem.filter({ hasText: /./ }).innerText(),
      );
    });
    await sees(watcher, "not this server’s code");
    await type(watcher, CODE);
    await status(watcher, "O to move");
  });

  test("a second player in one browser, or a forgotten one, can give up or get in", CLOSED, async (site) => {
    const page = await site.visit("#/me");
    await type(page, CODE);
    await button(page, "Show my private link").waitFor();
    const [name, own] = [await page.locator("#me").textContent(), await token(page)];
    await press(page, "Play as someone else");
    await sees(page, "A second player is a newcomer too");
    await press(page, "Be myself again");
    await isNamed(page, name);

    await page.goto(`${site.base}#/`);
    await press(page, "Invite a friend");
    await status(page, "Waiting for your friend");
    const second = await site.tab(page);
    await press(second, "Play as someone else");
    await play(page, 1, 1);
    await play(second, 2, 2);
    await second.close();

    // The server comes back on the wrong database, and later on its own.
    site.outage = true;
    const { db } = site.server;
    site.server.db = `${db}.other`;
    await site.server.restart();
    await press(page, "Start as a new player");
    await sees(page, "no longer knows this browser’s player");
    site.server.db = db;
    await site.server.restart();
    await page.reload();
    await isNamed(page, name);
    assert.equal(await token(page), own);

    await page.evaluate(() => localStorage.setItem("inarow/token", "0".repeat(32)));
    await page.reload();
    await type(page, CODE);
    await sees(page, "you are a new player");
    assert.doesNotMatch(await token(page), /^0*$/);
  });
});
