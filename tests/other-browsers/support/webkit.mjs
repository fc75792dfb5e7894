// WebKitGTK's MiniBrowser, on a display of its own, driven over WebDriver. It makes no requests of its own.
import assert from "node:assert/strict";
import { freePort } from "../../e2e/support/ports.mjs";
import { launch, tempFolder } from "../../e2e/support/server.mjs";
import { eventually, inTime } from "../../e2e/support/waiting.mjs";

/** Runs in the page. The driver gives no console, so errors are noted from when the page has loaded. */
function noteErrors() {
  if (window.isNotingErrors) return;
  window.isNotingErrors = true;
  const note = ({ message, reason }) => {
    sessionStorage.errors = `${sessionStorage.errors ?? ""}${message ?? reason}\n`;
  };
  addEventListener("error", note);
  addEventListener("unhandledrejection", note);
}

async function startDisplay() {
  const xvfb = launch("Xvfb", ["-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]);
  const [number] = await eventually("a display", () => {
    assert.ok(xvfb.running, `Xvfb did not start: ${xvfb.stderr}`);
    return /^\d+(?=\n)/.exec(xvfb.stdout);
  });
  return { xvfb, name: `:${number}` };
}

async function command(method, url, parameters) {
  const response = await inTime(fetch(url, { method, body: JSON.stringify(parameters) }), url);
  const { value } = await response.json();
  assert.ok(response.ok, `${url}: ${JSON.stringify(value)}`);
  return value;
}

/** @returns {Promise<import("./visitor.mjs").Driver>} */
export async function startWebKit() {
  const display = await startDisplay();
  const port = await freePort();
  const env = { DISPLAY: display.name, GDK_BACKEND: "x11", HOME: tempFolder(), NO_AT_BRIDGE: "1" };
  const driver = launch("WebKitWebDriver", [`--port=${port}`, "--host=127.0.0.1"], { env });
  async function stopPrograms() {
    for (const { child } of [driver, display.xvfb]) child.kill();
    await inTime(display.xvfb.exited, "the display to close");
  }

  const driverUrl = `http://127.0.0.1:${port}`;
  let session;
  try {
    await eventually("the driver to listen", () => {
      assert.ok(driver.running, `WebKitWebDriver did not start: ${driver.stderr}`);
      return command("GET", `${driverUrl}/status`).catch(() => false);
    });
    const capabilities = { alwaysMatch: { proxy: { proxyType: "direct" } } };
    session = await command("POST", `${driverUrl}/session`, { capabilities });
  } catch (error) {
    await stopPrograms();
    throw error;
  }

  const sessionUrl = `${driverUrl}/session/${session.sessionId}`;
  const post = (path, parameters = {}) => command("POST", `${sessionUrl}/${path}`, parameters);
  const run = (action, argument = null) =>
    post("execute/sync", { script: `return (${action})(arguments[0]);`, args: [argument] });
  const click = [
    { type: "pointerDown", button: 0 },
    { type: "pointerUp", button: 0 },
  ];
  return {
    host: "127.0.0.1",
    version: session.capabilities.browserVersion,
    open: (url) => post("url", { url }).then(() => run(noteErrors)),
    reload: () => post("refresh").then(() => run(noteErrors)),
    run,
    clickAt: (x, y) =>
      post("actions", {
        actions: [{ type: "pointer", id: "mouse", actions: [{ type: "pointerMove", x, y }, ...click] }],
      }),
    scriptErrors: () => run(() => sessionStorage.errors?.trim().split("\n") ?? []),
    close: () => command("DELETE", sessionUrl).finally(stopPrograms),
  };
}
