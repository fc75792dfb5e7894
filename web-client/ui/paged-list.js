// A long list's filters and page, kept in the address so that Back and a reload return to them.
import { byId, element, onClick, setText, setVisible } from "../browser/dom.js";
import { idOfRules, PRESETS } from "../state/presets.js";
import { withFilters } from "./links.js";
import { nameGame } from "./words.js";

const RULES_ID = /^(\d+)x(\d+)-(\d+)-(freestyle|exact|renju)(-gravity)?(-swap2)?$/;

/**
 * The reverse of `idOfRules`.
 * @param {string} id
 * @returns {Rules | undefined}
 */
export function rulesOfId(id) {
  const [, rows, cols, k, rule, gravity, swap2] = id.match(RULES_ID) ?? [];
  if (!rule) return PRESETS.find((preset) => preset.id === id)?.rules;
  return {
    rows: Number(rows),
    cols: Number(cols),
    k: Number(k),
    rule: /** @type {Protocol.Rule} */ (rule),
    gravity: Boolean(gravity),
    opening_rule: swap2 ? "swap2" : null,
  };
}

/**
 * Adds to a menu of games those that it lacks.
 * @param {HTMLSelectElement} menu
 * @param {(Rules | undefined)[]} games
 */
export function addGameOptions(menu, games) {
  for (const rules of games) {
    if (!rules || [...menu.options].some(({ value }) => value === idOfRules(rules))) continue;
    menu.append(element("option", { value: idOfRules(rules) }, nameGame(rules)));
  }
}

/**
 * Needs `#filters`, a form of menus with one named "game", and `#pages` with `#previous`, `#page` and `#next`.
 * @param {object} options
 * @param {string} options.link the view's address without filters
 * @param {string} options.filters from the address
 * @param {() => void} options.onChange
 */
export function createPagedList({ link, filters, onChange }) {
  const form = byId("filters", HTMLFormElement);
  const menus = [...form.querySelectorAll("select")];
  const given = new URLSearchParams(filters);
  let cursor = given.get("from") ?? "";
  /** @type {string[]} the cursors of the pages before. A copied link has none, and so leads back to the first */
  let earlier = history.state?.earlierPages ?? [];
  /** @type {string | null} */
  let next = null;

  const values = () => Object.fromEntries(menus.map(({ name, value }) => [name, value]));

  /** @param {"pushState" | "replaceState"} how a page is a step for Back to undo, and a filter is not */
  function go(how) {
    next = null;
    history[how]({ earlierPages: earlier }, "", withFilters(link, { ...values(), from: cursor }));
    onChange();
  }

  /** @param {string} to a cursor */
  function turnPage(to) {
    cursor = to;
    go("pushState");
    // The button that was pressed may be about to go, and the new page is read from its top.
    form.tabIndex = -1;
    form.focus();
  }

  addGameOptions(form.game, [...PRESETS.map(({ rules }) => rules), rulesOfId(given.get("game") ?? "")]);
  for (const menu of menus) {
    menu.value = given.get(menu.name) ?? "";
    if (menu.selectedIndex < 0) menu.selectedIndex = 0;
  }
  form.addEventListener("change", () => {
    cursor = "";
    earlier = [];
    go("replaceState");
  });
  onClick({
    previous: () => turnPage(earlier.pop() ?? ""),
    next() {
      if (!next) return;
      if (cursor === "" || earlier.length > 0) earlier.push(cursor);
      turnPage(next);
    },
  });

  return {
    values,
    cursor: () => cursor,
    /** @param {string | null} nextCursor */
    draw(nextCursor) {
      next = nextCursor;
      const isNumbered = cursor === "" || earlier.length > 0;
      setText("page", isNumbered ? `Page ${earlier.length + 1}` : "");
      setText("previous", isNumbered ? "Previous" : "First page");
      byId("previous", HTMLButtonElement).disabled = cursor === "";
      byId("next", HTMLButtonElement).disabled = !next;
      setVisible({ pages: cursor || next });
    },
  };
}
