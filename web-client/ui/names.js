// What the server takes as a name, in words that say how to mend one.

export const LONGEST_NAME = 32;
const CONTROL = /[\p{Cc}\u2028-\u202e\u2066-\u2069]/u;
const VISIBLE = /[^\p{Z}\p{Default_Ignorable_Code_Point}\p{Cf}\p{Mn}\p{Me}\u2800]/u;

/**
 * Why the server would refuse a name, or "".
 * @param {string} typed
 * @param {number} [longest]
 */
export function problemWithName(typed, longest = LONGEST_NAME) {
  const name = typed.trim().normalize();
  const { length } = [...name];
  if (length > longest) return `That name has ${length} characters. Shorten it to ${longest}.`;
  if (CONTROL.test(name)) return "That name has a hidden character, perhaps from pasting. Type it afresh.";
  return VISIBLE.test(name) ? "" : "A name needs a letter, a digit or a symbol.";
}
