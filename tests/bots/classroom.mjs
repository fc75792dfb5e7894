// Thirty example bots, run from one folder, who have entered a double round robin.
import { tempFolder } from "../e2e/support/server.mjs";
import { commands, createTournament, entrants, startBot } from "./programs.mjs";

export const classSize = 30;
export const gamesInAll = classSize * (classSize - 1);

export async function gatherClass(t, server) {
  const teacher = await server.player({ name: "Teacher" });
  const tournament = await createTournament(teacher);
  const cwd = tempFolder();
  const bots = Array.from({ length: classSize }, (_, index) => {
    const command = index % 2 ? commands.javascript : commands.python;
    return startBot(t, command, { url: server.wsUrl, name: `Bot ${index}`, tournament }, { cwd });
  });
  await entrants(teacher, classSize);
  return { teacher, tournament, bots };
}
