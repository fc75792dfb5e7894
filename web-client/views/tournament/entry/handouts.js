// A roster's codes as they leave the page: slips to print and cut, and a file for a spreadsheet.
import { byId, element } from "../../../browser/dom.js";
import { isMeantForPeople } from "../../../state/pace.js";
import { tournamentLink, wholeAddress } from "../../../ui/links.js";
import { botCommands, chosenSetup, commandLines, explainJoinCode } from "./bot-command.js";

/** Without it, Excel does not read the file as UTF-8. */
const BYTE_ORDER_MARK = "\ufeff";
const FORMULA_START = /^\s*[=+\-@＝＋－＠]/;

/** @param {string} code in halves, which are easier to copy, and which no spreadsheet takes for a number */
export const spaced = (code) => `${code.slice(0, 5)}-${code.slice(5)}`;

/** @param {string} text */
function csvField(text) {
  return `"${FORMULA_START.test(text) ? "'" : ""}${text.replaceAll('"', '""')}"`;
}

/** @param {Tournament} tournament */
export function downloadCodes({ tournament: id, codes = [] }) {
  const rows = codes.map(({ name, code }) => {
    const run = botCommands(id, chosenSetup(), spaced(code)).at(-1) ?? [];
    return [name, spaced(code), wholeAddress(`${tournamentLink(id)}/${code}`), run.join(" ")];
  });
  const lines = [["name", "code", "link", "command"], ...rows].map(
    (row) => `${row.map(csvField).join(",")}\r\n`,
  );
  const href = URL.createObjectURL(new Blob([BYTE_ORDER_MARK, ...lines], { type: "text/csv" }));
  element("a", { href, download: `${id}-codes.csv` }).click();
  URL.revokeObjectURL(href);
}

/**
 * @param {Tournament} tournament
 * @param {{name: string, code: string}} entry
 */
function slip(tournament, { name, code }) {
  const id = tournament.tournament;
  const qrCode = byId("qr", HTMLImageElement).src;
  const commands = commandLines(botCommands(id, chosenSetup(), spaced(code)));
  const text = element(
    "div",
    {},
    element("p", {}, element("bdi", {}, tournament.name)),
    element("h2", {}, element("bdi", {}, name), " ", element("code", {}, spaced(code))),
    element(
      "p",
      {},
      "Keep this code to yourself. Open ",
      element("code", {}, wholeAddress(tournamentLink(id))),
    ),
    !isMeantForPeople(tournament) && element("pre", {}, ...commands),
    !isMeantForPeople(tournament) && element("p", {}, explainJoinCode()),
  );
  return element("article", {}, text, qrCode && element("img", { src: qrCode, alt: "" }));
}

/**
 * The slips show only on paper, and leave the page once it is printed.
 * @param {Tournament} tournament
 * @param {AbortSignal} signal
 */
export function printSlips(tournament, signal) {
  document.getElementById("slips")?.remove();
  const slips = element(
    "div",
    { id: "slips" },
    ...(tournament.codes ?? []).map((entry) => slip(tournament, entry)),
  );
  byId("view").append(slips);
  addEventListener("afterprint", () => slips.remove(), { once: true, signal });
  print();
}
