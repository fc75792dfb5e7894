// Real Chromium against the real binary, with every console error a failure.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { startServer } from "../../e2e/support/server.mjs";
import { eventually } from "../../e2e/support/waiting.mjs";

/** Not localhost, so the page is as insecure a context as it is across a LAN. */
export const LAN_HOST = "classroom.test";
export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

const FAILED_CONNECTION = /^WebSocket connection to .* failed|^Failed to load resource: (net::ERR_|.* 503 )/;
const REFUSED_REQUEST = /^Failed to load resource: .* (400|404|429) /;

export function launchBrowser() {
  const onPath = (name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name));
  // The headless shell takes half the CPU, as it builds no window for each profile.
  // Playwright's own comes next, because ./dev downloads it where the one on PATH is a snap.
  const choices = [...onPath("chromium-headless-shell"), chromium.executablePath(), ...onPath("chromium")];
  const executablePath = process.env.CHROMIUM ?? choices.find(existsSync);
  assert.ok(executablePath, "there is no chromium on PATH; install it or set CHROMIUM");
  const args = [`--host-resolver-rules=MAP ${LAN_HOST} 127.0.0.1`, "--no-proxy-server", "--disable-gpu"];
  return chromium.launch({ executablePath, args });
}

/** A server, and the browser profiles that visit it. */
export class Site {
  /** Set while a test has taken the server away on purpose. */
  outage = false;
  /** Set while a test has the page make requests that the server refuses. */
  refusals = false;
  #errors = [];
  #contexts = [];

  /** Closed after the test `t`; with `t` null, call `close()`. $INAROW_WEB_ROOT serves a client from disk. */
  static async open(t, browser, flags = []) {
    const { INAROW_WEB_ROOT } = process.env;
    const server = await startServer(null, ["--first-move-timeout", 600, ...flags], {
      env: { INAROW_WEB_ROOT },
    });
    const site = Object.assign(new Site(), { browser, server, base: `http://${LAN_HOST}:${server.port}/` });
    t?.after(() => site.close());
    return site;
  }

  /** A new browser profile, and so a new player, at `hash` or a whole address. */
  async visit(hash = "", { prepare, ...options } = DESKTOP) {
    const context = await this.browser.newContext({ ...DESKTOP, ...options });
    this.#contexts.push(context);
    context.setDefaultTimeout(60_000);
    context.on("weberror", (error) => this.#errors.push(error.error().stack));
    context.on("console", (message) => {
      const excused =
        (this.outage && FAILED_CONNECTION.test(message.text())) ||
        (this.refusals && REFUSED_REQUEST.test(message.text()));
      if (message.type() === "error" && !excused)
        this.#errors.push(`${message.text()} ${message.location().url}`);
    });
    const page = await context.newPage();
    await prepare?.(page);
    await page.goto(new URL(hash, this.base).href);
    return page;
  }

  /** Another tab of the same profile. */
  async tab(page, address = page.url()) {
    const tab = await page.context().newPage();
    await tab.goto(address);
    return tab;
  }

  /** A page that plays x against a WebSocket client, in a game with `settings`. */
  async versus(settings = {}, options = DESKTOP) {
    const rival = await this.server.player({ name: "Rival" });
    const { game } = await rival.ask({ type: "create", side: "o", ...settings }, "state");
    const page = await this.visit(`#/g/${game}`, options);
    await page.getByRole("button", { name: "Join game" }).click();
    // Left where it clicked, the mouse would preview a move on the board.
    await page.mouse.move(0, 0);
    await page
      .getByRole("status")
      .getByText(/Your turn|Place an X/)
      .waitFor();
    /** Answers the page's move number `ply`; rows and columns count from 1, as on the page. */
    const reply = async (ply, row, col) => {
      await rival.next({ type: "moved", game, ply });
      await rival.ask({ type: "move", game, row: row - 1, col: col - 1 }, "moved");
    };
    return { page, rival, game, reply };
  }

  /** A page and a WebSocket client in a quick game on 3×3 with no clock, where `side` is the page's. */
  async paired(options = DESKTOP) {
    const rival = await this.server.player({ name: "Rival" });
    await rival.ask({ type: "seek" }, "seeking");
    const page = await this.visit("", options);
    await page.getByRole("button", { name: "Quick game" }).click();
    const { game, you } = await rival.next("state");
    await page.getByRole("grid").waitFor();
    return { page, rival, game, side: you === "x" ? "o" : "x" };
  }

  /** Stops the server's process, as a laptop's lid does, while `action` runs. */
  async whileStopped(action) {
    process.kill(this.server.pid, "SIGSTOP");
    try {
      await action();
    } finally {
      process.kill(this.server.pid, "SIGCONT");
    }
  }

  /** Fills the server's disk, so that it refuses every request; gives the function that mends it. */
  async fillDisk() {
    const limitFiles = (bytes) => execFileSync("prlimit", [`--pid=${this.server.pid}`, `--fsize=${bytes}:`]);
    const writer = await this.server.player();
    limitFiles(1);
    writer.send({ type: "rename", name: "Stuck" });
    await eventually("the outage", async () => (await this.server.http("/healthz")).status === 503);
    return () => limitFiles("unlimited");
  }

  async close() {
    const errors = [...this.#errors];
    await Promise.all(this.#contexts.map((context) => context.close()));
    await this.server.close();
    assert.deepEqual(errors, [], "the browser's console has errors");
  }
}
