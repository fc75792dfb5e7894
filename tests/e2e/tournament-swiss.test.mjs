import assert from "node:assert/strict";
import { assertHas, autoplay, newPlayers } from "./support/games.mjs";
import { startServer } from "./support/server.mjs";
import { it, topic } from "./support/topic.mjs";
import { hostTournament, rowOf } from "./support/tournaments.mjs";

const playing = async (server, count) => (await newPlayers(server, count)).map((bot) => autoplay(bot));
const pairOf = ({ x, o }) => [x, o].sort().join(" ");

function resignToGreaterIds(client) {
  client.socket.on("message", (data) => {
    const { type, game, players } = JSON.parse(data);
    if (type === "state" && (players.x.id > client.id || players.o.id > client.id))
      client.send({ type: "resign", game });
  });
}

/** Asserts that nobody met twice or played twice in a round, and recounts points and Buchholz. */
function assertSwiss({ standings }, games) {
  assert.equal(new Set(games.map(pairOf)).size, games.length);
  assert.equal(new Set(games.flatMap(({ x, o, round }) => [x + round, o + round])).size, 2 * games.length);
  const pointsOf = (id) => rowOf({ standings }, { id }).points;
  for (const { player, points, byes, buchholz } of standings) {
    const own = games.filter(({ x, o }) => x === player.id || o === player.id);
    assert.equal(points, own.filter((game) => game[game.result] === player.id).length + byes);
    assert.equal(
      buchholz,
      own.reduce((sum, { x, o }) => sum + pointsOf(x === player.id ? o : x), 0),
    );
  }
  assert.deepEqual(
    standings,
    [...standings].sort((a, b) => b.points - a.points || b.buchholz - a.buchholz),
  );
}

topic("Swiss tournaments", () => {
  it("gives sixteen people four rounds, with like scores together", async (t) => {
    const server = await startServer(t);
    const entrants = await newPlayers(server, 16);
    // Two games a pairing leave colours nothing to ask, so only scores count.
    const cup = await hostTournament(server, entrants, { format: "swiss", rounds: 4, games_per_pair: 2 });
    for (const entrant of entrants) resignToGreaterIds(entrant);
    assertHas(await cup.ask("watch"), { format: "swiss", round: 0, games_total: 64 });
    await cup.ask("start");
    const final = await cup.reaches({ status: "finished" });
    assertHas(final, { round: 4, games_played: 64, games_total: 64 });
    // No game is drawn, so only pairing equal scores gives these.
    assert.equal(final.standings.map((row) => row.points).join(""), "8666644444422220");
  });

  it("waits for its host between rounds, takes a late entry, and survives kills", async (t) => {
    const server = await startServer(t);
    let entrants = await playing(server, 5);
    const cup = await hostTournament(server, entrants, { format: "swiss", rounds: 3, auto_rounds: false });
    await cup.ask("start");
    const between = await cup.reaches({ round: 1, awaits_next_round: true });
    assertHas(rowOf(between, { id: between.bye }), { points: 1, byes: 1, wins: 0, elo: null });

    const restart = async () => {
      await server.restart();
      entrants = await Promise.all(entrants.map(({ token }) => server.player({ token })));
      cup.host = await server.player({ token: cup.host.token });
      return cup.reaches({});
    };
    assert.deepEqual(await restart(), between);
    entrants.push(await server.player());
    assertHas(rowOf(await cup.ask("enter", entrants[5]), entrants[5]), { points: 0, state: "ready" });
    const { pairings, bye } = await cup.ask("next_round");
    assert.deepEqual([pairings.length, bye], [3, undefined]);
    await cup.host.refused(cup.request("next_round"), "wrong_status");

    assertHas(await restart(), { round: 2, pairings });
    for (const entrant of entrants) autoplay(entrant);
    await cup.reaches({ round: 2, awaits_next_round: true });
    await cup.ask("next_round");
    await (await server.player()).refused(cup.request("enter"), "wrong_status");
    const final = await cup.reaches({ status: "finished" });
    const games = await cup.games();
    assertSwiss(final, games);
    assert.equal(games.map(({ round }) => round).join(""), "11222333");
  });

  it("finishes early when everyone has met", async (t) => {
    const server = await startServer(t);
    const fields = { format: "swiss", rounds: 9, games_per_pair: 2 };
    const cup = await hostTournament(server, await playing(server, 3), fields);
    await cup.ask("start");
    const final = await cup.reaches({ status: "finished" });
    assertHas(final, { round: 3, games_played: 6, games_total: 6 });
    for (const row of final.standings) assertHas(row, { points: 4, byes: 1, wins: 2, losses: 2 });
  });

  it("refuses settings that don't fit the format", async (t) => {
    const host = await (await startServer(t)).player();
    for (const [field, fields] of [
      ["format", { format: "knockout" }],
      ["rounds", { rounds: 3 }],
      ["auto_rounds", { auto_rounds: false }],
      ["rounds", { format: "swiss", rounds: 0 }],
      ["rounds", { format: "swiss", rounds: 51 }],
      ["games_per_pair", { format: "swiss", games_per_pair: 3 }],
      ["games_per_pair", { format: "swiss", rounds: 50, games_per_pair: 20000 }],
      ["first_move_ms", { first_move_ms: 99 }],
    ]) {
      const error = await host.refused({ type: "tournament_create", name: "Cup", ...fields }, "bad_field");
      assert.equal(error.field, field);
    }
  });
});
