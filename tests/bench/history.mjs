// Start-up and the history routes, with a thousand and with a million games stored, and a tenth as many rated bots.
import { inarowWith, percentile, printMachine, rounded } from "./rigging.mjs";

const sizes = [1000, 1_000_000];
const servers = sizes.map((games) => inarowWith(games));
printMachine();

/** The median time of `work` on each server, taking turns. */
async function compare(repeats, work) {
  const times = servers.map(() => []);
  for (let repeat = 0; repeat < repeats; repeat++) {
    for (const [index, server] of servers.entries()) {
      const began = performance.now();
      await work(server, sizes[index]);
      times[index].push(performance.now() - began);
    }
  }
  const [few, many] = times.map((each) => percentile(each, 0.5));
  return { "ms at 1,000": rounded(few), "ms at 1,000,000": rounded(many), ratio: rounded(many / few) };
}

for (const server of servers) await server.start();
const table = { "kill and start": await compare(9, (server) => server.restart()) };
for (const server of servers) [server.newest] = (await server.json("/api/games?limit=1")).games;
const routes = {
  "one game": (server) => `/api/games/${server.newest.game}`,
  "the newest page": () => "/api/games",
  "a page halfway back": (_, games) => `/api/games?cursor=${games / 2}`,
  "games being played": () => "/api/games?status=playing",
  "a player's last game": (server) => `/api/games?limit=1&player=${server.newest.players.x.id}`,
  "the leaderboard": () => "/api/leaderboard",
  "the leaderboard of people": () => "/api/leaderboard?who=humans",
};
for (const [name, path] of Object.entries(routes)) {
  table[name] = await compare(300, (server, games) => server.json(path(server, games)));
}
console.table(table);
for (const server of servers) await server.close();
