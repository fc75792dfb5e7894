import assert from "node:assert/strict";
import { autoplay } from "../e2e/support/games.mjs";
import { PHONE } from "./support/browser.mjs";
import { acceptDialogs, crossRow, entrant, hosted, standing, visitAs } from "./support/hosting.mjs";
import { button, customise, press, sees, status } from "./support/page.mjs";
import { browserSuite } from "./support/suite.mjs";

browserSuite("Swiss", (test) => {
  test("a club's evening: the host starts each round, and a latecomer is paired and ranked", async (site) => {
    const host = await site.visit("#/host");
    acceptDialogs(host);
    await host.getByLabel("Who plays").selectOption("People");
    await customise(host, { Format: "Swiss", Rounds: 2, "Each round starts": "By hand" });
    await sees(host, "16 entrants play 16 games in all.");
    await press(host, "Create tournament");
    await status(host, "Open for entries");
    const id = host.url().split("#/t/")[1];
    const read = () => site.server.json(`/api/tournaments/${id}`);
    const { name, time, first_move_ms, games_per_pair, auto_rounds } = await read();
    assert.deepEqual(
      { name, time, first_move_ms, games_per_pair, auto_rounds },
      {
        name: "Club night",
        time: { initial_ms: 300_000, increment_ms: 3000 },
        first_move_ms: 120_000,
        games_per_pair: 1,
        auto_rounds: false,
      },
    );

    for (const name of ["Red", "Green", "Blue"]) autoplay(await entrant(site, id, name));
    await status(host, "3 ready");
    await press(host, "Start");
    await status(host, "Round 1 of 2 is over");
    const first = await read();
    const nameOf = ({ standings }, id) => standings.find(({ player }) => player.id === id).player.name;
    const [{ x, o }] = first.pairings;
    assert.equal(
      await host.locator("#pairings li").textContent(),
      `${nameOf(first, x)} – ${nameOf(first, o)}`,
    );
    const restedFirst = nameOf(first, first.bye);
    await sees(host, `Bye: ${restedFirst}`);

    const late = await site.visit(host.url(), PHONE);
    await press(late, "Enter as a player");
    await sees(late, "Round 1 is over, and the host starts the next.");
    assert.equal(await button(late, "Next round").count(), 0);
    await press(host, "Next round");
    await late.getByRole("grid").waitFor();
    await sees(late, /Round 2: you are paired with (Red|Green|Blue)\./);
    await sees(host, "Link to watch");
    assert.equal(await button(host, "Enter as a player").count(), 0);
    await press(late, "Resign");
    await press(late, "Yes, resign");
    await sees(late, "The tournament is over. You came 4th of 4, with 0 points.");

    await status(host, "Finished");
    const { standings } = await read();
    assert.deepEqual(
      await host.locator("#standings .buchholz").allTextContents(),
      standings.map(({ buchholz }) => `${buchholz}`),
    );
    await standing(host, restedFirst).getByText("1 bye").waitFor();
    await host.locator("#crosstable td a").nth(5).waitFor();
    const firstRound = (name) => crossRow(host, name).locator("td").first().textContent();
    assert.equal(await firstRound(restedFirst), "bye");
    assert.equal(await firstRound(standings[3].player.name), "no game");
    assert.equal(await firstRound(nameOf(first, x)), `1${nameOf(first, o)}`);
  });

  test("whoever has the bye is told", async (site) => {
    const { cup, bots } = await hosted(site, ["Red", "Green", "Blue"], { format: "swiss" });
    const { bye } = await cup.ask("start");
    const page = await visitAs(
      site,
      bots.find(({ id }) => id === bye),
      `#/t/${cup.id}`,
    );
    await sees(page, "Round 1: you have a bye, worth 1 point.");
  });
});
