// Storage can throw; then the page lives on its memory.

/** @param {string} key @param {string} [value] to write; "" forgets @param {boolean} [tab] this tab alone */
export function stored(key, value, tab) {
  try {
    const area = tab ? sessionStorage : localStorage;
    const name = `inarow${new URL(".", location.href).pathname}${key}`;
    if (value !== undefined) area.setItem(name, value);
    return area.getItem(name) ?? "";
  } catch {
    return "";
  }
}
