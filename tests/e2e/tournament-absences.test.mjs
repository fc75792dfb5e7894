import assert from "node:assert/strict";
import {
  assertHas,
  autoplay,
  cells,
  invited,
  newPlayers,
  nextTable,
  play,
  resume,
  watch,
} from "./support/games.mjs";
import { startServer } from "./support/server.mjs";
import { it, topic } from "./support/topic.mjs";
import { assertRoundRobin, goOffline, hostTournament, rowOf, seen } from "./support/tournaments.mjs";

const playing = async (server, count) => (await newPlayers(server, count)).map((bot) => autoplay(bot));
const gamesOf = (games, { id }) => games.filter(({ x, o }) => x === id || o === id);

/** A started tournament of three who play, and one who entered and went offline. */
async function withAbsentee(server) {
  const [absent, present] = [await server.player(), await playing(server, 3)];
  const cup = await hostTournament(server, [absent, ...present]);
  await goOffline(cup, absent);
  await cup.ask("start");
  return { cup, absent };
}

topic("absent entrants", () => {
  it("passes over one who is offline, until they come back", async (t) => {
    const server = await startServer(t, ["--grace", 600]);
    const { cup, absent } = await withAbsentee(server);
    const waiting = await cup.reaches({ games_played: 6 });
    assertHas(waiting, { status: "running", live: [], waiting_for: [absent.id] });
    assert.ok(waiting.forfeit_in_ms > 0 && waiting.forfeit_in_ms <= 600000);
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
    assertHas(rowOf(final, absent), { losses: 6, forfeit_losses: 6, rank: 4, elo: null });
    assertHas(final.standings[0], { wins: 4, forfeit_wins: 2, elo: 0 });
    assertHas(final, { games_played: 12, games_forfeited: 6, distinct_games: 6, waiting_for: undefined });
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

  for (const when of ["before the start", "in their game"]) {
    it(`gives no points to two who went offline ${when} and are removed one after the other`, async (t) => {
      const server = await startServer(t, ["--grace", 600, "--first-move-timeout", 600]);
      const absent = await newPlayers(server, 2);
      const cup = await hostTournament(server, [...absent, ...(await playing(server, 2))]);
      if (when === "in their game") await cup.ask("start");
      await goOffline(cup, ...absent);
      if (when === "before the start") await cup.ask("start");
      for (const { id } of absent) await cup.ask("remove", cup.host, { player: id });
      const final = await cup.reaches({ status: "finished" });
      for (const entrant of absent) assertHas(rowOf(final, entrant), { points: 0, forfeit_losses: 4 });
      assertHas(final, { games_played: 12, games_forfeited: 10 });
    });
  }

  it("gives an offline entrant their wins over one who left, once they are back", async (t) => {
    const server = await startServer(t, ["--grace", 600]);
    const [leaver, absent] = await newPlayers(server, 2);
    const cup = await hostTournament(server, [leaver, absent]);
    await goOffline(cup, absent);
    await cup.ask("start");
    assertHas(await cup.ask("leave", leaver), { games_played: 0 });
    await server.player({ token: absent.token });
    const final = await cup.reaches({ status: "finished" });
    assertHas(rowOf(final, absent), { points: 2, forfeit_wins: 2, elo: null });
    assert.equal(final.head_to_head, undefined);
  });

  it("lets the host go on without those that it paused for", async (t) => {
    const server = await startServer(t, ["--grace", 0.2]);
    const absent = await newPlayers(server, 3);
    const cup = await hostTournament(server, [...absent, ...(await playing(server, 2))]);
    await goOffline(cup, ...absent);
    await cup.ask("start");
    const paused = await cup.reaches({ status: "paused" });
    assertHas(paused, { waiting_for: absent.map(({ id }) => id), forfeit_in_ms: undefined });
    await cup.ask("forfeit_absent");
    const final = await cup.reaches({ status: "finished" });
    assert.deepEqual(
      final.standings.map((row) => row.points),
      [7, 7, 0, 0, 0],
    );
  });

  it("takes its own time for a first move, also after a restart", async (t) => {
    const server = await startServer(t, ["--first-move-timeout", 0.1]);
    const entrants = await newPlayers(server, 2);
    const cup = await hostTournament(server, entrants, { first_move_ms: 600000 });
    await cup.ask("start");
    const table = await nextTable(...entrants);
    assert.equal(table.state.deadline_ms, 600000);
    await server.restart();
    assert.ok((await play(await resume(server, table), cells("00"))).deadline_ms > 60000);
  });

  it("pauses itself rather than forfeit when more than half are offline", async (t) => {
    const server = await startServer(t, ["--grace", 0.2]);
    const absent = await newPlayers(server, 2);
    const present = await server.player();
    const cup = await hostTournament(server, [...absent, present]);
    await goOffline(cup, ...absent);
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
    await goOffline(cup, ...entrants);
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
