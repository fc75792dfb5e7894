import assert from "node:assert/strict";
import { assertHas, autoplay, cells, invited, newPlayers, nextTable, play, watch } from "./support/games.mjs";
import { startServer } from "./support/server.mjs";
import { it, topic } from "./support/topic.mjs";
import { assertRoundRobin, hostTournament, rowOf } from "./support/tournaments.mjs";

const playing = async (server, count) => (await newPlayers(server, count)).map((bot) => autoplay(bot));
const gamesOf = (games, { id }) => games.filter(({ x, o }) => x === id || o === id);
const seen = (cup, entrant, state) => cup.host.next((m) => m.standings && rowOf(m, entrant)?.state === state);

/** A started tournament of three who play, and one who entered and went offline. */
async function withAbsentee(server) {
  const [absent, present] = [await server.player(), await playing(server, 3)];
  const cup = await hostTournament(server, [absent, ...present]);
  absent.drop();
  await seen(cup, absent, "offline");
  await cup.ask("start");
  return { cup, absent };
}

topic("absent entrants", () => {
  it("passes over one who is offline, until they come back", async (t) => {
    const server = await startServer(t, ["--grace", 600]);
    const { cup, absent } = await withAbsentee(server);
    assertHas(await cup.reaches({ games_played: 6 }), { status: "running", live: [] });
    autoplay(await server.player({ token: absent.token }));
    const final = await cup.reaches({ status: "finished" });
    assertRoundRobin(final, await cup.games());
    assertHas(rowOf(final, absent), { wins: 3, losses: 3 });
  });

  it("stores their games as forfeits once nothing else is left and the grace has passed", async (t) => {
    const server = await startServer(t, ["--grace", 0.2]);
    const { cup, absent } = await withAbsentee(server);
    const final = await cup.reaches({ status: "finished" });
    const games = await cup.games();
    assertRoundRobin(final, games);
    assertHas(rowOf(final, absent), { losses: 6, rank: 4 });
    assert.deepEqual(gamesOf(games, absent), games.slice(6));
    assertHas(await server.json(`/api/games/${games[6].game}`), {
      moves: [],
      reason: "abandoned",
      detail: "forfeit",
      tournament: cup.id,
    });
  });

  it("forfeits the games of those who leave or are removed, with no points between them", async (t) => {
    const server = await startServer(t, ["--grace", 600]);
    const [leaver, removed] = await newPlayers(server, 2);
    const cup = await hostTournament(server, [leaver, removed, ...(await playing(server, 3))]);
    await cup.ask("start");
    await cup.ask("leave", leaver);
    await cup.ask("remove", cup.host, { player: removed.id });
    const final = await cup.reaches({ status: "finished" });
    assertHas(rowOf(final, leaver), { state: "left", points: 0 });
    assert.equal(rowOf(final, removed).state, "removed");
    assert.deepEqual(
      final.standings.slice(0, 3).map((row) => row.points),
      [6, 6, 6],
    );
    assert.equal(final.games_played, 20);
  });

  it("pauses itself rather than forfeit when more than half are offline", async (t) => {
    const server = await startServer(t, ["--grace", 0.2]);
    const absent = await newPlayers(server, 2);
    const present = await server.player();
    const cup = await hostTournament(server, [...absent, present]);
    for (const entrant of absent) {
      entrant.drop();
      await seen(cup, entrant, "offline");
    }
    await cup.ask("start");
    assertHas(await cup.reaches({ status: "paused" }), { paused_by: "offline", games_played: 0 });
    await server.restart({ flags: ["--grace", 600] });
    cup.host = await server.player({ token: cup.host.token });
    await cup.reaches({ status: "paused" });
    for (const { token } of [...absent, present]) autoplay(await server.player({ token }));
    assertRoundRobin(await cup.reaches({ status: "finished" }), await cup.games());
  });

  it("passes over one who abandons three games running, until they reconnect", async (t) => {
    const server = await startServer(t, ["--first-move-timeout", 2, "--grace", 600]);
    const hung = await server.player();
    const cup = await hostTournament(server, [hung, ...(await playing(server, 1))], { games_per_pair: 6 });
    await cup.ask("start");
    assertHas(await seen(cup, hung, "stalled"), { games_played: 3, live: [] });
    await hung.close();
    autoplay(await server.player({ token: hung.token }));
    const final = await cup.reaches({ status: "finished" });
    const games = await cup.games();
    assertRoundRobin(final, games);
    assert.deepEqual(
      games.map((game) => game.reason),
      [...Array(3).fill("abandoned"), ...Array(3).fill("line")],
    );
  });

  it("passes over one who is in another timed game, until it ends", async (t) => {
    const server = await startServer(t, ["--grace", 600]);
    const { game, x: busy, o: friend } = await invited(server, { time: { move_ms: 600000 } });
    const cup = await hostTournament(server, [busy, ...(await playing(server, 2))]);
    await cup.ask("start");
    const waiting = await cup.reaches({ games_played: 2, live: [] });
    assertHas(rowOf(waiting, busy), { state: "playing", busy: true, losses: 0 });
    await friend.ask({ type: "resign", game }, "over");
    await busy.next("over");
    autoplay(busy);
    assertRoundRobin(await cup.reaches({ status: "finished" }), await cup.games());
  });

  for (const [verb, ending] of [
    ["leave", { reason: "abandoned", detail: "left" }],
    ["remove", { reason: "abandoned", detail: "removed" }],
    ["cancel", { reason: "cancelled", detail: "tournament_ended" }],
  ]) {
    it(`says that a game ended by tournament_${verb}`, async (t) => {
      const server = await startServer(t);
      const entrants = await newPlayers(server, 2);
      const cup = await hostTournament(server, entrants);
      await cup.ask("start");
      const { game, x, o } = await nextTable(...entrants);
      await cup.ask(verb, verb === "leave" ? x : cup.host, { player: x.id });
      assertHas(await o.next("over"), ending);
      assertHas(await server.json(`/api/games/${game}`), ending);
    });
  }

  it("plays an aborted game again", async (t) => {
    const server = await startServer(t, ["--grace", 2]);
    const entrants = await newPlayers(server, 2);
    const cup = await hostTournament(server, entrants);
    await cup.ask("start");
    const table = await nextTable(...entrants);
    await play(table, cells("00 11"));
    await watch(cup.host, table.game);
    for (const entrant of entrants) entrant.drop();
    assertHas(await cup.host.next("over"), { result: "aborted" });
    for (const back of await Promise.all(entrants.map(({ token }) => server.player({ token }))))
      autoplay(back);
    assertRoundRobin(await cup.reaches({ status: "finished" }), await cup.games());
  });
});

