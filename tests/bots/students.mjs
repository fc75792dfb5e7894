// What a student has: a folder with a downloaded example in it, and code of their own in its language.
import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root, tempFolder } from "../e2e/support/server.mjs";
import { commands } from "./programs.mjs";

export const languages = {
  python: {
    interpreter: commands.python[0],
    client: "inarow_bot.py",
    strategy: "my_bot.py",
    releasedClient: "bot.py",
    /** A strategy that runs `onFirstCall`, if no earlier run in this folder has, and then plays on. */
    failsOnce: (onFirstCall) => `import os, sys
def choose_move(board, side, game):
    if not os.path.exists("called"):
        open("called", "w").close()
        ${onFirstCall}
    return game["legal_moves"][0]
`,
  },
  javascript: {
    interpreter: commands.javascript[0],
    client: "inarow_bot.mjs",
    strategy: "my_bot.mjs",
    releasedClient: "bot.mjs",
    failsOnce: (onFirstCall) => `import { existsSync, writeFileSync } from "node:fs";
export async function choose_move(board, side, game) {
  if (!existsSync("called")) {
    writeFileSync("called", "");
    ${onFirstCall};
  }
  return game.legal_moves[0];
}
`,
  },
};

/** Downloads the client into a new folder, beside `files`. Gives the folder, and the command to run there. */
export async function setUpStudent(server, { interpreter, client }, files = {}) {
  const cwd = tempFolder();
  symlinkSync(join(root, "node_modules"), join(cwd, "node_modules"));
  writeFileSync(join(cwd, client), (await server.http(`/examples/${client}`)).bytes);
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  return { cwd, command: [interpreter, client] };
}
