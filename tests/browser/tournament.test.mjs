import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { invited } from "../e2e/support/games.mjs";
import { inTime } from "../e2e/support/waiting.mjs";
import { pythonBot } from "./support/bots.mjs";
import { LAN_HOST } from "./support/browser.mjs";
import { button, cell, customise, marks, play, press, sees, status } from "./support/page.mjs";
import { scan } from "./support/qr.mjs";
import { browserSuite } from "./support/suite.mjs";
import { playByItself } from "./support/tour.mjs";

async function create(page, name) {
  await page.getByLabel("Tournament name").fill(name);
  await customise(page, { "Seconds a move": 120 });
  await press(page, "Create tournament");
  await status(page, "Open for entries");
  return page.url().split("#/t/")[1];
}

async function entrant(site, tournament, name) {
  const client = await site.server.player({ name, bot: true });
  await client.ask({ type: "tournament_enter", tournament }, "tournament");
  return client;
}

browserSuite("tournaments", (test) => {
  test("a teacher runs a class's competition from the page", async (site, t) => {
    const page = await site.visit();
    page.on("dialog", (dialog) => dialog.accept());
    await page.getByRole("link", { name: "Host a tournament" }).click();
    await page.getByLabel("Tournament name").waitFor();
    assert.equal(await page.getByLabel("Seconds a move").inputValue(), "2");
    const id = await create(page, "Period <3>");
    assert.equal(await scan(page), page.url());
    assert.equal(await button(page, "Start").isDisabled(), true);

    const [download, command] = (await page.locator("pre").textContent()).split("\n");
    assert.equal(download, `curl -O ${site.base}examples/bot.py`);
    assert.match(command, /^python3 bot\.py /);
    const students = [];
    for (const name of ["Minimax", "=Greedy"]) {
      const args = command.replace(LAN_HOST, "127.0.0.1").replace("NAME", name).split(" ").slice(2);
      students.push(await pythonBot(t, site.server, args));
    }
    const broken = await entrant(site, id, "Broken");
    const intruder = await entrant(site, id, "Intruder");
    await status(page, "4 entered, 4 ready");
    intruder.drop();
    const row = (name) => page.locator("#standings tr", { hasText: name });
    await row("Intruder").getByText("offline").waitFor();
    await press(page, "Remove Intruder");
    await status(page, "3 entered");

    const projector = await site.visit(page.url());
    await status(projector, "3 entered");
    assert.equal(await button(projector, /Start|Remove|End now/).count(), 0);
    await press(projector, "Big screen");
    await projector.locator("#results:fullscreen").waitFor();

    broken.resting = true;
    const mend = playByItself(broken);
    await press(page, "Start");
    const { game, you } = await broken.next({ type: "state", tournament: id });
    if (you === "o") await broken.next({ type: "moved", game });
    await broken.refused({ type: "move", game, row: 7, col: 7 }, "off_board");
    await row("Broken").getByText("off_board").waitFor();
    await page.locator(`#live a[href="#/g/${game}"]`).waitFor();
    await press(page, "Pause");
    await status(page, "Paused");
    mend();
    await broken.next({ type: "over", game });
    await press(page, "Resume");
    await Promise.all([page, projector].map((screen) => status(screen, "Finished: 6 of 6 games played")));
    for (const student of students) assert.equal((await inTime(student.exited, "a bot to exit")).code, 0);

    const { standings } = await site.server.json(`/api/tournaments/${id}`);
    const names = standings.map(({ player }) => player.name);
    assert.deepEqual(await page.locator("#standings bdi").allTextContents(), names);
    await page.locator("#crosstable a").nth(11).waitFor();
    for (const { player, points } of standings) {
      const value = (text) => Number(text.replace("½", ".5"));
      const results = await page
        .locator("#crosstable tr", { hasText: player.name })
        .locator("a")
        .allTextContents();
      assert.equal(
        results.map(value).reduce((a, b) => a + b),
        points,
      );
      assert.equal(value(await row(player.name).locator(".points").textContent()), points);
    }
    const [csv] = await Promise.all([page.waitForEvent("download"), page.getByText("Download CSV").click()]);
    const lines = readFileSync(await csv.path(), "utf8")
      .trim()
      .split("\n");
    assert.deepEqual(
      lines.slice(1).map((line, rank) => line.includes(names[rank])),
      [true, true, true],
    );
    await page.locator(`#crosstable a[href="#/g/${game}"]`).first().click();
    await page.getByRole("link", { name: "Standings" }).waitFor();
    assert.equal((await marks(page)).length, (await site.server.json(`/api/games/${game}`)).moves.length);
  });

  test("an entrant who is in a timed game elsewhere shows as busy until it ends", async (site) => {
    const page = await site.visit("#/host");
    const id = await create(page, "Cup");
    const busy = await entrant(site, id, "Busy");
    await entrant(site, id, "Free");
    const { game } = await invited(site.server, { time: { move_ms: 600_000 } }, [
      busy,
      await site.server.player(),
    ]);
    await press(page, "Start");
    const row = page.locator("#standings tr", { hasText: "Busy" });
    await row.getByText("busy", { exact: true }).waitFor();
    await sees(page, "is passed over until it ends");
    busy.send({ type: "resign", game });
    await row.getByText("playing").waitFor();
  });

  test("each game's tournament has its rules, its flags, and fair openings only for gomoku", async (site) => {
    const host = await site.visit("#/host");
    for (const [name, fields, rules, flags] of [
      ["Swap2", {}, "picks a side", "--game swap2"],
      ["Renju", {}, "two open threes", "--game renju"],
      ["Gomoku", { Gravity: "Marks fall" }, "drop a disc", "--size 15 --k 5 --gravity"],
      ["Swap2", { Rows: 9 }, "exactly five", "--rows 9 --cols 15 --k 5 --rule exact --opening-rule swap2"],
    ]) {
      await host.goto(`${site.base}#/host`);
      await host.getByRole("radio", { name }).check();
      await customise(host, fields);
      assert.equal(await host.getByLabel("fair openings").isVisible(), false);
      const id = await create(host, flags);
      assert.deepEqual((await site.server.json(`/api/tournaments/${id}`)).openings, []);
      await sees(host, rules);
      assert.equal(await host.locator("#practice").textContent(), flags);
    }
  });

  test("gomoku gets the fair openings, and a person who enters is led from game to game", async (site) => {
    const host = await site.visit("#/host");
    host.on("dialog", (dialog) => dialog.accept());
    await host.getByRole("radio", { name: "Gomoku" }).check();
    const id = await create(host, "Open");
    const { openings } = await site.server.json("/openings.json");
    assert.deepEqual((await site.server.json(`/api/tournaments/${id}`)).openings, openings);
    playByItself(await entrant(site, id, "Sparring"));
    const person = await site.visit(host.url());
    await press(person, "Enter as a player");
    await status(host, "2 ready");
    await press(host, "Start");
    await play(person, 15, 15);
    const [row, col] = openings[0][0];
    await cell(person, row + 1, col + 1, "X").waitFor();
    const first = person.url();
    await press(person, "Resign");
    await press(person, "Yes, resign");
    await person.waitForURL((url) => url.href !== first);
    await status(person, "Your turn");
    await press(host, "End now");
    await status(host, "Finished");
    await sees(host, "Sparring");
  });
});
