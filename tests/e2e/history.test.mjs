import assert from "node:assert/strict";
import { storedBytes } from "./support/database.mjs";
import {
  assertHas,
  cells,
  DRAW,
  invited,
  newPlayers,
  nextTable,
  O_WINS,
  play,
  playOut,
  watch,
  X_WINS,
  X_WINS_FIVE,
} from "./support/games.mjs";
import { inarow, startServer } from "./support/server.mjs";
import { it, topic } from "./support/topic.mjs";
import { hostTournament } from "./support/tournaments.mjs";

const idsIn = (page) => page.games.map((state) => state.game);

async function verdictOn(server, path) {
  const { code, stdout, stderr } = await inarow(["judge", "-"], { input: (await server.http(path)).bytes });
  assert.equal(code, 0, stderr);
  return stdout.trim();
}

topic("history", () => {
  it("gives a game as a watcher gets it, at each stage", async (t) => {
    const server = await startServer(t);
    const table = await invited(server, { rated: true });
    const watcher = await server.player();
    for (const [from, to] of [
      [0, 2],
      [2, 5],
    ]) {
      await play(table, X_WINS.slice(from, to), from);
      const state = await watch(watcher, table.game);
      const { times_ms, ...fetched } = await server.json(`/api/games/${table.game}`);
      assert.deepEqual([fetched, times_ms.length], [state, to]);
      assert.deepEqual((await server.json("/api/games")).games, [state]);
    }
  });

  it("exports JSON that `inarow judge` reads back, settings and all", async (t) => {
    const server = await startServer(t);
    const overline = cells("00 50 01 52 03 54 02");
    const cases = [
      [{}, X_WINS, "A"],
      [{}, O_WINS, "B"],
      [{}, DRAW, "Draw"],
      [{ size: 6, k: 3 }, overline, "A"],
      [{ size: 6, k: 3, rule: "exact" }, overline, "Pending"],
    ];
    for (const [settings, moves, verdict] of cases) {
      const table = await invited(server, settings);
      await play(table, moves);
      assert.equal(await verdictOn(server, `/api/games/${table.game}`), verdict);
    }
  });

  it("exports five in a row as a .psq that no name can disturb", async (t) => {
    const server = await startServer(t);
    const players = [await server.player({ name: "1,6,0" }), await server.player({ name: "=1+1" })];
    const table = await invited(server, { size: 15, k: 5 }, players);
    const path = `/api/games/${table.game}.psq`;
    await play(table, X_WINS_FIVE.slice(0, 8));
    assert.equal(await verdictOn(server, path), "Pending");
    await playOut(table, X_WINS_FIVE.slice(8), 8);
    assert.equal(await verdictOn(server, path), "A");
    assert.match((await server.http(path)).text, /^Piskvorky 15x15.*\s+1,1,\d+\s+1,2,\d+\s+2,1,/);

    const { status, json } = await server.http(`/api/games/${(await invited(server)).game}.psq`);
    assert.deepEqual([status, json.code], [409, "not_five"]);
  });

  it("pages newest first, undisturbed by new games, and filters", async (t) => {
    const server = await startServer(t);
    const [a, b, c] = await newPlayers(server, 3);
    const made = [];
    for (let index = 0; index < 24; index++) {
      const players = [
        [a, b],
        [b, c],
        [c, a],
      ][index % 3];
      const { game, x } = await invited(server, {}, players);
      if (index % 2) await x.ask({ type: "resign", game }, { type: "over", game });
      made.unshift({ game, players, over: index % 2 === 1 });
    }
    const first = await server.json("/api/games");
    assert.deepEqual(idsIn(first), idsIn({ games: made }).slice(0, 20));

    const filters = {
      "": () => true,
      "status=over": ({ over }) => over,
      "status=playing": ({ over }) => !over,
      [`player=${a.id}`]: ({ players }) => players.includes(a),
      [`player=${a.id}&status=over`]: ({ players, over }) => over && players.includes(a),
      "player=k3v9x2ma7q": () => false,
    };
    for (const [filter, keeps] of Object.entries(filters)) {
      let page = await server.json(`/api/games?limit=4&${filter}`);
      const listed = idsIn(page);
      while (page.next !== null) {
        page = await server.json(`/api/games?limit=4&${filter}&cursor=${encodeURIComponent(page.next)}`);
        listed.push(...idsIn(page));
      }
      assert.deepEqual(listed, idsIn({ games: made.filter(keeps) }), filter);
    }

    await invited(server);
    const rest = await server.json(`/api/games?cursor=${encodeURIComponent(first.next)}`);
    assert.deepEqual([idsIn(rest), rest.next], [idsIn({ games: made }).slice(20), null]);
    assert.equal((await server.json("/api/games?status=&player=&limit=&cursor=")).games.length, 20);
  });

  it("lists 20,000 forfeits with their tournament alone, opens each, and stores next to nothing", async (t) => {
    const server = await startServer(t);
    const [stayer, quitter] = await newPlayers(server, 2);
    const cup = await hostTournament(server, [stayer, quitter], { games_per_pair: 20_000 });
    await cup.ask("start");
    const shown = await nextTable(stayer, quitter);
    const before = await storedBytes(server.db);
    await cup.ask("leave", quitter);
    await cup.reaches({ status: "finished", games_played: 20_000 });
    await server.restart();
    assert.ok((await storedBytes(server.db)) < before + 1000);

    const games = [];
    for (let page = { next: 0 }; page.games?.length !== 0; games.push(...page.games)) {
      page = await server.json(`/api/tournaments/${cup.id}/games?after=${page.next}`);
    }
    assert.equal(new Set(games.map(({ game }) => game)).size, 20_000);
    const forfeits = games.filter(({ detail }) => detail === "forfeit");
    assert.equal(forfeits.length, 19_999);
    const watcher = await server.player();
    for (const { game, x, result } of [forfeits[0], forfeits[2001], forfeits.at(-1)]) {
      const state = await server.json(`/api/games/${game}`);
      assertHas(state, { result, detail: "forfeit", tournament: cup.id });
      assert.deepEqual([state.players.x.id, state.players[result].id], [x, stayer.id]);
      assert.deepEqual({ ...(await watch(watcher, game)), times_ms: [] }, state);
    }
    const later = await invited(server);
    assert.ok(!games.some(({ game }) => game.slice(10) === later.game.slice(10)));
    assert.deepEqual(idsIn(await server.json("/api/games")), [later.game, shown.game]);
    assert.deepEqual(idsIn(await server.json(`/api/games?player=${quitter.id}`)), [shown.game]);
  });

  it("stores a 2,000-move opening once, however many games begin with it", async (t) => {
    const server = await startServer(t);
    const players = await newPlayers(server, 2);
    const opening = Array.from({ length: 2000 }, (_, ply) => [Math.floor(ply / 45), ply % 45]);
    const cup = await hostTournament(server, players, { size: 46, games_per_pair: 10, openings: [opening] });
    const before = await storedBytes(server.db);
    await cup.ask("start");
    for (let games = 0; games < 10; games++) {
      const { game, x } = await nextTable(...players);
      await x.ask({ type: "resign", game }, { type: "over", game });
    }
    await server.restart();
    assert.ok((await storedBytes(server.db)) < before + 4000);
    const { games } = await server.json("/api/games");
    assert.deepEqual(
      games.map(({ moves }) => moves),
      Array(10).fill(opening),
    );
  });

  it("answers a bad request with a code, a sentence and a fitting status", async (t) => {
    const server = await startServer(t);
    const queries = [
      "status=waiting",
      "limit=0",
      "limit=101",
      "limit=1.5",
      "limit=99999999999999999999",
      "cursor=%27",
      "status=%FF",
    ];
    const cases = [
      ...queries.map((query) => [`/api/games?${query}`, 400, "bad_field"]),
      ...["", ".psq", ".sgf", "/analysis"].map((end) => [`/api/games/k3v9x2ma7q${end}`, 404, "unknown_game"]),
      ["/api/games/%FF%00", 404, "unknown_game"],
      ["/api/nothing", 404, "not_found"],
      ["/api/games", 405, "method_not_allowed", "DELETE"],
    ];
    for (const [path, status, code, method] of cases) {
      const response = await server.http(path, { method });
      assert.deepEqual([response.status, response.json.code], [status, code], path);
      assert.match(response.json.message, /^\S+ .*\.$/);
    }
  });
});
