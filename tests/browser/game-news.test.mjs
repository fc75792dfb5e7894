import assert from "node:assert/strict";
import { eventually } from "../e2e/support/waiting.mjs";
import { focused, keys, tabTo } from "./support/hands.mjs";
import { button, cell, gameId, play, press, sees, status, token } from "./support/page.mjs";
import { putBehindProxy } from "./support/proxy.mjs";
import { listening, spoken } from "./support/spoken.mjs";
import { browserSuite } from "./support/suite.mjs";
import { playMoves, stage } from "./support/tour.mjs";
import { cellsOf } from "./support/variants.mjs";

browserSuite("news of a game", (test) => {
  test("the computer's quick reply is spoken after one's own move, as is its first move in a rematch", async (site) => {
    const page = await site.visit("", listening);
    await press(page, "Play the computer");
    await play(page, 2, 2);
    const [mine] = await spoken(page, /^X played Row 2, column 2\.$/, /^O played Row \d, column \d\.$/);
    assert.equal(
      await page.locator("#spoken").getByText(mine).count(),
      1,
      "the reply left it there to be read",
    );
    await press(page, "Resign");
    await press(page, "Yes, resign");
    await press(page, "Rematch");
    await spoken(page, /^X played Row \d, column \d\.$/);
    await status(page, "Your turn");
    await page.reload();
    await spoken(page, /^X played Row \d, column \d\.$/);
  });

  test("what happens during a disconnection is shown and spoken, and focus stays in the game", async (site, t) => {
    const proxy = await putBehindProxy(t, site, "/");
    const { page, rival, game } = await site.versus({}, listening);
    const me = await site.server.player({ token: await token(page) });
    rival.send({ type: "rename", name: "Grace" });
    await page.locator("#seat-o").getByRole("link", { name: "Grace" }).waitFor();
    await spoken(page, /^Rival is now called Grace\.$/);

    await tabTo(page, "Resign");
    await proxy.whileCut(async () => {
      await status(page, "Reconnecting");
      assert.match(await focused(page), /empty/);
      await playMoves(game, [me, rival], cellsOf("3,1 1,3"));
      await rival.ask({ type: "offer", game, what: "draw" }, "offered");
      await rival.ask({ type: "rename", name: "Hopper" }, { type: "renamed" });
    });
    await spoken(
      page,
      /now called Hopper/,
      /^X played Row 3, column 1/,
      /^O played Row 1, column 3/,
      /^Your opponent offers a draw/,
    );

    await tabTo(page, "Resign");
    await page.getByRole("button", { name: "Decline" }).focus();
    rival.send({ type: "withdraw", game, what: "draw" });
    await spoken(page, /^The draw is no longer on offer/);
    assert.match(await focused(page), /empty/);
    await tabTo(page, "Resign");
    await keys(page, "Enter");
    rival.send({ type: "resign", game });
    await button(page, "Rematch").waitFor();
    assert.match(await focused(page), /empty/);

    await page.locator("#seat-o").getByRole("link").click();
    assert.ok(page.url().endsWith(`#/p/${rival.id}`));
  });

  test("a watcher follows a rematch that began during a disconnection, and can go back", async (site, t) => {
    const proxy = await putBehindProxy(t, site, "/");
    const [x, o] = [await site.server.player(), await site.server.player()];
    const game = await stage(x, o, {}, cellsOf("1,1"));
    const page = await site.visit(`#/g/${game}`);
    await status(page, "O to move");
    let rematch;
    await proxy.whileCut(async () => {
      await status(page, "Reconnecting");
      await x.ask({ type: "resign", game }, "over");
      await x.ask({ type: "offer", game, what: "rematch" }, "offered");
      rematch = await o.ask({ type: "offer", game, what: "rematch" }, { rematch_of: game });
    });
    await eventually("the rematch", () => gameId(page) === rematch.game);
    await status(page, "X to move");
    await page.goBack();
    await sees(page, "Next game");
    await cell(page, 1, 1, "X").waitFor();
    assert.equal(gameId(page), game);
  });
});
