// What a person does and sees on the page, found as a screen reader finds it. Cells count from 1.

export const button = (page, name) => page.getByRole("button", { name });
export const press = (page, name) => button(page, name).click();
export const cell = (page, row, col, content = "") =>
  page.locator(`[aria-label^="Row ${row}, column ${col}, ${content}"]`);
export const status = (page, text) => page.locator("[role=status]").filter({ hasText: text }).waitFor();
export const sees = (page, text) => page.getByText(text).filter({ visible: true }).first().waitFor();
export const isNamed = (page, name) => page.locator("#me").getByText(name, { exact: true }).waitFor();
export const gameId = (page) => page.url().split("#/g/")[1];
export const token = (page) => page.evaluate(() => localStorage.getItem("inarow/token"));

/** Makes the page's storage throw, as a browser's settings can. */
export const forbidStorage = (page) =>
  page.addInitScript(() => {
    for (const area of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, area, {
        get() {
          throw new DOMException("blocked", "SecurityError");
        },
      });
    }
  });

/** The labels of the cells that hold a mark. */
export const marks = (page) =>
  page
    .locator('[role=gridcell]:not([aria-label*="empty"])')
    .evaluateAll((cells) => cells.map((c) => c.ariaLabel));

export async function play(page, row, col) {
  await status(page, "Your turn");
  await cell(page, row, col, "empty").click();
  await cell(page, row, col, "empty").waitFor({ state: "detached" });
}

/** Plays "11 22" and so on, x first. */
export async function playOut(x, o, cells) {
  for (const [ply, [row, col]] of cells.split(" ").entries()) await play(ply % 2 ? o : x, row, col);
}

/** Sets fields of the settings form by their labels. */
export async function customise(page, fields) {
  if (!(await page.getByLabel("Columns").isVisible())) await page.getByText("Customise").click();
  for (const [label, value] of Object.entries(fields)) {
    if (typeof value === "number") await page.getByRole("spinbutton", { name: label }).fill(`${value}`);
    else await page.getByRole("combobox", { name: label }).selectOption({ label: value });
  }
}

export async function rename(page, name) {
  await page.locator("#me").click();
  await button(page, "Show my private link").waitFor();
  await page.getByLabel("Your name").fill(name);
  await press(page, "Save");
  await page.locator("#me").getByText(name).waitFor();
  await page.locator(".brand").click();
}

/** `host` invites, and a new visitor joins; gives the visitor's page. */
export async function invite(site, host, options) {
  await press(host, "Invite a friend");
  const guest = await site.visit(await host.getByLabel("Link", { exact: true }).inputValue(), options);
  await press(guest, "Join game");
  await status(host, "Your turn");
  return guest;
}

/** Gathers in `hellos` each hello of the pages that are given to `prepare`. */
export function watchHellos() {
  const hellos = [];
  function note({ payload }) {
    const request = JSON.parse(payload);
    if (request.type === "hello") hellos.push(request);
  }
  return { hellos, prepare: (page) => page.on("websocket", (socket) => socket.on("framesent", note)) };
}
