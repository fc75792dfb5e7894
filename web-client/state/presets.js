// The games that have names.

/** @type {Rules} */
const GOMOKU = { rows: 15, cols: 15, k: 5, rule: "freestyle", gravity: false, opening_rule: null };

/** @type {{id: string, name: string, rules: Rules}[]} an id is a value of the bots' `--game` */
export const PRESETS = [
  { id: "tic-tac-toe", name: "Tic-tac-toe", rules: { ...GOMOKU, rows: 3, cols: 3, k: 3 } },
  { id: "connect4", name: "Connect Four", rules: { ...GOMOKU, rows: 6, cols: 7, k: 4, gravity: true } },
  { id: "gomoku", name: "Gomoku", rules: GOMOKU },
  { id: "swap2", name: "Swap2", rules: { ...GOMOKU, rule: "exact", opening_rule: "swap2" } },
  { id: "renju", name: "Renju", rules: { ...GOMOKU, rule: "renju" } },
];

/** @type {(settings: Rules) => Rules} */
export function rulesOf({ rows, cols, k, rule, gravity, opening_rule }) {
  return { rows, cols, k, rule, gravity, opening_rule };
}

/** @type {(a: Rules, b: Rules) => boolean} */
export const haveSameRules = (a, b) => JSON.stringify(rulesOf(a)) === JSON.stringify(rulesOf(b));

/** @param {Rules} settings */
export const presetOf = (settings) => PRESETS.find(({ rules }) => haveSameRules(rules, settings));

/** @param {Rules} rules as an address names them: "gomoku", or else like "9x9-5-exact-swap2" */
export function idOfRules(rules) {
  const { rows, cols, k, rule, gravity, opening_rule } = rules;
  const parts = [`${rows}x${cols}`, k, rule, gravity && "gravity", opening_rule];
  return presetOf(rules)?.id ?? parts.filter(Boolean).join("-");
}
