import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { autoplay, invited } from "../e2e/support/games.mjs";
import { hostTournament } from "../e2e/support/tournaments.mjs";
import { inTime } from "../e2e/support/waiting.mjs";
import { pasteIntoShell } from "./support/bots.mjs";
import { create, entrant } from "./support/hosting.mjs";
import { button, cell, customise, marks, play, press, sees, status } from "./support/page.mjs";
import { scan } from "./support/qr.mjs";
import { browserSuite } from "./support/suite.mjs";
import { playByItself } from "./support/tour.mjs";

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

    await page.getByLabel("System").selectOption("Debian or Ubuntu");
    const commands = await page.locator("#command").textContent();
    const students = ["Mini Max", "=Greedy"].map((name) =>
      pasteIntoShell(t, commands.replace("Your Name", name)),
    );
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
    assert.equal(await button(projector, /Start|Rename|Remove|End now/).count(), 0);
    await projector.getByRole("link", { name: "Big screen" }).click();
    await projector.locator(":fullscreen #screen-list").waitFor();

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
    await page.locator("#crosstable td a").nth(11).waitFor();
    for (const { player, points } of standings) {
      const value = (text) => Number(text.replace("½", ".5"));
      const results = await page
        .locator("#crosstable tr", { hasText: player.name })
        .locator("td a")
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
    const [all] = await Promise.all([
      page.waitForEvent("download"),
      page.getByText("Download all games").click(),
    ]);
    assert.equal(
      readFileSync(await all.path(), "utf8")
        .trim()
        .split("\n").length,
      6,
    );
    await page.locator(`#crosstable td a[href="#/g/${game}"]`).first().click();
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
    await sees(person, "The tournament is over. You came 2nd of 2, with 0 points.");
    await person.reload();
    await sees(person, "You came 2nd of 2");
  });

  test("the commands suit each system, and none writes to a student's file", async (site) => {
    const page = await site.visit("#/host");
    const id = await create(page, "Cup");
    const flags = `--url ${site.base.replace("http", "ws")}ws --name "Your Name" --tournament ${id}`;
    for (const [language, system, file, install, curl, run] of [
      ["Python", "Debian or Ubuntu", "py", "sudo apt install python3-websockets", "curl", "python3"],
      ["Python", "Windows", "py", "py -m pip install websockets", "curl.exe", "py"],
      ["JavaScript", "macOS", "mjs", "npm install ws", "curl", "node"],
    ]) {
      await page.getByLabel("Language").selectOption(language);
      await page.getByLabel("System").selectOption(system);
      assert.deepEqual((await page.locator("#command").textContent()).split("\n"), [
        install,
        `${curl} -O ${site.base}examples/inarow_bot.${file}`,
        `${run} inarow_bot.${file} ${flags}`,
      ]);
    }
  });

  test("two entrants are shown their whole gap, and that their games repeat", async (site) => {
    const bots = [
      await site.server.player({ name: "Old", bot: true }),
      await site.server.player({ name: "New", bot: true }),
    ];
    autoplay(bots[0]);
    // Goes down the last column, and so first takes the corner that the other's top row needs.
    autoplay(bots[1], (size, moves) => [Math.floor(moves.length / 2), size - 1]);
    const cup = await hostTournament(site.server, bots, { size: 4, k: 4, games_per_pair: 8 });
    await cup.ask("start");
    const { head_to_head: lead } = await cup.reaches({ status: "finished" });
    const page = await site.visit(`#/t/${cup.id}`);
    await sees(page, "6 games repeated an earlier one move for move");
    await sees(page, "Elo rests on 2 distinct games");
    assert.ok(lead.elo < 0);
    await sees(
      page,
      `New leads Old by ${Math.round(-lead.elo)} Elo (95%: −${Math.round(lead.elo_high)} to +${Math.round(-lead.elo_low)})`,
    );
    await sees(page, "These games don’t show who is stronger.");
    assert.equal(await page.getByRole("columnheader", { name: "Elo" }).count(), 0);
  });
});
