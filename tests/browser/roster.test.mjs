import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test as unitTest } from "node:test";
import { readRoster } from "../../web-client/views/host/roster.js";
import { autoplay } from "../e2e/support/games.mjs";
import { eventually } from "../e2e/support/waiting.mjs";
import { pasteIntoShell } from "./support/bots.mjs";
import { PHONE } from "./support/browser.mjs";
import { acceptDialogs, create, crossRow, entrant, hosted, standing } from "./support/hosting.mjs";
import { button, press, sees, status } from "./support/page.mjs";
import { browserSuite } from "./support/suite.mjs";

unitTest("a roster reads the same however it was pasted", () => {
  for (const text of [
    "Red Fox\nZoë Owl",
    "\ufeff\r\n  Red  Fox \r\n\t\r\nZoe\u0308\u00a0Owl\r\n\r\n",
    "Red Fox\rZoë Owl",
    "Red\tFox\t\nZoë\tOwl\t\n",
    "Red Fox\tZoë Owl\n",
    "Red Fox, Zoë Owl",
    "1. Red Fox\n2) Zoë Owl",
    "•\tRed Fox\n- \u202aZoë Owl\u202c",
    "1041\tRed Fox\tfox@example.org\n1042\tZoë Owl\t2012-03-04",
    "Name\nRed Fox\nZoë Owl",
    "Period 3\n\nFirst name\tSurname\tForm\nRed\tFox\t9B\nZoë\tOwl\t9C",
    'id,"Student name",form\n1,"Red Fox",9B\n2,Zoë Owl,9C\n,,',
    "Red;Fox\nZoë;Owl",
    "id, name, form\n1, Red Fox, 9B\n2, Zoë Owl, 9C",
    'Name\tNote\n"Red\nFox"\t"late,\nagain"\nZoë Owl\t',
  ]) {
    const { names, problem } = readRoster(text);
    assert.deepEqual(
      { names, problem },
      { names: ["Red Fox", "Zoë Owl"], problem: "" },
      JSON.stringify(text),
    );
  }
  assert.deepEqual(readRoster('Fox, Red\n"Owl, Zoë"\nA "B" C\n1042').names, [
    "Fox, Red",
    "Owl, Zoë",
    'A "B" C',
    "1042",
  ]);
  assert.deepEqual(readRoster(" \n\t\n"), { names: [], hasHeading: false, problem: "" });
});

unitTest("a roster that can't be used says why", () => {
  assert.match(readRoster("Red Fox").problem, /at least 2 names/);
  assert.match(readRoster(`Owl\n${"🦊".repeat(33)}`).problem, /^“🦊+…” is over 32 characters/u);
  assert.equal(readRoster(`Owl\n${"🦊".repeat(32)}`).problem, "");
  assert.equal(readRoster("Owl\n".repeat(128)).problem, "");
  assert.match(readRoster("Owl\n".repeat(129)).problem, /129 names, and a roster holds 128/);
  assert.match(readRoster("Owl\n".repeat(100_000)).problem, /too much text/);
});

const shownCodes = (page) => page.locator("#code-rows code").allTextContents();

async function enterWith(page, code) {
  await page.getByLabel("Your code").fill(code);
  await press(page, /Enter as a player|Get back in/);
}

