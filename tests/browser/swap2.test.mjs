import assert from "node:assert/strict";
import { HANDS } from "./support/hands.mjs";
import { button, cell, gameId, marks, play, press, rename, sees, status } from "./support/page.mjs";
import { putBehindProxy } from "./support/proxy.mjs";
import { browserSuite } from "./support/suite.mjs";
import { SWAP2 } from "./support/variants.mjs";

const choices = (page) => page.getByRole("group", { name: "Choose your side" }).getByRole("button");

/** X plays along row 8 and O along row 9, so that the ninth mark wins. */
const cellOfPly = (ply) => [ply % 2 ? 8 : 9, 5 + Math.ceil(ply / 2)];

browserSuite("swap2", (test) => {
  for (const [name, hand] of Object.entries(HANDS)) {
    test(`by ${name}, three games take all three choices, with reloads and rematches`, async (site) => {
      /** Lays the mark with this number once the page says `prompt`. */
      const lay = async (page, ply, prompt = "Your turn") => {
        await status(page, prompt);
        await hand.choose(page, ...cellOfPly(ply));
        await cell(page, ...cellOfPly(ply), ply % 2 ? "X" : "O").waitFor();
      };
      const layThree = async (page) => {
        await lay(page, 1, "Place an X (1 of 3)");
        await lay(page, 2, "Place an O (2 of 3)");
        await lay(page, 3, "Place an X (3 of 3)");
      };
      const finish = async (x, o, from) => {
        for (let ply = from; ply <= 9; ply++) await lay(ply % 2 ? x : o, ply);
        await Promise.all([status(x, "You won"), status(o, "You lost")]);
      };
      const rematch = async () => {
        for (const page of [ada, bob]) await hand.press(page, "Rematch");
      };

      const [ada, bob] = [await site.visit("", hand.profile), await site.visit("", hand.profile)];
      await rename(ada, "Ada");
      await rename(bob, "Bob");
      await ada.getByRole("radio", { name: "Swap2" }).check();
      await press(ada, "Invite a friend");
      await status(ada, "Waiting for your friend");
      await bob.goto(ada.url());
      await sees(bob, "Ada invites you to play Swap2");
      await sees(bob, "the other picks a side");
      await hand.press(bob, "Join game");
      const watcher = await site.visit(ada.url());
      await status(watcher, "Waiting for mark 1 of 3 Ada lays X, O and X. Bob then picks a side.");
      await status(bob, "You then pick a side.");

      await layThree(ada);
      await status(watcher, "Bob picks X or O, or adds two marks");
      await bob.reload();
      await status(bob, "Choose your side");
      assert.deepEqual([await choices(bob).count(), await choices(ada).count()], [3, 0]);
      await hand.choose(bob, 7, 7);
      await hand.press(bob, "Play X");
      await status(ada, "Your turn Bob plays X. You play O.");
      await status(watcher, "O to move Bob plays X. Ada plays O.");
      assert.equal((await marks(bob)).length, 3);
      await watcher.close();
      await finish(bob, ada, 4);

      await rematch();
      await layThree(bob);
      await hand.press(ada, "Add two");
      await lay(ada, 4, "Place an O (1 of 2)");
      await ada.reload();
      await status(bob, "Waiting for mark 2 of 2");
      await lay(ada, 5, "Place an X (2 of 2)");
      await status(bob, "Choose your side");
      assert.equal(await choices(bob).count(), 2);
      await hand.press(bob, "Play O");
      await finish(ada, bob, 6);

      await rematch();
      await layThree(ada);
      await hand.press(bob, "Play O");
      await finish(ada, bob, 4);
      await sees(ada, "you · score 2");
      await sees(bob, "you · score 1");
      const { players, opener } = await site.server.json(`/api/games/${gameId(ada)}`);
      assert.deepEqual([players.x.name, opener], ["Ada", players.x.id]);
    });
  }

  test("an O that the opener lays is previewed, shown and resent as an O", async (site, t) => {
    const proxy = await putBehindProxy(t, site);
    const { page, rival, game } = await site.versus(SWAP2);
    await cell(page, 8, 8).click();
    await status(page, "Place an O");
    rival.send({ type: "offer", game, what: "draw" });
    await button(page, "Accept").waitFor();
    await cell(page, 9, 9).hover();
    await page.locator(".board-preview .o").waitFor();
    proxy.blackHole();
    await cell(page, 9, 9).click();
    await page.locator(".pending.o").waitFor();
    site.outage = true;
    for (const link of proxy.links) link.page.destroy();
    await cell(page, 9, 9, "O").waitFor();
    await status(page, "Place an X (3 of 3)");
    assert.equal(await button(page, "Accept").isVisible(), false, "laying a mark turns the offer down");
  });

  test("the first-move countdown runs until a side is chosen, and a lost choice is asked again", async (site, t) => {
    const proxy = await putBehindProxy(t, site);
    const rival = await site.server.player();
    const page = await site.visit();
    await page.getByRole("radio", { name: "Swap2" }).check();
    await rival.ask({ type: "seek", ...SWAP2 }, "seeking");
    await press(page, "Quick game");
    let { game, you } = await rival.next("state");
    // The sides are random, and a rematch changes who opens.
    if (you === "o") {
      rival.send({ type: "resign", game });
      await press(page, "Rematch");
      ({ game } = await rival.ask({ type: "offer", game, what: "rematch" }, { rematch_of: game }));
    }
    await sees(page, /They have .*, or the game is aborted\./);
    for (const col of [1, 2, 3]) await rival.ask({ type: "move", game, row: 7, col }, { type: "moved", col });
    await sees(page, /Choose within .*, or the game is aborted\./);

    proxy.blackHole();
    await press(page, "Play O");
    await status(page, "Sending");
    site.outage = true;
    for (const link of proxy.links) link.page.destroy();
    await press(page, "Play O");
    await sees(page, /Move within .*, or you lose\./);
    await play(page, 1, 1);
  });
});
