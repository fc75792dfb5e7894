import assert from "node:assert/strict";
import { eventually } from "../e2e/support/waiting.mjs";
import {
  cell,
  forbidStorage,
  gameId,
  invite,
  marks,
  play,
  playOut,
  press,
  sees,
  status,
  token,
} from "./support/page.mjs";
import { putBehindProxy } from "./support/proxy.mjs";
import { browserSuite } from "./support/suite.mjs";

const TEN_MINUTES = { time: { initial_ms: 600_000, increment_ms: 0 } };

async function shownSeconds(page, side) {
  const [minutes, seconds] = (await page.locator(`#seat-${side} [role=timer]`).textContent()).split(":");
  return minutes * 60 + Number(seconds);
}

/** Waits until the page shows both clocks as the server has them, to the second. */
function clocksAgree(page, client, game) {
  return eventually("the clocks to agree", async () => {
    const { clock } = await client.ask({ type: "watch", game }, "state");
    const shown = { x: await shownSeconds(page, "x"), o: await shownSeconds(page, "o") };
    return ["x", "o"].every((side) => Math.abs(shown[side] - Math.floor(clock[side] / 1000)) <= 1);
  });
}

const setHidden = (page, hidden) =>
  page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);

browserSuite("trouble", (test) => {
  test("a game goes on across a killed server with no reload, and offline clicks play nothing", async (site) => {
    const ada = await site.visit();
    const bob = await invite(site, ada);
    await playOut(ada, bob, "11 21");
    await status(ada, "Your turn");
    await ada.evaluate(() => Object.assign(window, { sameDocument: true }));
    site.outage = true;
    await site.server.kill();
    await Promise.all([sees(ada, "Connection lost"), status(bob, "Reconnecting")]);
    for (const col of [1, 2, 3]) await cell(ada, 3, col).click();
    await sees(ada, "that move was not played");
    await site.server.start();
    await Promise.all([status(ada, "Your turn"), status(bob, "Waiting for X")]);
    site.outage = false;
    assert.deepEqual(await marks(ada), ["Row 1, column 1, X", "Row 2, column 1, O"]);
    await playOut(ada, bob, "12 22 13");
    await status(bob, "You lost");
    assert.equal(await ada.evaluate(() => window.sameDocument), true);
    assert.equal(await ada.getByText("Connection lost").count(), 0);
  });

  test("reconnecting backs off, spends one socket on a server that is down, and seeks again", async (site) => {
    const prepare = (page) =>
      page.addInitScript(() => {
        const { setTimeout } = window;
        window.pauses = [];
        window.setTimeout = (action, ms, ...rest) => {
          if (action.name.startsWith("connect")) window.pauses.push(ms);
          return setTimeout(action, ms, ...rest);
        };
      });
    const page = await site.visit("", { prepare });
    await press(page, "Quick game");
    await eventually("the seek", () => site.server.metric("inarow_seeks"));
    let sockets = 0;
    page.on("websocket", () => sockets++);
    site.outage = true;
    await site.server.kill();
    const pauses = await eventually("three failed tries", () =>
      page.evaluate(() => window.pauses[3] && window.pauses),
    );
    await page.evaluate(() => dispatchEvent(new Event("online")));
    await eventually("a try on waking", () => page.evaluate(() => window.pauses[4]));
    // Each failed socket would make Firefox hold back the next for longer.
    assert.equal(sockets, 1);
    assert.ok(pauses[1] > pauses[0] * 1.5 && pauses[2] > pauses[1] * 1.5, `${pauses}`);
    await site.server.start();
    await page.evaluate(() => dispatchEvent(new Event("online")));
    (await site.server.player()).send({ type: "seek" });
    await page.waitForURL(/#\/g\//);
  });

  test("a slow move shows as pending, and then the clocks match the server's", async (site, t) => {
    const proxy = await putBehindProxy(t, site);
    const { page, rival, game, reply } = await site.versus(TEN_MINUTES);
    await play(page, 1, 1);
    await reply(1, 2, 2);
    await status(page, "Your turn");
    const release = proxy.delay();
    await cell(page, 3, 3).click();
    await status(page, "Sending your move");
    assert.equal(await page.locator(".pending").getAttribute("aria-label"), "Row 3, column 3, empty");
    const sentAt = await shownSeconds(page, "x");
    await eventually("the clock to run on", async () => (await shownSeconds(page, "x")) <= sentAt - 2);
    release();
    await cell(page, 3, 3, "X").waitFor();
    assert.equal(await page.locator(".pending").count(), 0);
    await clocksAgree(page, rival, game);
  });

  test("a hidden tab keeps its socket, and a woken one replaces a dead one and resends its move", async (site, t) => {
    const proxy = await putBehindProxy(t, site);
    let pongs = 0;
    const prepare = async (page) => {
      await page.clock.install();
      await page.exposeFunction("countPong", () => pongs++);
      await page.addInitScript(() => {
        window.WebSocket = class extends WebSocket {
          constructor(url) {
            super(url);
            this.addEventListener("message", ({ data }) => data.includes('"pong"') && window.countPong());
          }
        };
      });
    };
    const { page, rival, game, reply } = await site.versus(TEN_MINUTES, { prepare });
    await play(page, 1, 1);
    await reply(1, 2, 2);
    await status(page, "Your turn");
    await setHidden(page, true);
    for (let minute = 0; minute < 10; minute++) {
      const before = pongs;
      await page.clock.fastForward(60_000);
      await eventually("a pong", () => pongs > before);
    }
    assert.equal(proxy.links.length, 1);
    await setHidden(page, false);
    await clocksAgree(page, rival, game);

    proxy.blackHole();
    for (const col of [1, 2, 3]) await cell(page, 3, col).click();
    await setHidden(page, false);
    await reply(3, 1, 3);
    await status(page, "Your turn");
    assert.deepEqual(await marks(page), [
      "Row 1, column 1, X",
      "Row 1, column 3, O",
      "Row 2, column 2, O",
      "Row 3, column 1, X",
    ]);
    await clocksAgree(page, rival, game);
  });

  test("a move refused by a full disk is explained, stays pending and lands by itself", async (site) => {
    const { page } = await site.versus();
    const mend = await site.fillDisk();
    await cell(page, 2, 2).click();
    await Promise.all([sees(page, "can’t do that just now"), status(page, "Sending your move")]);
    mend();
    await cell(page, 2, 2, "X").waitFor();
  });

  test("both tabs of a player follow the game, and closing one changes nothing", async (site) => {
    const { page, rival, reply } = await site.versus();
    const second = await site.tab(page);
    await play(page, 1, 1);
    await cell(second, 1, 1, "X").waitFor();
    await page.close();
    await reply(1, 2, 2);
    await play(second, 3, 3);
    await rival.next({ type: "moved", ply: 3 });
    assert.ok(!rival.received.some(({ type, online }) => type === "presence" && !online));
  });

  test("an opponent who drops is counted down, and welcomed back", ["--grace", 500], async (site) => {
    const rival = await site.server.player();
    await rival.ask({ type: "seek" }, "seeking");
    const page = await site.visit();
    await press(page, "Quick game");
    const { game, you } = await rival.next("state");
    if (you === "o") await play(page, 1, 1);
    await rival.ask({ type: "move", game, row: 1, col: 1 }, { type: "moved", side: you });
    if (you === "x") await play(page, 1, 1);
    rival.drop();
    const countdown = page.getByText(/offline, \d+ s to return/);
    const left = async () => Number(/\d+/.exec(await countdown.textContent()));
    const first = await left();
    assert.ok(first > 400 && first <= 500);
    await eventually("the count to fall", async () => (await left()) < first);
    await site.server.player({ token: rival.token });
    await countdown.waitFor({ state: "detached" });
  });

  test(
    "whoever is paired with a ghost can seek again at once",
    ["--first-move-timeout", 0.3],
    async (site) => {
      const ghost = await site.server.player();
      await ghost.ask({ type: "seek", size: 3 }, "seeking");
      const page = await site.visit();
      await press(page, "Quick game");
      await status(page, "No result");
      const aborted = gameId(page);
      await press(page, "Find another opponent");
      await status(page, "Looking for an opponent: Tic-tac-toe");
      ghost.send({ type: "seek" });
      await page.waitForURL((url) => /#\/g\//.test(url.hash) && !url.hash.includes(aborted));
    },
  );

  test("unknown links and refusals each get a sentence", ["--max-games-per-player", 1], async (site) => {
    const page = await site.visit();
    for (const hash of ["#/g/nosuchgame", "#/t/nosuchone", "#/g/", "#/g/%00<b>", "#/constructor"]) {
      await page.goto(site.base + hash);
      await sees(page, "no game or tournament at that link");
      await page.getByRole("link", { name: "Start a new game" }).click();
      await sees(page, "Pick a game");
    }
    await press(page, "Invite a friend");
    await status(page, "Waiting for your friend");
    await page.goBack();
    const twin = await site.server.player({ token: await token(page) });
    await press(page, "Invite a friend");
    await sees(page, (await twin.refused({ type: "create" }, "too_many")).message);
    await page.locator("#me").click();
    await page.getByLabel("Your name").fill("\u200b");
    await press(page, "Save");
    await sees(page, "A name needs a letter, a digit or a symbol.");
  });

  test("a forgotten token, or storage that throws, still lets one play", async (site) => {
    const forgotten = await site.visit();
    await eventually("a token", () => token(forgotten));
    await forgotten.evaluate(() => localStorage.setItem("inarow/token", "0".repeat(32)));
    await forgotten.reload();
    await sees(forgotten, "you are a new player");
    const guest = await invite(site, forgotten, { prepare: forbidStorage });
    await playOut(forgotten, guest, "11 22");
    await cell(forgotten, 2, 2, "O").waitFor();
    assert.notEqual(await token(forgotten), "0".repeat(32));
  });
});
