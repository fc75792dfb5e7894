import assert from "node:assert/strict";
import { connect } from "node:net";
import {
  assertHas,
  autoplay,
  cells,
  DRAW,
  move,
  newPlayers,
  nextTable,
  playOut,
  typesIn,
  X_WINS,
} from "./support/games.mjs";
import { startServer } from "./support/server.mjs";
import { it, topic } from "./support/topic.mjs";
import { assertRoundRobin, hostTournament, rowOf } from "./support/tournaments.mjs";

/** Plays the free cell that `seed` picks, so that entrants differ in strength but never between runs. */
const styled = (seed) => (size, moves) => {
  const free = cells("00 01 02 10 11 12 20 21 22").filter(
    (cell) => !moves.some((made) => `${made}` === `${cell}`),
  );
  return free[(seed * size + moves.length * seed) % free.length];
};
const bots = async (server, count) =>
  (await newPlayers(server, count, { bot: true })).map((bot, index) => autoplay(bot, styled(index)));

topic("tournaments", () => {
  it("plays a round robin, one game at a time for each entrant", async (t) => {
    const server = await startServer(t);
    const entrants = await bots(server, 5);
    const cup = await hostTournament(server, entrants, { games_per_pair: 4 });
    const watcher = await server.player();
    const open = await cup.ask("watch", watcher);
    assertHas(open, { name: "Cup", status: "open", games_played: 0, live: [] });
    assertHas(rowOf(open, entrants[0]), { state: "ready", points: 0, elo: null, last_error: null });
    assertHas(await cup.ask("start"), { games_total: 40 });

    const final = await cup.reaches({ status: "finished" });
    assertHas(final, { games_played: 40, live: [] });
    assertRoundRobin(final, await cup.games());
    for (const row of final.standings) {
      assert.ok(row.elo_low < row.elo && row.elo < row.elo_high);
    }
    assert.ok(final.standings[0].elo > 0 && final.standings.at(-1).elo < 0);
    assertHas(final, { distinct_games: 20, repeated_games: 20, games_forfeited: 0 });
    assert.deepEqual(await watcher.next({ status: "finished" }), final);
    assert.deepEqual(await server.json(`/api/tournaments/${cup.id}`), final);
    for (const entrant of entrants) {
      await entrant.next({ status: "finished" });
      const turns = typesIn(entrant.received).filter((type) => type === "state" || type === "over");
      assert.deepEqual(turns, Array(16).fill(["state", "over"]).flat());
    }
    const state = await entrants[0].next("state");
    assertHas(state, { kind: "tournament", tournament: cup.id });
    await entrants[0].refused({ type: "offer", game: state.game, what: "rematch" }, "wrong_status");
  });

  it("refuses what the asker or the status doesn't allow", async (t) => {
    const server = await startServer(t);
    const [a, b, late] = await newPlayers(server, 3);
    const cup = await hostTournament(server, [a, a]);
    for (const verb of "start pause resume cancel remove rename next_round new_code forfeit_absent".split(
      " ",
    )) {
      const error = await a.refused(cup.request(verb, { player: a.id, name: "Ada" }), "not_host");
      assert.equal(error.tournament, cup.id);
    }
    for (const verb of ["enter", "leave", "watch", "start"]) {
      await a.refused(cup.request(verb, { tournament: "k3v9x2ma7q" }), "unknown_tournament");
    }
    for (const verb of ["start", "pause", "resume", "next_round", "new_code", "forfeit_absent"])
      await cup.host.refused(cup.request(verb), "wrong_status");
    assert.equal((await cup.ask("enter", b)).standings.length, 2);
    await cup.ask("start");
    await cup.host.refused(cup.request("start"), "wrong_status");
    await late.refused(cup.request("enter"), "wrong_status");
    assert.equal((await cup.ask("enter", a)).standings.length, 2);
    assertHas(await cup.ask("cancel"), { status: "finished" });
    await cup.host.refused(cup.request("resume"), "wrong_status");
    for (const path of ["", ".csv", ".ndjson", "/games"]) {
      const { status, json } = await server.http(`/api/tournaments/k3v9x2ma7q${path}`);
      assert.deepEqual([status, json.code], [404, "unknown_tournament"]);
    }
  });

  it("drops the row of one who leaves or is removed before the start", async (t) => {
    const server = await startServer(t);
    const [leaver, removed, watcher] = await newPlayers(server, 3);
    const cup = await hostTournament(server, [leaver, removed]);
    await cup.ask("watch", watcher);
    await watcher.ask(cup.request("unwatch"), { type: "unwatched", tournament: cup.id });
    await watcher.drain();
    await cup.ask("leave", leaver);
    assert.deepEqual((await cup.ask("remove", cup.host, { player: removed.id })).standings, []);
    await removed.refused(cup.request("enter"), "wrong_status");
    await cup.host.drain();
    await cup.ask("enter", leaver);
    await cup.host.next((update) => rowOf(update, leaver));
    assert.deepEqual(await watcher.drain(), []);
  });

  it("lets running games finish in a pause, and starts no others", async (t) => {
    const server = await startServer(t);
    const entrants = await newPlayers(server, 2);
    const cup = await hostTournament(server, entrants);
    await cup.ask("start");
    const first = await nextTable(...entrants);
    assertHas(await cup.ask("pause"), { status: "paused", paused_by: "host", live: [first.game] });
    await playOut(first, X_WINS);
    assertHas(await cup.reaches({ games_played: 1 }), { status: "paused", live: [] });
    await cup.ask("resume");
    const second = await nextTable(...entrants);
    assert.equal(second.x.id, first.o.id);
    await playOut(second, DRAW);
    assertHas((await cup.reaches({ status: "finished" })).standings[0], { points: 1.5, rank: 1 });
  });

  it("shows the host whose bot is broken", async (t) => {
    const server = await startServer(t);
    const entrants = await newPlayers(server, 2);
    const cup = await hostTournament(server, entrants);
    await cup.ask("start");
    const { game, x, o } = await nextTable(...entrants);
    const { code, message } = await x.refused(move(game, 3, 3), "off_board");
    const update = await cup.host.next((m) => m.standings && rowOf(m, x)?.last_error);
    assertHas(rowOf(update, x), { state: "playing", last_error: { code, message } });
    assert.equal(rowOf(update, o).last_error, null);
  });

  it("says how each game was lost off the board, and forgets a fault after a game played through", async (t) => {
    const server = await startServer(t);
    const [faulty, sound] = await newPlayers(server, 2);
    const cup = await hostTournament(server, [faulty, sound], { games_per_pair: 6 });
    await cup.ask("start");
    for (const [index, cause] of ["crash", "hang", "illegal_move", "crash"].entries()) {
      const { game } = await nextTable(faulty, sound);
      await faulty.attempt(move(game, 3, 3), "error");
      await faulty.ask({ type: "resign", game, cause }, "over");
      await sound.refused(move(game, 0, 0), "game_over");
      assert.equal(rowOf(await cup.reaches({ games_played: index + 1 }), faulty).last_fault, cause);
    }
    const before = await cup.ask("watch");
    assert.ok(rowOf(before, faulty).last_error);
    assert.equal(rowOf(before, sound).last_error, null);
    await playOut(await nextTable(faulty, sound), DRAW);
    const update = await cup.reaches({ games_played: 5 });
    assertHas(rowOf(update, faulty), {
      lost_by: { time: 0, crash: 2, hang: 1, illegal_move: 1 },
      forfeit_losses: 0,
      last_fault: undefined,
      last_error: null,
    });
    assertHas(rowOf(update, sound), { wins: 4, fault_wins: 4, forfeit_wins: 0 });

    await cup.ask("remove", cup.host, { player: faulty.id });
    const [header, , last] = (await server.http(`/api/tournaments/${cup.id}.csv`)).text.split("\r\n");
    const values = last.split(",");
    assertHas(Object.fromEntries(header.split(",").map((title, column) => [title, values[column]])), {
      losses: "5",
      forfeit_losses: "1",
      lost_by_time: "0",
      lost_by_crash: "2",
      lost_by_hang: "1",
      lost_by_illegal_move: "1",
      withdrawn: "removed",
    });
  });

  it("shows two entrants their real gap, and counts a repeated game once", async (t) => {
    const server = await startServer(t);
    const finals = [];
    for (const games_per_pair of [18, 180]) {
      const entrants = (await bots(server, 3)).slice(1);
      const openings = cells("00 01 02 10 11 12 20 21 22").map((cell) => [cell]);
      const cup = await hostTournament(server, entrants, { games_per_pair, openings });
      await cup.ask("start");
      const final = await cup.reaches({ status: "finished" });
      const { player, elo } = final.head_to_head;
      assert.equal(player, entrants[0].id);
      assert.notEqual(elo, 0);
      assert.ok(Math.abs(rowOf(final, entrants[0]).elo - rowOf(final, entrants[1]).elo - elo) <= 1);
      assertHas(final, { distinct_games: 18, repeated_games: games_per_pair - 18 });
      finals.push({ ...final.head_to_head, player: undefined });
    }
    assert.deepEqual(finals[1], finals[0]);
  });

  it("exports every game in one request", async (t) => {
    const server = await startServer(t);
    const [leaver, stayer] = await newPlayers(server, 2);
    const cup = await hostTournament(server, [leaver, stayer], { games_per_pair: 600 });
    const path = `/api/tournaments/${cup.id}.ndjson`;
    assertHas(await server.http(path), { status: 200, text: "" });
    await cup.ask("start");
    await playOut(await nextTable(leaver, stayer), X_WINS);
    await cup.ask("leave", leaver);

    const { text, headers } = await server.http(path);
    assertHas(headers, { "content-type": "application/x-ndjson", "transfer-encoding": "chunked" });
    const states = text.trimEnd().split("\n").map(JSON.parse);
    assert.deepEqual(
      states.map(({ game }) => game),
      (await cup.games()).map(({ game }) => game),
    );
    assert.equal(states.length, 600);
    for (const state of [states[0], states.at(-1)])
      assert.deepEqual(state, await server.json(`/api/games/${state.game}`));

    // One connection serves a HEAD, the stream, and then an HTTP/1.0 request, which has no chunks.
    const socket = connect(server.port, "127.0.0.1");
    socket.write(["HEAD", "GET"].map((verb) => `${verb} ${path} HTTP/1.1\r\nHost: x\r\n\r\n`).join(""));
    socket.write(`GET ${path} HTTP/1.0\r\n\r\n`);
    const answers = String(Buffer.concat(await socket.toArray())).split(/HTTP\/1.[01] 200 OK.*?\r\n\r\n/s);
    assert.deepEqual(
      [answers.length, answers[1], answers[2].slice(-5), answers[3]],
      [4, "", "0\r\n\r\n", text],
    );
  });

  it("lists the tournaments that a player hosts or entered, newest first, the next day too", async (t) => {
    const server = await startServer(t, ["--no-rate-limits"]);
    const [player, stranger] = await newPlayers(server, 2);
    const entered = await hostTournament(server, [player], { name: "Entered" });
    const hosted = [];
    for (let number = 0; number < 51; number++) {
      const name = `Cup ${number}`;
      const { tournament } = await player.ask({ type: "tournament_create", name }, { name });
      await player.ask({ type: "tournament_cancel", tournament }, { tournament, status: "finished" });
      hosted.unshift({ tournament, name, status: "finished", hosted: true });
    }
    await entered.ask("enter", entered.host);
    await entered.ask("start");
    const list = (client, cursor) => client.ask({ type: "tournament_list", cursor }, "tournaments");
    assertHas(await list(stranger), { tournaments: [], next: null });
    await stranger.refused({ type: "tournament_list", cursor: "?" }, "bad_field");

    await server.restart();
    const back = await server.player({ token: player.token });
    const first = await list(back);
    const second = await list(back, first.next);
    assert.deepEqual([first.tournaments.length, second.next], [50, null]);
    assert.deepEqual(
      [...first.tournaments, ...second.tournaments].map(({ created_at, ...listed }) => listed),
      [...hosted, { tournament: entered.id, name: "Entered", status: "running", hosted: false }],
    );
  });

  it("plays each opening with both colours, on nobody's clock", async (t) => {
    const server = await startServer(t);
    const entrants = await newPlayers(server, 2);
    const openings = [cells("22 23"), cells("33 22 11")];
    const cup = await hostTournament(server, entrants, {
      size: 7,
      k: 5,
      games_per_pair: 4,
      openings,
      time: { move_ms: 100 },
    });
    await cup.ask("start");
    const played = [];
    for (let games = 0; games < 4; games++) {
      const table = await nextTable(...entrants);
      const { moves, opening, turn, clock } = table.state;
      assert.deepEqual([opening, turn, clock.running], [moves.length, "xo"[moves.length % 2], false]);
      played.push(`${table.x.id} ${moves}`);
      assertHas(await playOut(table, cells("66 60"), opening), { reason: "time" });
    }
    assert.deepEqual(
      played.sort(),
      entrants.flatMap(({ id }) => openings.map((moves) => `${id} ${moves}`)).sort(),
    );
  });

  it("validates openings when it is made, and accepts the ones it ships", async (t) => {
    const server = await startServer(t);
    const host = await server.player();
    const create = (fields) => ({ type: "tournament_create", name: "Cup", ...fields });
    for (const opening of [cells("00 00"), cells("03"), X_WINS, DRAW, [[0]], [[0, 0.5]], [0, 0], "00"]) {
      assert.equal((await host.refused(create({ openings: [opening] }), "bad_field")).field, "openings");
    }
    const { size, k, openings } = await server.json("/openings.json");
    assertHas(await host.ask(create({ size, k, openings }), "tournament"), { size: 15, k: 5, openings });
  });

  it("pages through its games in finishing order", async (t) => {
    const server = await startServer(t);
    const entrants = await newPlayers(server, 2);
    const cup = await hostTournament(server, entrants);
    await cup.ask("start");
    let after = 0;
    for (let games = 0; games < 2; games++) {
      const table = await nextTable(...entrants);
      await playOut(table, X_WINS);
      const page = await server.json(`/api/tournaments/${cup.id}/games?after=${after}`);
      assert.deepEqual(page.games, [
        { game: table.game, x: table.x.id, o: table.o.id, result: "x", reason: "line" },
      ]);
      after = page.next;
    }
    assert.deepEqual(await server.json(`/api/tournaments/${cup.id}/games?after=${after}`), {
      games: [],
      next: after,
    });
  });

  it("writes a CSV that a spreadsheet reads as text, whatever the names hold", async (t) => {
    const server = await startServer(t);
    const formulas = ["=1+1", "+1", "-1", "@SUM(A1)"];
    const plain = ['Ada, "the first"', "五子棋", "<b>Zoë</b>"];
    const entrants = [];
    for (const name of [...formulas, ...plain]) entrants.push(await server.player({ name }));
    const cup = await hostTournament(server, entrants, { name: 'a"b; é' });
    const { text, headers } = await server.http(`/api/tournaments/${cup.id}.csv`);
    assert.match(headers["content-type"], /^text\/csv/);
    assert.equal(text[0], "\ufeff", "Excel needs the byte order mark to read UTF-8");
    const field = /(?:^|,)(?:"((?:[^"]|"")*)"|([^",]*))/g;
    const [header, ...rows] = text
      .slice(1)
      .trimEnd()
      .split("\r\n")
      .map((line) =>
        [...line.matchAll(field)].map(([, quoted, bare]) => quoted?.replaceAll('""', '"') ?? bare),
      );
    for (const row of rows) assert.equal(row.length, header.length);
    const column = header.findIndex((title) => /^name$/i.test(title));
    assert.deepEqual(
      rows.map((row) => row[column]),
      [...formulas.map((name) => `'${name}`), ...plain],
    );
  });

  it("goes on after SIGKILL with no pairing lost or played twice", async (t) => {
    const server = await startServer(t);
    let entrants = await bots(server, 6);
    const cup = await hostTournament(server, entrants, { games_per_pair: 10 });
    await cup.ask("start");
    for (let kills = 0; kills < 3; kills++) {
      await entrants[0].next((message) => message.type === "over" || message.status === "finished");
      await server.restart();
      cup.host = await server.player({ token: cup.host.token });
      const back = await Promise.all(entrants.map(({ token }) => server.player({ token })));
      await back[0].next({ type: "tournament", tournament: cup.id });
      entrants = back.map((bot, index) => autoplay(bot, styled(index)));
    }
    const final = await cup.reaches({ status: "finished" });
    const games = await cup.games();
    assertRoundRobin(final, games);
    assert.ok(games.every(({ reason }) => reason === "line" || reason === "full"));
    await server.restart();
    assertRoundRobin(await server.json(`/api/tournaments/${cup.id}`), games);
  });
});
