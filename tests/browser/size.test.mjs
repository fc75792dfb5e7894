import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { root } from "../e2e/support/server.mjs";
import { hostTournament } from "../e2e/support/tournaments.mjs";
import { button, invite, playOut, sees } from "./support/page.mjs";
import { browserSuite } from "./support/suite.mjs";

const LIMIT_BYTES = 64_000;
/** For the replay and the review, which load as a game nears its end. */
const REPLAY_LIMIT_BYTES = 8000;
const COUNTED_VIEWS = /^\/views\/(home\/|game\/|not-found\.js|load-failed\.js)/;

const otherViewsFiles = readdirSync(join(root, "web-client/views"), { recursive: true })
  .map((name) => `/views/${name}`)
  .filter((path) => /\.(js|css)$/.test(path) && !COUNTED_VIEWS.test(path));

browserSuite("size", (test) => {
  test("the home page and a whole game load at most 64 KB gzipped, its replay 8 KB more, and no other view", async (site, t) => {
    const requested = new Set();
    const prepare = (page) =>
      page.on("request", (request) => {
        const { protocol, pathname } = new URL(request.url());
        if (protocol === "http:" && !pathname.startsWith("/api/")) requested.add(pathname);
      });
    const page = await site.visit("", { prepare });
    async function bytesLoaded() {
      let total = 0;
      for (const path of requested) total += gzipSync((await site.server.http(path)).bytes).length;
      t.diagnostic(`${requested.size} files, ${total} bytes`);
      return total;
    }
    const friend = await invite(site, page);
    await playOut(page, friend, "22 12");
    const bytes = await bytesLoaded();
    await playOut(page, friend, "11 33 31 13 21");
    await button(page, "Show the losing move").waitFor();
    assert.ok((await bytesLoaded()) - bytes <= REPLAY_LIMIT_BYTES);

    for (const path of ["/", "/main.js", "/board/board.js", "/board/board.css"])
      assert.ok(requested.has(path));
    assert.ok(bytes <= LIMIT_BYTES, `${bytes} bytes`);
    const loaded = () => otherViewsFiles.filter((path) => requested.has(path));
    assert.deepEqual(loaded(), []);

    // The same watch does see them once they are asked for.
    const cup = await hostTournament(site.server, []);
    for (const [hash, text] of Object.entries({
      "#/host": "Everyone plays everyone",
      "#/analysis": "Try a move on the board",
      "#/me": "No account, no password",
      "#/leaderboard": "Only rated games count",
      [`#/p/${cup.host.id}`]: "No rated game yet",
      "#/key/secret": "This private link",
      "#/t/nosuchone": "no game or tournament",
      [`#/screen/${cup.id}`]: "Open for entries",
    })) {
      await page.goto(site.base + hash);
      await sees(page, text);
    }
    assert.deepEqual(loaded(), otherViewsFiles);
  });
});
