// What other browsers need of the page, held in Chromium: above all, a player who outlasts the browser's storage.
import assert from "node:assert/strict";
import { eventually } from "../e2e/support/waiting.mjs";
import { forbidStorage, isNamed, press, sees, status, token } from "./support/page.mjs";
import { putBehindProxy } from "./support/proxy.mjs";
import { browserSuite } from "./support/suite.mjs";

const COOKIE_ROUTE = "**/api/identity/token";

const cookies = async (page) => (await page.context().cookies()).map(({ value }) => value);
const cookieHolds = (page, wanted) =>
  eventually("the cookie", async () => (await cookies(page)).includes(wanted));

async function nameOnceWelcomed(page) {
  await page.locator("#me").filter({ hasNotText: "Settings" }).waitFor();
  return page.locator("#me").textContent();
}

/** Comes back as Safari does after a week away. */
async function returnWithoutStorage(page) {
  await page.evaluate(() => {
    localStorage.clear();
    sessionStorage.clear();
  });
  await page.reload();
}

browserSuite("remembering the player", (test) => {
  test("a stored player waits for no cookie, gets one, and is restored from it though a read fails", async (site, t) => {
    await putBehindProxy(t, site);
    const ada = await site.server.player({ name: "Ada" });
    const stored = [{ name: "inarow/games/ttt/token", value: ada.token }];
    const storageState = { origins: [{ origin: new URL(site.base).origin, localStorage: stored }] };
    const methods = [];
    const prepare = (page) =>
      page.on("request", (request) => request.url().endsWith("/token") && methods.push(request.method()));
    const page = await site.visit("", { storageState, prepare });
    await isNamed(page, "Ada");
    await cookieHolds(page, ada.token);
    assert.deepEqual(methods, ["PUT"]);
    assert.equal(await page.evaluate(() => document.cookie), "");
    const [{ path, expires }] = await page.context().cookies();
    assert.match(path, /^\/games\/ttt\//);
    assert.ok(expires > Date.now() / 1000 + 300 * 86_400);

    site.outage = true;
    await page.route(COOKIE_ROUTE, (route) => route.abort(), { times: 1 });
    await page.route(COOKIE_ROUTE, (route) => route.fulfill({ status: 503 }), { times: 1 });
    await returnWithoutStorage(page);
    assert.equal(await nameOnceWelcomed(page), "Ada");
    assert.equal(await page.evaluate(() => localStorage["inarow/games/ttt/token"]), ada.token);
  });

  test("the cookie follows a private link and a refused token, but never a guest", async (site) => {
    const owner = await site.server.player({ name: "Owner" });
    const page = await site.visit(`#/key/${owner.token}`);
    await nameOnceWelcomed(page);
    await press(page, "Use this identity");
    await cookieHolds(page, owner.token);

    await page.goto(`${site.base}#/me`);
    await press(page, "Play as someone else");
    await page.locator("#me").filter({ hasNotText: "Owner" }).waitFor();
    await page.goto(`${site.base}#/key/${"0".repeat(32)}`);
    await press(page, "Use this identity");
    await sees(page, "you stay as you were");
    await page.goto(`${site.base}#/`);
    // The guest's welcome must not come after storage is emptied, and fill it again.
    await sees(page, "Play a rated game to be the first here");
    const renewal = page.waitForResponse((response) => response.request().method() === "PUT");
    await returnWithoutStorage(page);
    assert.equal(await nameOnceWelcomed(page), "Owner");
    await renewal;

    // As after the server has lost its database.
    const [cookie] = await page.context().cookies();
    await page.context().addCookies([{ ...cookie, value: "0".repeat(32) }]);
    await returnWithoutStorage(page);
    await sees(page, "you are a new player");
    const newToken = await eventually("a new token", () => token(page));
    assert.notEqual(newToken, owner.token);
    await cookieHolds(page, newToken);
  });

  test("a browser that forbids storage keeps its player, and one that can't reach the cookie plays", async (site) => {
    const page = await site.visit("", { prepare: forbidStorage });
    const name = await nameOnceWelcomed(page);
    await press(page, "Play the computer");
    await status(page, "Your turn");
    await eventually("the cookie", async () => (await cookies(page)).length > 0);
    await page.reload();
    await isNamed(page, name);
    await status(page, "Your turn");

    site.outage = true;
    const barred = await site.visit("", {
      prepare: (page) => page.route(COOKIE_ROUTE, (route) => route.abort()),
    });
    await press(barred, "Play the computer");
    await status(barred, "Your turn");
  });

  test("the socket opens where 'self' does not cover it, from a link with an unescaped query", async (site) => {
    const query = "?from=[chat]|{1}^";
    const { headers } = await site.server.http("/", { headers: { host: new URL(site.base).host } });
    // Safari 15 reads the policy as if its 'self' were for http alone.
    const [, sources] = /connect-src ([^;]*)/.exec(headers["content-security-policy"]);
    const content = `connect-src ${sources.replace("'self'", new URL(site.base).origin)}`;
    const addPolicy = (content) =>
      new MutationObserver((_, observer) => {
        document.head?.append(
          Object.assign(document.createElement("meta"), { httpEquiv: "Content-Security-Policy", content }),
        );
        if (document.head) observer.disconnect();
      }).observe(document, { childList: true, subtree: true });
    const page = await site.visit(query, { prepare: (page) => page.addInitScript(addPolicy, content) });
    await press(page, "Play the computer");
    await status(page, "Your turn");
    assert.equal(new URL(page.url()).search, query);
    assert.equal(await page.locator("meta[http-equiv]").getAttribute("content"), content);
  });
});
