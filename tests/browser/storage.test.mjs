// What browsers have stored is released: these keys and values must keep their meaning.
import assert from "node:assert/strict";
import { customise } from "./support/page.mjs";
import { browserSuite } from "./support/suite.mjs";

const SETTINGS =
  "size=7&k=4&rule=exact&clock=game&minutes=5&increment=2&level=hard&side=o&against=bots&rated=rated";
const HOST_SETTINGS =
  "size=15&k=5&rule=freestyle&clock=move&seconds=7&level=medium&side=x&against=anyone&rated=";

const stored = (page) =>
  page.evaluate(() => ({ local: { ...localStorage }, session: { ...sessionStorage } }));

browserSuite("stored values", (test) => {
  test("the player, a guest, both forms and sound are read, and written back with rows and columns", async (site) => {
    const own = await site.server.player({ name: "Own" });
    const guest = await site.server.player({ name: "Visiting" });
    const local = {
      "inarow/token": own.token,
      "inarow/settings": SETTINGS,
      "inarow/host": HOST_SETTINGS,
      "inarow/sound": "on",
    };
    const session = { "inarow/guest": guest.token };
    const prepare = (page) =>
      page.addInitScript(
        ([local, session]) => {
          Object.assign(localStorage, local);
          Object.assign(sessionStorage, session);
        },
        [local, session],
      );
    const page = await site.visit("", { prepare });
    await page.locator("#me").getByText("Visiting").waitFor();
    await page.getByText("7×7 · exactly 4 in a row · 5 min + 2 s · rated").waitFor();
    await customise(page, { "Minutes each": 6 });
    await page.goto(`${site.base}#/host`);
    await page.getByLabel("Tournament name").fill("Cup");
    assert.equal(await page.getByLabel("Seconds a move").inputValue(), "7");
    await page.goto(`${site.base}#/me`);
    assert.equal(await page.getByLabel("Play a sound").isChecked(), true);
    const withBoard = (values) =>
      values.replace(/size=(\d+)(.*)&clock/, "rows=$1&cols=$1$2&gravity=&opening_rule=&clock");
    local["inarow/settings"] = withBoard(SETTINGS).replace("minutes=5", "minutes=6");
    local["inarow/host"] = withBoard(HOST_SETTINGS);
    assert.deepEqual(await stored(page), { local, session });

    await page.getByRole("button", { name: "Be myself again" }).click();
    await page.locator("#me").getByText("Own").waitFor();
    assert.deepEqual(await stored(page), { local, session: { "inarow/guest": "" } });
  });
});
