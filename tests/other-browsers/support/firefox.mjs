// The system's Firefox, driven over WebDriver BiDi, which it speaks without a driver.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { firefox } from "playwright-core";
import { LAN_HOST } from "../../browser/support/browser.mjs";

/** Playwright's profile turns off updates and most reports. With no DNS, nothing else can get out either. */
const PREFERENCES = {
  "datareporting.policy.dataSubmissionEnabled": false,
  "network.captive-portal-service.enabled": false,
  "network.dns.disabled": true,
  "network.dns.localDomains": LAN_HOST,
  "network.proxy.type": 0,
  "network.trr.mode": 5,
  "toolkit.telemetry.enabled": false,
};

/** @returns {Promise<import("./visitor.mjs").Driver>} */
export async function startFirefox() {
  const folders = process.env.PATH.split(delimiter);
  const onPath = ["firefox-esr", "firefox"].flatMap((name) => folders.map((folder) => join(folder, name)));
  const executablePath = process.env.FIREFOX ?? onPath.find(existsSync);
  assert.ok(executablePath, "there is no firefox on PATH; install it or set FIREFOX");
  const browser = await firefox.launch({
    channel: "moz-firefox",
    executablePath,
    firefoxUserPrefs: PREFERENCES,
  });
  const page = await browser.newPage();
  page.setDefaultTimeout(60_000);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  return {
    host: LAN_HOST,
    version: browser.version(),
    open: (url) => page.goto(url),
    reload: () => page.reload(),
    run: (action, argument) => page.evaluate(action, argument),
    clickAt: (x, y) => page.mouse.click(x, y),
    scriptErrors: async () => errors,
    close: () => browser.close(),
  };
}
