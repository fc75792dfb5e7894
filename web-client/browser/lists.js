// Updates a list so that focus stays with its row, and no click lands on a row that has only just come.
import { setAttributes } from "./dom.js";
import { SETTLING_MS } from "./stray-input.js";

/** @type {WeakMap<Element, number>} by row */
const settlingTimers = new WeakMap();

/** @param {Element} row */
const keyOf = (row) => row.getAttribute("data-key");

/**
 * Makes `old` equal to `fresh`, keeping each node that has a counterpart, and so its focus and its listeners.
 * @param {ChildNode} old
 * @param {ChildNode} fresh
 */
function patch(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (!(old instanceof Element && fresh instanceof Element) || old.tagName !== fresh.tagName) {
    return old.replaceWith(fresh);
  }
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) old.setAttribute(name, value);
  const children = [...fresh.childNodes];
  for (const [index, child] of children.entries()) {
    if (index < old.childNodes.length) patch(old.childNodes[index], child);
    else old.append(child);
  }
  while (old.childNodes.length > children.length) old.lastChild?.remove();
}

/**
 * Takes no clicks for a moment, since they were aimed at what was there before.
 * @param {Element} row
 */
export function settle(row) {
  clearTimeout(settlingTimers.get(row));
  row.toggleAttribute("data-settling", true);
  settlingTimers.set(
    row,
    window.setTimeout(() => row.removeAttribute("data-settling"), SETTLING_MS),
  );
}

/**
 * Moves focus to something that no key acts on, from where Tab goes on.
 * @param {HTMLElement} place
 */
function parkFocus(place) {
  place.tabIndex = -1;
  place.focus({ preventScroll: true });
}

/**
 * Gives `list` these rows. Each has a `data-key` that says what it is about.
 * @param {HTMLElement} list
 * @param {HTMLElement[]} freshRows
 */
export function updateList(list, freshRows) {
  const before = /** @type {HTMLElement[]} */ ([...list.children]);
  const byKey = new Map(before.map((row) => [keyOf(row), row]));
  const focusedAt = before.findIndex((row) => row.contains(document.activeElement));

  const rows = freshRows.map((fresh) => {
    const old = byKey.get(keyOf(fresh));
    if (!old) return fresh;
    byKey.delete(keyOf(fresh));
    // These two are this module's own.
    fresh.toggleAttribute("data-settling", old.hasAttribute("data-settling"));
    if (old.hasAttribute("tabindex")) setAttributes(fresh, { tabindex: -1 });
    patch(old, fresh);
    return old;
  });
  const kept = new Set(rows);
  for (const row of before) if (!kept.has(row)) row.remove();

  let next = list.firstElementChild;
  for (const [index, row] of rows.entries()) {
    // Moving a row would take the focus from it, so the others move around it.
    if (row === next || row === before[focusedAt]) next = row.nextElementSibling;
    else list.insertBefore(row, next);
    if (row !== before[index]) settle(row);
  }

  if (focusedAt < 0 || list.contains(document.activeElement)) return;
  const nearest = kept.has(before[focusedAt]) ? before[focusedAt] : (rows[focusedAt] ?? rows.at(-1));
  parkFocus(nearest ?? list.closest("section") ?? list);
}
