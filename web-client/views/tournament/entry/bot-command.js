// The commands with which a student enters a bot. None of them writes to a file that a student edits.
import { byId, element, onClick, setText } from "../../../browser/dom.js";
import { identity } from "../../../net/identity.js";
import { presetOf } from "../../../state/presets.js";
import { copyTextOf } from "../../../ui/share.js";

/** @typedef {{language: string, system: string}} Setup the values of the page's two menus */

/** A link can bring any text as its code, and only this much may reach a terminal. */
const CODE = /^[a-z\d][a-z\d-]{0,39}$/i;

/** @type {Record<string, Record<string, {install: string, interpreter: string}>>} by language and system */
const TOOLS = {
  py: {
    debian: { install: "sudo apt install python3-websockets", interpreter: "python3" },
    // Homebrew's Python installs packages only into a virtual environment.
    macos: {
      install: "python3 -m venv .venv && .venv/bin/pip install websockets",
      interpreter: ".venv/bin/python",
    },
    windows: { install: "py -m pip install websockets", interpreter: "py" },
  },
  mjs: {
    debian: { install: "npm install ws", interpreter: "node" },
    macos: { install: "npm install ws", interpreter: "node" },
    // PowerShell refuses to run npm's script unless told otherwise.
    windows: { install: "npm.cmd install ws", interpreter: "node" },
  },
};

/**
 * Three lines, each in pieces that must not be broken: install, download and run.
 * @param {string} id the tournament's
 * @param {Setup} setup
 * @param {string} [code] a roster's, which takes the place of a name
 */
export function botCommands(id, { language, system }, code) {
  const { install, interpreter } = TOOLS[language][system];
  const server = new URL(".", location.origin + location.pathname).href;
  const file = `inarow_bot.${language}`;
  // In Windows PowerShell, "curl" is another command.
  const curl = system === "windows" ? "curl.exe" : "curl";
  const who = code ? `--code ${code}` : '--name "Your Name"';
  const run = [
    `${interpreter} ${file}`,
    `--url ${server.replace(/^http/, "ws")}ws`,
    who,
    `--tournament ${id}`,
  ];
  if (identity.newcomersNeedCode) run.push("--join-code JOIN_CODE");
  return [[install], [`${curl} -O`, `${server}examples/${file}`], run];
}

/** The server never tells the page its code. */
export const explainJoinCode = () =>
  identity.newcomersNeedCode ? "Put the server’s join code for JOIN_CODE." : "";

/**
 * A line wraps only between its pieces, so that a flag stays with its value for those who type it.
 * @param {string[][]} commands
 */
export function commandLines(commands) {
  return commands.map((pieces, line) => {
    const lineEnd = line < commands.length - 1 ? "\n" : "";
    const texts = pieces.map((piece, index) => piece + (index < pieces.length - 1 ? " " : lineEnd));
    return element("div", { class: "command-line" }, ...texts.map((text) => element("span", {}, text)));
  });
}

/** @returns {Setup} */
export function chosenSetup() {
  return {
    language: byId("language", HTMLSelectElement).value,
    system: byId("system", HTMLSelectElement).value,
  };
}

function guessSystem() {
  if (navigator.userAgent.includes("Windows")) return "windows";
  return navigator.userAgent.includes("Macintosh") ? "macos" : "debian";
}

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
  const codeField = byId("code", HTMLInputElement);

  function draw() {
    const typed = codeField.value.replaceAll(" ", "");
    const codeInCommand = tournament.roster && (CODE.test(typed) ? typed : "CODE");
    const setup = chosenSetup();
    byId("command").replaceChildren(
      ...commandLines(botCommands(tournament.tournament, setup, codeInCommand)),
    );
    const sentences = [
      !codeInCommand && "Put your own name between the quotes.",
      codeInCommand === "CODE" && "Put your code for CODE.",
      explainJoinCode(),
      `The last line writes my_bot.${setup.language}, unless you have one: edit that, and run the line again.`,
    ];
    setText("needs", sentences.filter(Boolean).join(" "));
  }

  byId("system", HTMLSelectElement).value = guessSystem();
  draw();
  setText("practice", flagsFor(tournament));
  byId("how").addEventListener("change", draw);
  codeField.addEventListener("input", draw);
  onClick({ "copy-command": () => copyTextOf(byId("command")) });
}