topic("tournament limits", () => {
  const create = { type: "tournament_create", name: "Cup" };

  it("limits unfinished tournaments by host and in all, also after a restart", async (t) => {
    const server = await startServer(t, ["--max-tournaments-per-player", 1, "--max-tournaments", 2]);
    const cup = await hostTournament(server, []);
    await server.restart();
    cup.host = await server.player({ token: cup.host.token });
    await cup.host.refused(create, "too_many");
    await hostTournament(server, []);
    await (await server.player()).refused(create, "too_many");
    await cup.ask("cancel");
    await cup.host.ask(create, { status: "open" });
  });

  it("expires one that never starts", async (t) => {
    const server = await startServer(t, ["--tournament-expiry", 0.2, "--max-tournaments", 1]);
    const cup = await hostTournament(server, []);
    await cup.reaches({ status: "finished" });
    await cup.host.ask(create, { status: "open" });
  });

  it("expires one that paused itself", async (t) => {
    const server = await startServer(t, ["--grace", 0.1, "--tournament-expiry", 3, "--max-tournaments", 1]);
    const entrants = await newPlayers(server, 2);
    const cup = await hostTournament(server, entrants);
    for (const entrant of entrants) entrant.drop();
    await cup.host.next((m) => m.standings?.filter((row) => row.state === "offline").length === 2);
    await cup.ask("start");
    await cup.reaches({ status: "paused", paused_by: "offline" });
    assertHas(await cup.reaches({ status: "finished" }), { games_played: 0 });
    await cup.host.ask(create, { status: "open" });
  });

  it("shows others nothing that an entrant typed in a refused request", async (t) => {
    const server = await startServer(t);
    const entrant = await server.player();
    const cup = await hostTournament(server, [entrant]);
    const typed = "\u202eTYPED".repeat(1000);
    for (const request of [
      { type: "seek", [typed]: 1 },
      { type: "seek", [`be left out: the fields here are ${typed}`]: 1 },
      { type: "seek", time: { [typed]: 1 } },
      { type: "seek", rule: typed },
      { type: "rename", name: typed },
      { type: "watch", game: "TYPED" },
      { type: "TYPED" },
      `{"${typed}":1e999}`,
      typed,
    ]) {
      const { code } = await entrant.attempt(request, "error");
      const { last_error } = rowOf(await server.json(`/api/tournaments/${cup.id}`), entrant);
      assert.equal(last_error.code, code);
      assert.doesNotMatch(last_error.message, /TYPED/);
    }
  });

  it("takes 128 entrants and 20,000 games", async (t) => {
    const server = await startServer(t);
    const players = await newPlayers(server, 129);
    const long = await hostTournament(server, players.slice(0, 2), { games_per_pair: 20000 });
    await players[2].refused(long.request("enter"), "too_many");
    await long.host.refused({ ...create, games_per_pair: 20002 }, "bad_field");
    const wide = await hostTournament(server, players.slice(1));
    await players[0].refused(wide.request("enter"), "too_many");
    assertHas(await wide.ask("start"), { games_total: 128 * 127 });
  });

  it("gives a tournament its games whatever the other limits say", async (t) => {
    const limits = ["--max-games-per-player", 1, "--max-rooms", 1, "--game-rate", 0.001, "--game-burst", 1];
    const server = await startServer(t, limits);
    const entrants = await newPlayers(server, 4);
    await entrants[0].ask({ type: "create" }, "state");
    const cup = await hostTournament(
      server,
      entrants.map((entrant) => autoplay(entrant)),
    );
    await cup.ask("start");
    assertRoundRobin(await cup.reaches({ status: "finished" }), await cup.games());
  });
});
