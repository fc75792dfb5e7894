// The host's page when a tournament goes wrong.
import assert from "node:assert/strict";
import { autoplay } from "../e2e/support/games.mjs";
import { eventually } from "../e2e/support/waiting.mjs";
import { crossRow, entrant, hosted, standing, visitAs } from "./support/hosting.mjs";
import { button, press, sees, status } from "./support/page.mjs";
import { browserSuite } from "./support/suite.mjs";

const PATIENT = ["--grace", 600];
const nextGame = async (bot) => (await bot.next({ type: "state", status: "playing" })).game;
const resultsOf = (page, name) => crossRow(page, name).locator("td a").allTextContents();

async function showsResults(page, name, results) {
  await eventually(
    `${name} to have ${results}`,
    async () => `${await resultsOf(page, name)}` === `${results}`,
  );
}

browserSuite("the host's page in trouble", (test) => {
  test("a crash, a hang and an illegal move are named, until the bot plays well", async (site) => {
    const { page, bots } = await hosted(site, ["Shaky", "Steady"], { games_per_pair: 6 });
    const [shaky, steady] = bots;
    autoplay(steady);
    await press(page, "Start");
    const row = standing(page, "Shaky");
    for (const [cause, words] of [
      ["crash", "crashed"],
      ["hang", "hung"],
      ["illegal_move", "tried an illegal move"],
    ]) {
      const game = await nextGame(shaky);
      if (cause === "illegal_move") await shaky.attempt({ type: "move", game, row: 7, col: 7 }, "error");
      shaky.send({ type: "resign", game, cause });
      await row.getByText(`Last game: ${words}.`).waitFor();
    }
    assert.equal(await row.locator("p.warning:visible").count(), 2);
    autoplay(shaky);
    await status(page, "Finished: 6 of 6 games played");
    assert.equal(await row.locator("p.warning:visible").count(), 0);
    await row.getByText("1 lost by a crash · 1 lost by a hang · 1 lost by an illegal move").waitFor();
    await standing(page, "Steady").getByText("3 won by an opponent’s fault").waitFor();
    await showsResults(page, "Shaky", ["0C", "0H", "0I", "0", "1", "0"]);
    assert.deepEqual(await page.locator("#result-legend b").allTextContents(), ["1 ½ 0", "C", "H", "I"]);
  });

  test("a live board says whom it waits for and how long, by the name that the host gave", async (site) => {
    const { page } = await hosted(site, ["Rude", "Polite"], { first_move_ms: 300_000 });
    await press(page, "Start");
    await sees(page, /^[0-5]:\d\d for Rude$/);
    page.answer = "Seat 4";
    await press(page, "Rename Rude");
    await sees(page, /^[0-5]:\d\d for Seat 4$/);
    await crossRow(page, "Seat 4").waitFor();
    assert.equal(await page.getByText("Rude").count(), 0);
  });

  test("a silent bot forfeits by the tournament's own time-out, and no game is said to be played", async (site) => {
    const { page } = await hosted(site, ["Silent", "Mute"], { games_per_pair: 1, first_move_ms: 200 });
    await press(page, "Start");
    await status(page, "Finished: 0 of 1 game played, 1 forfeited");
    await sees(page, "Last game: made no first move. It may have hung.");
    await page.locator("#crosstable td a").getByText("0F").waitFor();
  });

  test(
    "Start warns of an absentee, play waits for them in sight, and the host goes on",
    PATIENT,
    async (site) => {
      const { cup, page, bots, asked } = await hosted(site, ["Gone", "Here", "Also here"]);
      bots[0].drop();
      for (const bot of bots.slice(1)) autoplay(bot);
      await sees(page, "Offline: Gone.");
      await press(page, "Start");
      assert.match(asked[0], /^Offline: Gone\..*Start anyway\?$/s);
      await sees(page, "Waiting for Gone.");
      await sees(page, /They forfeit in \d+:\d\d\./);
      const timeLeft = () => page.locator("#wait-left").textContent();
      const first = await timeLeft();
      await eventually("the countdown to move", async () => (await timeLeft()) !== first);

      const watcher = await site.visit(`#/t/${cup.id}`);
      await sees(watcher, "Waiting for Gone.");
      assert.equal(
        await watcher
          .getByText(/Enter|Go on without/)
          .filter({ visible: true })
          .count(),
        0,
      );
      await press(page, "Go on without them");
      await status(page, "Finished: 2 of 6 games played, 4 forfeited");
      await standing(page, "Gone").getByText("4 lost by forfeit").waitFor();
      await standing(page, "Here").getByText("2 won by forfeit").waitFor();
      await showsResults(page, "Gone", ["0F", "0F", "0F", "0F"]);
      // The first to enter came last, and the two who are level share their number.
      assert.deepEqual(await page.locator("#crosstable tr:first-child th").allTextContents(), [
        "Player",
        "1",
        "1",
        "3",
      ]);
      assert.equal(await page.locator("#crosstable tr:last-child th").textContent(), "3 Gone");
    },
  );

  test("the pause for absentees names them, and offers a way out", ["--grace", 0.2], async (site) => {
    const { page, bots } = await hosted(site, ["Here", "Gone", "Also gone"]);
    for (const bot of bots.slice(1)) bot.drop();
    await status(page, "1 ready");
    await press(page, "Start");
    await status(page, "Paused while most entrants are offline");
    await sees(page, "Waiting for Gone and Also gone. Play goes on by itself once all are back.");
    assert.ok(await button(page, "End now").isVisible());
    await press(page, "Go on without them");
    await status(page, "Finished: 0 of");
    assert.deepEqual(await page.locator("#standings .points").allTextContents(), ["4", "0", "0"]);
  });

  test(
    "a lost connection stops the buttons and the countdown, on the big screen too",
    PATIENT,
    async (site) => {
      const { cup, page, bots } = await hosted(site, ["Here", "Gone"]);
      await bots[1].close();
      await status(page, "1 ready");
      await cup.ask("start");
      const projector = await site.visit(`#/screen/${cup.id}`);
      for (const screen of [page, projector]) await sees(screen, "They forfeit in");
      site.outage = true;
      await site.server.kill();
      for (const screen of [page, projector]) {
        await sees(screen, "Connection lost");
        await screen.getByText("They forfeit in").waitFor({ state: "detached" });
      }
      for (const name of ["Pause", "End now", "Go on without them"])
        assert.ok(await button(page, name).isDisabled());
      await site.server.start();
      await press(page, "Pause");
      await status(projector, "Paused");
      assert.equal(await projector.getByText("Connection lost").filter({ visible: true }).count(), 0);
    },
  );

  test("a removed entrant is told so, before the start, in a game and on another page", async (site) => {
    const { cup, page } = await hosted(site, ["Stays"]);
    const early = await site.visit(`#/t/${cup.id}`);
    await press(early, "Enter as a player");
    await press(early, "Leave");
    await button(early, "Enter as a player").waitFor();
    assert.equal(await early.locator("#my-place").textContent(), "");
    await press(early, "Enter as a player");
    await sees(early, "You are in, as");
    await press(page, /^Remove (?!Stays)/);
    await sees(early, "The host removed you from this tournament.");

    const people = [await entrant(site, cup.id, "Playing"), await entrant(site, cup.id, "Browsing")];
    const [playing, browsing] = await Promise.all(people.map((person) => visitAs(site, person, "")));
    for (const person of [playing, browsing]) await sees(person, "Tournament, open");
    await press(page, "Start");
    await cup.reaches({ status: "running" });
    for (const [person, name] of [
      [playing, "Playing"],
      [browsing, "Browsing"],
    ]) {
      await person.getByRole("grid").waitFor();
      await person.locator("#my-place[data-tournament]").waitFor({ state: "attached" });
      if (person === browsing) await person.locator(".brand").click();
      await press(page, `Remove ${name}`);
      await sees(person, "The host removed you from this tournament.");
    }
    await status(page, "Finished");
    await standing(page, "Playing").getByText("removed", { exact: true }).waitFor();
    await sees(page, "forfeit: removed by the host");
  });

  test("hostile names stay text, and in their place", PATIENT, async (site) => {
    const names = [
      "<img src=x onerror=alert(1)>",
      "W".repeat(32),
      "مرحبا (1) !",
      `Z${"\u0489".repeat(31)}`,
      "constructor",
    ];
    const title = `<script>alert(1)</script>${"W".repeat(39)}`;
    const { cup, page, bots, asked } = await hosted(site, [...names, "constructor"], {
      name: title,
      format: "swiss",
    });
    await page.setViewportSize({ width: 320, height: 640 });
    const scrollsSideways = () => page.evaluate(() => document.documentElement.scrollWidth > innerWidth);
    assert.deepEqual(await page.locator("#standings bdi").allTextContents(), [...names, "constructor (2)"]);
    assert.equal(await page.title(), `${title} · inarow`);
    assert.equal(await scrollsSideways(), false);
    await bots[1].close();
    await cup.ask("start");
    await crossRow(page, names[0]).waitFor();
    await page.locator("#live a").first().waitFor();
    assert.equal(await scrollsSideways(), false);
    assert.equal(await page.locator("main script, main img:not(#qr)").count(), 0);
    assert.deepEqual(asked, []);
  });
});
