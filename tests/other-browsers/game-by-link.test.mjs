// The game that matters most, in the engines of Firefox and Safari. Each browser hosts once, and joins once.
import assert from "node:assert/strict";
import { it } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { startServer } from "../e2e/support/server.mjs";
import { eventually } from "../e2e/support/waiting.mjs";
import { startFirefox } from "./support/firefox.mjs";
import { Visitor } from "./support/visitor.mjs";
import { startWebKit } from "./support/webkit.mjs";

const BROWSERS = { Firefox: startFirefox, WebKit: startWebKit };

async function startVisitor(t, name) {
  const driver = await BROWSERS[name]();
  t.after(() => driver.close());
  t.diagnostic(`${name} ${driver.version}`);
  return new Visitor(driver);
}

for (const [hostBrowser, friendBrowser] of [
  ["Firefox", "WebKit"],
  ["WebKit", "Firefox"],
]) {
  it(`${hostBrowser} invites ${friendBrowser} to a game that outlasts a reload and a restart`, async (t) => {
    const server = await startServer(t, [], { env: { INAROW_WEB_ROOT: process.env.INAROW_WEB_ROOT } });
    const host = await startVisitor(t, hostBrowser);
    const friend = await startVisitor(t, friendBrowser);
    const both = (action) => Promise.all([host, friend].map(action));
    const bothSee = (...marks) =>
      both((visitor) =>
        eventually(`the marks ${marks}`, async () => isDeepStrictEqual(await visitor.marks(), marks)),
      );

    await host.driver.open(`http://${host.driver.host}:${server.port}/`);
    await host.press("Invite a friend");
    const link = new URL(await host.linkToShare());
    link.hostname = friend.driver.host;
    // As a chat or a mail program may leave it.
    link.search = "?from=[chat]|{1}^";
    await friend.driver.open(link.href);
    await friend.press("Join game");
    await host.play("a3");
    await friend.play("a2");

    await both(({ driver }) => driver.reload());
    await bothSee("Row 1, column 1, X", "Row 2, column 1, O");
    await host.play("b3");

    await bothSee("Row 1, column 1, X", "Row 1, column 2, X", "Row 2, column 1, O");
    await server.kill();
    await both((visitor) => visitor.sees("Connection lost", "#trouble"));
    await server.start();
    await friend.play("b2");

    // Safari does this after a week away.
    await both(({ driver }) => driver.run(() => localStorage.clear()));
    await both(({ driver }) => driver.reload());
    await host.play("c3");
    await host.sees("You won", "#status");
    await friend.sees("You lost", "#status");
    const { moves, result } = await server.json(`/api/games/${link.hash.split("/").at(-1)}`);
    assert.deepEqual({ marks: moves.length, result }, { marks: 5, result: "x" });
    for (const { driver } of [host, friend]) assert.deepEqual(await driver.scriptErrors(), []);
  });
}
