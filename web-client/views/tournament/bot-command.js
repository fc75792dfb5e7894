// The commands with which a student enters a bot.
import { byId, element, onClick, setText } from "../../browser/dom.js";
import { presetOf } from "../../state/presets.js";
import { copyTextOf } from "../../ui/share.js";

/** @type {Record<string, {file: string, interpreter: string, needs: string}>} */
const LANGUAGES = {
  py: { file: "bot.py", interpreter: "python3", needs: "pip install websockets" },
  mjs: { file: "bot.mjs", interpreter: "node", needs: "Node 22, or npm install ws" },
};

/**
 * A line wraps only between its pieces, so that a flag stays with its value for those who type it from a projector.
 * @param {string[]} pieces
 */
const commandLine = (pieces) => element("div", {}, ...pieces.map((piece) => element("span", {}, piece)));

/** @param {Rules} rules */
function flagsFor(rules) {
  const { rows, cols, k, rule, gravity, opening_rule } = rules;
  const preset = presetOf(rules);
  if (preset) return `--game ${preset.id}`;
  const flags = [
    rows === cols ? `--size ${rows}` : `--rows ${rows} --cols ${cols}`,
    `--k ${k}`,
    rule !== "freestyle" && `--rule ${rule}`,
    gravity && "--gravity",
    opening_rule && `--opening-rule ${opening_rule}`,
  ];
  return flags.filter(Boolean).join(" ");
}

/** @param {Tournament} tournament */
export function showBotCommand(tournament) {
  const id = tournament.tournament;
  const language = byId("language", HTMLSelectElement);
  const server = new URL(".", location.origin + location.pathname).href;

  function draw() {
    const { file, interpreter, needs } = LANGUAGES[language.value];
    const socket = `${server.replace(/^http/, "ws")}ws`;
    byId("command").replaceChildren(
      commandLine([`curl -O ${server}examples/${file}\n`]),
      commandLine([`${interpreter} ${file} `, `--url ${socket} `, "--name NAME ", `--tournament ${id}`]),
    );
    setText("needs", `Put your name for NAME. Needs ${needs}.`);
  }

  draw();
  setText("practice", flagsFor(tournament));
  language.addEventListener("change", draw);
  onClick({ "copy-command": () => copyTextOf(byId("command")) });
}
