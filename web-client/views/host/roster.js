// Reads a class's names from text that was typed, or pasted from a spreadsheet or a document.
import { LONGEST_NAME, problemWithName } from "../../ui/names.js";

const FEWEST_NAMES = 2;
const MOST_NAMES = 128;
const LONGEST_TEXT = 100_000;

const LINE_END = /\r\n?|[\v\u2028\u2029]/g;
const NAME_HEADING =
  /^((first|last|given|family|full|student|pupil|player|team)[ _]?)?(names?|students?|pupils?|players?):?$|^(sur|fore)name$/i;
const LIST_MARKER = /^(\d+[.)]|[-*•–])\s/;
/** What a class list has beside its names: numbers, dates and e-mail addresses. */
const NOT_A_NAME = /^[\d ./-]+$|^[^@ ]+@[^@ ]+$|^[*•–]$/;
const DIRECTION_MARKS = /[\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069]/g;

/**
 * @typedef {object} Roster
 * @property {string[]} names none if the text is blank
 * @property {boolean} hasHeading whether the first line was left out as one
 * @property {string} problem why the names can't be used, or ""
 */

/** @param {string} text */
const tidy = (text) =>
  text
    .replace(DIRECTION_MARKS, "")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .normalize();

/**
 * The rows that hold anything. A cell in quotes may have separators and line breaks in it.
 * @param {string} text
 * @param {string} separators each character is one
 */
function splitRows(text, separators) {
  const cell = new RegExp(`(?: *"((?:[^"]|"")*)" *|([^${separators}\n]*))([${separators}\n]|$)`, "gy");
  /** @type {string[][]} */
  const rows = [[]];
  for (const [, quoted, plain, end] of text.matchAll(cell)) {
    rows[rows.length - 1].push(tidy(quoted?.replaceAll('""', '"') ?? plain));
    if (end === "\n") rows.push([]);
  }
  return rows.filter((cells) => cells.some(Boolean));
}

/** @param {string[][]} rows only a title can stand above the headings */
const findHeadings = (rows) =>
  rows.slice(0, 3).findIndex((cells) => cells.some((cell) => NAME_HEADING.test(cell)));

/**
 * One row for each person.
 * @param {string} text
 */
function readRows(text) {
  const anyhow = splitRows(text, "\t;,");
  // One line is a row of names, not one person.
  if (anyhow.length === 1) return anyhow[0].map((name) => [name]);
  const unquoted = text.replace(/"[^"]*"/g, "…");
  const separator = [..."\t;"].find((character) => unquoted.includes(character));
  // A comma with a space after it is part of a name, as in "Fox, Red", unless the headings have one too.
  const hasCommaColumns = /,\S/.test(unquoted) || anyhow[findHeadings(anyhow)]?.length > 1;
  return splitRows(text, separator ?? (hasCommaColumns ? "," : ""));
}

/** @param {string[]} cells of one person */
function nameFrom(cells) {
  const filled = cells.filter(Boolean);
  const wordy = filled.filter((cell) => !NOT_A_NAME.test(cell));
  return (wordy.length > 0 ? wordy.join(" ") : (filled[0] ?? "")).replace(LIST_MARKER, "");
}

/**
 * @param {string[]} names
 * @param {boolean} hasHeading
 */
function problemWith(names, hasHeading) {
  const long = names.find((name) => [...name].length > LONGEST_NAME);
  if (long) {
    const start = [...long].slice(0, LONGEST_NAME).join("");
    return `“${start}…” is over ${LONGEST_NAME} characters. Shorten it, or paste only the columns with names.`;
  }
  const bad = names.findIndex((name) => problemWithName(name));
  if (bad >= 0) return `Name ${bad + 1} can’t be used. ${problemWithName(names[bad])}`;
  if (names.length > MOST_NAMES) return `That is ${names.length} names, and a roster holds ${MOST_NAMES}.`;
  const isTooShort = names.length < FEWEST_NAMES && (names.length > 0 || hasHeading);
  return isTooShort ? `A roster needs at least ${FEWEST_NAMES} names, one a line.` : "";
}

/**
 * @param {string} text
 * @returns {Roster}
 */
export function readRoster(text) {
  if (text.length > LONGEST_TEXT) {
    return {
      names: [],
      hasHeading: false,
      problem: "That is too much text. Paste only the columns with names.",
    };
  }
  const rows = readRows(text.replace(LINE_END, "\n").trimEnd());
  const headingRow = findHeadings(rows);
  const hasHeading = headingRow >= 0;
  const holdsNames = (/** @type {number} */ column) =>
    !hasHeading || NAME_HEADING.test(rows[headingRow][column] ?? "");
  const names = rows
    .slice(headingRow + 1)
    .map((cells) => nameFrom(cells.filter((_, column) => holdsNames(column))))
    .filter(Boolean);
  return { names, hasHeading, problem: problemWith(names, hasHeading) };
}
