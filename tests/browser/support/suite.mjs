// One browser for a test file, and a fresh site for each of its tests.
import { after, before, describe, it } from "node:test";
import { launchBrowser, Site } from "./browser.mjs";

/** `define` gets `test(name, [server flags], async (site, t) => ...)`. */
export function browserSuite(title, define) {
  describe(title, () => {
    let browser;
    before(async () => {
      browser = await launchBrowser();
    });
    after(() => browser?.close());
    define((name, ...rest) => {
      const body = rest.pop();
      it(name, async (t) => body(await Site.open(t, browser, ...rest), t));
    });
  });
}
