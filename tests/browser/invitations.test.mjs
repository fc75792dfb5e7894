import assert from "node:assert/strict";
import { eventually } from "../e2e/support/waiting.mjs";
import { focused } from "./support/hands.mjs";
import { button, gameId, marks, press, rename, sees, status, token } from "./support/page.mjs";
import { browserSuite } from "./support/suite.mjs";
import { cellsOf } from "./support/variants.mjs";

const card = (page, name) => page.locator("#invitation").getByRole("button", { name });

browserSuite("invitations and challenges in the game view", (test) => {
  test("a cancelled invitation leads on for host and friend, through a declined and a withdrawn challenge", async (site) => {
    const host = await site.visit();
    await rename(host, "Ada");
    await press(host, "Invite a friend");
    await status(host, "Waiting for your friend");
    const cancelled = host.url();
    const friend = await site.visit(cancelled);
    await button(friend, "Join game").focus();
    await press(host, "Cancel invitation");
    await status(friend, "The invitation was cancelled.");
    await friend.getByRole("link", { name: "Start a new game" }).waitFor();
    assert.match(await focused(friend), /This invitation is closed/);
    await press(host, "Invite again");
    await button(host, "Copy link").waitFor();
    assert.notEqual(host.url(), cancelled);

    await press(friend, "Challenge them");
    await sees(friend, "You challenged Ada");
    assert.equal(await friend.getByAltText("QR code").count(), 0);
    await host.goto(friend.url());
    await sees(host, "challenges you to Tic-tac-toe");
    await card(host, "Decline").click();
    await Promise.all([sees(host, "You declined"), sees(friend, "Ada declined")]);

    await press(friend, "Challenge again");
    await status(friend, "Waiting for an answer");
    await host.goto(friend.url());
    await button(host, "Accept challenge").waitFor();
    await press(friend, "Withdraw challenge");
    await Promise.all([host, friend].map((page) => status(page, "The challenge was withdrawn.")));
  });

  test("a challenge lapses, is for one player alone, and may start from a position", async (site) => {
    const page = await site.visit();
    const me = await site.server.player({ token: await eventually("a token", () => token(page)) });
    const rival = await site.server.player({ name: "Grace" });
    const open = (viewer, { game }) => viewer.goto(`${site.base}#/g/${game}`);
    await open(page, await me.ask({ type: "create", invite: rival.id }, "state"));
    await sees(page, "You challenged Grace");
    rival.send({ type: "rename", name: "Hopper" });
    await sees(page, "You challenged Hopper");
    me.send({ type: "create", opponent: "easy" });
    await status(page, "The challenge lapsed.");
    await sees(page, "You started another game.");

    const challenge = await rival.ask(
      { type: "create", invite: me.id, moves: cellsOf("2,2 1,1 3,3") },
      "state",
    );
    const stranger = await site.visit(`#/g/${challenge.game}`);
    await sees(stranger, "Only they can take the seat.");
    assert.equal(await card(stranger).count(), 0);
    await open(page, challenge);
    await sees(page, "The game starts from a given position of three marks.");
    await press(page, "Accept challenge");
    await Promise.all([status(page, "Your turn"), status(stranger, "O to move")]);
    await sees(page, "Tic-tac-toe · from a position");
    assert.deepEqual([gameId(page), (await marks(page)).length], [challenge.game, 3]);
    assert.equal(await button(page, "Take back").isDisabled(), true, "given marks are nobody's moves");
  });
});
