// Hosts a tournament for a test, and recounts its standings from the stored games.
import assert from "node:assert/strict";
import { assertHas } from "./games.mjs";

/** A tournament with these entrants, not yet started. `ask(verb)` sends tournament_VERB, as the host by default. */
export async function hostTournament(server, entrants, fields = {}) {
  const host = await server.player();
  const { tournament } = await host.ask({ type: "tournament_create", name: "Cup", ...fields }, "tournament");
  const cup = {
    id: tournament,
    host,
    request: (verb, more) => ({ type: `tournament_${verb}`, tournament, ...more }),
    /** Updates look like answers, so this gives the tournament as it is once the request is done. */
    async ask(verb, client = cup.host, more = {}) {
      const from = client.received.length;
      client.send(cup.request(verb, more));
      await client.ask({ type: "ping" }, "pong");
      const answer = client.received.slice(from).findLast((message) => message.type === "tournament");
      assert.ok(answer, `tournament_${verb} got no answer`);
      return answer;
    },
    /** The next update with these fields. */
    reaches: (fields) => cup.host.next({ type: "tournament", tournament, ...fields }),
    games: async () => (await server.json(`/api/tournaments/${tournament}/games`)).games,
  };
  for (const entrant of entrants) await cup.ask("enter", entrant);
  return cup;
}

/** The next update in which the entrant has this state. */
export const seen = (cup, entrant, state) =>
  cup.host.next((m) => m.standings && rowOf(m, entrant)?.state === state);

/** The entrants go offline, and the host has heard so. */
export async function goOffline(cup, ...entrants) {
  for (const entrant of entrants) entrant.drop();
  await cup.host.next(
    (m) => m.standings && entrants.every((entrant) => rowOf(m, entrant)?.state === "offline"),
  );
}

export const rowOf = ({ standings }, { id }) => standings.find((row) => row.player.id === id);

/** Asserts that each pair met equally often with each colour, and that the standings follow from the games. */
export function assertRoundRobin({ standings, games_per_pair }, stored) {
  const games = stored.filter((game) => game.result !== "aborted");
  const ids = standings.map((row) => row.player.id);
  const pairs = ids.flatMap((x) => ids.filter((o) => o !== x).map((o) => `${x} ${o}`));
  const expected = pairs.flatMap((pair) => Array(games_per_pair / 2).fill(pair));
  assert.deepEqual(games.map(({ x, o }) => `${x} ${o}`).sort(), expected.sort());

  const scoresOf = (id) =>
    games
      .filter(({ x, o }) => x === id || o === id)
      .map((game) => ({
        against: game.x === id ? game.o : game.x,
        score: game.result === "draw" ? 0.5 : Number(game[game.result] === id),
      }));
  const pointsOf = (id) => scoresOf(id).reduce((sum, { score }) => sum + score, 0);
  for (const row of standings) {
    const scores = scoresOf(row.player.id);
    const [wins, draws, losses] = [1, 0.5, 0].map(
      (value) => scores.filter(({ score }) => score === value).length,
    );
    const sonneborn_berger = scores.reduce((sum, { against, score }) => sum + score * pointsOf(against), 0);
    assertHas(row, { points: wins + draws / 2, wins, draws, losses, sonneborn_berger });
  }
  const byMerit = (a, b) => b.points - a.points || b.sonneborn_berger - a.sonneborn_berger || b.wins - a.wins;
  assert.deepEqual(standings, [...standings].sort(byMerit));
  for (const row of standings) {
    assert.equal(row.rank, 1 + standings.filter((other) => byMerit(other, row) < 0).length);
  }
}