browserSuite("rosters", (test) => {
  test("codes stay hidden until asked for, and leave as slips and as a safe CSV", async (site, t) => {
    const page = await site.visit("#/host");
    const asked = acceptDialogs(page);
    await page.getByLabel("Roster").fill("Red Fox");
    await sees(page, "A roster needs at least 2 names");
    await page.getByLabel("Roster").fill('Name\r\nRed Fox\r\n\r\n=HYPERLINK("x")\r\nRed Fox\r\n');
    await sees(page, "3 names, each with a code to enter by. The heading is left out.");
    const id = await create(page, "Period 3");
    await sees(page, 'Not entered yet: Red Fox · =HYPERLINK("x") · Red Fox (2)');
    const hidden = await page.content();
    await press(page, "Show codes");
    const codes = await shownCodes(page);
    assert.equal(new Set(codes).size, 3);
    const holdsACode = (html) =>
      codes.some((code) => html.replaceAll("-", "").includes(code.replace("-", "")));
    assert.deepEqual([hidden, await page.content()].map(holdsACode), [false, true]);
    await page.getByRole("link", { name: "Big screen" }).click();
    await sees(page, "not entered");
    assert.equal(holdsACode(await page.content()), false);
    await page.getByRole("link", { name: "Close" }).click();

    await page.getByLabel("System").selectOption("Debian or Ubuntu");
    const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download codes")]);
    const lines = readFileSync(await download.path(), "utf8").split("\r\n");
    assert.equal(lines[0], '\ufeff"name","code","link","command"');
    assert.ok(lines[2].startsWith(`"'=HYPERLINK(""x"")","${codes[1]}",`), lines[2]);

    // A real print dialog would wait for a person.
    await page.evaluate(() => Object.assign(window, { print() {} }));
    await press(page, "Print slips");
    assert.equal(await page.locator("#slips").isVisible(), false);
    await page.emulateMedia({ media: "print" });
    assert.equal(await page.locator("#results").isVisible(), false);
    assert.deepEqual(await page.locator("#slips h2:visible code").allTextContents(), codes);
    pasteIntoShell(t, await page.locator("#slips pre").first().textContent());
    await page.emulateMedia({ media: "screen" });
    await page.evaluate(() => dispatchEvent(new Event("afterprint")));
    assert.equal(holdsACode(await page.content()), false);
    await standing(page, "Red Fox").getByText("ready").waitFor();

    const student = await site.visit(JSON.parse(`[${lines[3]}]`)[2], PHONE);
    await sees(student, `--code ${codes[2].replace("-", "")}`);
    await press(student, "Enter as a player");
    await sees(student, "You are in, as Red Fox (2).");
    assert.equal(student.url(), `${site.base}#/t/${id}`);
    assert.equal(await button(student, "Show codes").count(), 0);
    await status(page, "2 of 3 entered");
    await press(page, "Start");
    assert.match(asked[0], /^Not entered: =HYPERLINK\("x"\)\. They can’t enter after the start\./);
  });

  test("a new code ends the old one, for one student or for all", async (site) => {
    const { cup, page } = await hosted(site, [], { roster: ["Fox", "Owl"] });
    await press(page, "Show codes");
    const old = await shownCodes(page);
    await press(page, "New code for Fox");
    await eventually("a new code", async () => (await shownCodes(page))[0] !== old[0]);
    assert.equal((await shownCodes(page))[1], old[1]);

    // What follows the id in a link reaches the command only if it could be a code.
    const student = await site.visit(`#/t/${cup.id}/$(reboot)`);
    await sees(student, "--code CODE");
    await enterWith(student, old[0]);
    await student.locator("#code-error").getByText(/code/).waitFor();
    await press(page, "New codes for all");
    await eventually("new codes", async () => (await shownCodes(page))[1] !== old[1]);
    await enterWith(student, ` ${(await shownCodes(page))[1].toLowerCase()} `);
    await sees(student, "You are in, as Owl.");
  });

  test("a student gets back in from another browser, and keeps their results", async (site) => {
    const { cup, page } = await hosted(site, [], { roster: ["Fox", "Owl"], games_per_pair: 4 });
    const [fox, owl] = (await cup.ask("watch")).codes;
    autoplay(await entrant(site, cup.id, "Any", owl.code));
    const first = await site.visit(`#/t/${cup.id}`);
    await enterWith(first, fox.code);
    await status(page, "2 ready");
    await press(page, "Start");
    await first.getByRole("grid").waitFor();
    await cup.ask("pause");
    await press(first, "Resign");
    await press(first, "Yes, resign");
    await status(first, "You lost");

    const second = await site.visit(`#/t/${cup.id}`);
    await button(second, "Get back in").waitFor();
    await enterWith(second, fox.code);
    await sees(second, "You are 2nd of 2, with 0 points.");
    await sees(first, "Your code was used somewhere else");
    await crossRow(second, "Fox")
      .getByRole("link", { name: /^0: Fox as . against Owl/ })
      .waitFor();
    await press(page, "Resume");
    await status(second, "Your turn");
  });
});
