import assert from "node:assert/strict";
import { test as unitTest } from "node:test";
import { describeReason } from "../../web-client/ui/endings.js";
import { invited, play as playMoves } from "../e2e/support/games.mjs";
import { hostTournament } from "../e2e/support/tournaments.mjs";
import { visitAs } from "./support/hosting.mjs";
import { play, press, sees, status } from "./support/page.mjs";
import { browserSuite } from "./support/suite.mjs";

const TWO_MOVES = [
  [0, 0],
  [1, 1],
];

/** A started tournament of two, with its first game. */
async function startCup(site, fields) {
  const entrants = [await site.server.player({ name: "Ada" }), await site.server.player({ name: "Bob" })];
  const cup = await hostTournament(site.server, entrants, fields);
  await cup.ask("start");
  const { game, you } = await entrants[0].next("state");
  const [x, o] = you === "x" ? entrants : entrants.toReversed();
  return { cup, game, x, o };
}

unitTest("with no detail, or an unknown one, nobody is said to have left", () => {
  for (const detail of [undefined, "eaten_by_wolves", "constructor"]) {
    const why = (result, reason, more) =>
      describeReason({ result, reason, detail, k: 3, moves: [], ...more });
    assert.equal(why("x", "abandoned"), "O did not finish the game.");
    assert.equal(why("aborted", "abandoned"), "The game was abandoned.");
    assert.equal(why("o", "resign"), "X resigned.");
    assert.equal(why("aborted", "cancelled"), "The invitation was cancelled.");
    assert.equal(why("aborted", "cancelled", { tournament: "cup" }), "The tournament was ended early.");
  }
});

browserSuite("endings", (test) => {
  test(
    "too slow a move is told to the loser, the winner, a watcher and My games",
    ["--move-timeout", 0.3],
    async (site) => {
      const table = await startCup(site);
      await playMoves(table, TWO_MOVES);
      await table.x.next("over");
      await table.cup.ask("cancel");
      const hash = `#/g/${table.game}`;
      await status(await site.visit(hash), "O won X took too long over a move.");
      await status(await visitAs(site, table.o, hash), "You won X took too long over a move.");
      const loser = await visitAs(site, table.x, hash);
      await status(loser, "You lost You took too long over a move.");
      await loser.locator(".brand").click();
      await loser.locator("#mine").getByText("You took too long over a move.").waitFor();
    },
  );

  test("an aborted game says who made no first move", ["--first-move-timeout", 0.3], async (site) => {
    const { page, side } = await site.paired();
    await status(page, `No result ${side === "x" ? "You" : "X"} made no first move in time.`);
  });

  test("a player who stays offline is said to have", ["--grace", 0.3], async (site) => {
    const table = await startCup(site);
    const page = await site.visit(`#/g/${table.game}`);
    await playMoves(table, TWO_MOVES);
    table.o.drop();
    await status(page, "X won O stayed offline too long.");
  });

  test("an invitation that nobody takes expires", ["--idle-timeout", 1], async (site) => {
    const page = await site.visit();
    await press(page, "Invite a friend");
    await status(page, "No result The invitation expired.");
  });

  test("leaving, removal and an early end each have their reason, in the crosstable too", async (site) => {
    const page = await site.visit();
    for (const [end, sentence] of [
      [({ cup }) => cup.ask("cancel"), "No result The tournament was ended early."],
      [({ cup, o }) => cup.ask("remove", cup.host, { player: o.id }), "X won The host removed O."],
      [({ cup, x }) => cup.ask("leave", x), "O won X left the tournament."],
    ]) {
      const table = await startCup(site);
      await page.goto(`${site.base}#/g/${table.game}`);
      await status(page, "X to move");
      await end(table);
      await status(page, sentence);
    }
    await page.getByRole("link", { name: "Standings" }).click();
    await page.getByRole("link", { name: /^0: .* X left the tournament/ }).waitFor();
  });

  test("a forfeit is said not to have been played", async (site) => {
    const { cup, x } = await startCup(site);
    await cup.ask("leave", x);
    const page = await site.visit(`#/t/${cup.id}`);
    await page.getByRole("link", { name: /^1: .* Not played: O forfeited/ }).click();
    await status(page, "X won Not played: O forfeited.");
  });

  test("a bot that gives up says why", async (site) => {
    const page = await site.visit();
    for (const [cause, sentence] of Object.entries({
      crash: "crashed",
      hang: "stopped answering",
      illegal_move: "tried an illegal move",
    })) {
      const { game, x } = await invited(site.server);
      await x.ask({ type: "resign", game, cause }, "over");
      await page.goto(`${site.base}#/g/${game}`);
      await status(page, `O won X’s program ${sentence}.`);
    }
  });

  test("a rated game that changes no rating says why", async (site) => {
    const { page, rival, game } = await site.versus({ rated: true });
    await play(page, 1, 1);
    rival.send({ type: "resign", game });
    await sees(page, "No rating changed: the game ended before both had moved.");
  });
});
