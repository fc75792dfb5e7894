// The form's roster, which shows how it read the text.

import { byId, element, setText } from "../../browser/dom.js";
import { counted } from "../../ui/words.js";
import { readRoster } from "./roster.js";

const NO_ROSTER =
  "With a roster, each name gets a code and nobody else can enter. Without, anyone with the link can.";

/** @param {import("./roster.js").Roster} roster */
function describeRoster({ names, hasHeading }) {
  if (names.length === 0) return NO_ROSTER;
  const sentences = [
    `${counted(names.length, "name")}, each with a code to enter by.`,
    hasHeading && "The heading is left out.",
    new Set(names).size < names.length && "A namesake gets “(2)”.",
  ];
  return sentences.filter(Boolean).join(" ");
}

export function createRosterField() {
  const field = byId("roster", HTMLTextAreaElement);
  /** @type {string[]} */
  let names = [];

  /** @param {import("./roster.js").Roster} roster */
  function use(roster) {
    names = roster.problem ? [] : roster.names;
    field.setCustomValidity(roster.problem);
    setText("roster-note", roster.problem || describeRoster(roster));
    byId("roster-note").classList.toggle("warning", roster.problem !== "");
    byId("roster-names").replaceChildren(...names.map((name) => element("li", { dir: "auto" }, name)));
  }

  field.addEventListener("input", () => use(readRoster(field.value)));
  use(readRoster(field.value));

  return {
    size: () => names.length,
    /** @returns {Protocol.TournamentCreateRequest["roster"]} */
    read: () => (names.length > 0 ? [names[0], ...names.slice(1)] : undefined),
    /** @param {string[]} given names that the server has taken before, which need no reading */
    fill(given) {
      field.value = given.join("\n");
      use({ names: given, hasHeading: false, problem: "" });
    },
  };
}
