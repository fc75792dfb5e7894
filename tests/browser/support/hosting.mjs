// Making a tournament and entering it, from the page or over the socket, and reading its page.
import { hostTournament } from "../../e2e/support/tournaments.mjs";
import { customise, press, status } from "./page.mjs";

/** Fills in the host's form, with time to spare for every move; gives the tournament's id. */
export async function create(page, name) {
  await page.getByLabel("Tournament name").fill(name);
  await customise(page, { "Seconds a move": 120 });
  await press(page, "Create tournament");
  await status(page, "Open for entries");
  return page.url().split("#/t/")[1];
}

export async function entrant(site, tournament, name, code) {
  const client = await site.server.player({ name, bot: true });
  await client.ask({ type: "tournament_enter", tournament, code }, "tournament");
  return client;
}

/** A page that is the same player as the WebSocket client. */
export function visitAs(site, { token }, hash, options) {
  const prepare = (page) => page.addInitScript((token) => localStorage.setItem("inarow/token", token), token);
  return site.visit(hash, { ...options, prepare });
}

/** Accepts every question of the page's; gives the list that their texts go to. */
export function acceptDialogs(page) {
  const asked = [];
  page.on("dialog", (dialog) => {
    asked.push(dialog.message());
    dialog.accept(page.answer);
  });
  return asked;
}

/** A tournament that bots with these names have entered, and its host's page. */
export async function hosted(site, names, fields) {
  const bots = [];
  for (const name of names) bots.push(await site.server.player({ name, bot: true }));
  const cup = await hostTournament(site.server, bots, fields);
  const page = await visitAs(site, cup.host, `#/t/${cup.id}`);
  await status(page, "Open for entries");
  return { cup, bots, page, asked: acceptDialogs(page) };
}

const named = (page, name) => ({ has: page.locator("th bdi").getByText(name, { exact: true }) });
export const standing = (page, name) => page.locator("#standings tr", named(page, name));
export const crossRow = (page, name) => page.locator("#crosstable tr", named(page, name));
