import assert from "node:assert/strict";
import { assertIntact, sql } from "./support/database.mjs";
import {
  assertHas,
  invited,
  newPlayers,
  nextTable,
  paired,
  play,
  playOut,
  settle,
  X_WINS,
} from "./support/games.mjs";
import { inarow, startServer } from "./support/server.mjs";
import { setDateAhead, startFaultyServer } from "./support/system_faults.mjs";
import { it, topic } from "./support/topic.mjs";
import { hostTournament } from "./support/tournaments.mjs";
import { eventually } from "./support/waiting.mjs";

const FOR_A_MOMENT = ["--keep-games", "0.000002"];
const statusOf = async (server, path) => (await server.http(`/api/${path}`)).status;
const goes = (server, path) =>
  eventually(`${path} to go`, async () => (await statusOf(server, path)) === 404);
const gamesOf = async (server, query) =>
  (await server.json(`/api/games?${query}`)).games.map(({ game }) => game);

topic("--keep-games", () => {
  it("deletes what ended too long ago, and keeps the rest with all ratings and counts", async (t) => {
    const server = await startFaultyServer(t);
    const players = await newPlayers(server, 2);
    const [first] = players;
    const outlasting = await invited(server, {}, players);
    const old = await paired(server, { rated: true }, players);
    await playOut(old, X_WINS);
    const cancelled = await first.ask({ type: "create" }, { type: "state", status: "waiting" });
    await first.ask({ type: "cancel", game: cancelled.game }, "cancelled");
    const tables = [];
    const cups = [];
    for (const verb of ["cancel", "pause"]) {
      await settle(...players);
      const cup = await hostTournament(server, players);
      await cup.ask("start");
      tables.push(await nextTable(...players));
      await cup.ask("pause");
      await playOut(tables.at(-1), X_WINS);
      if (verb === "cancel") await cup.ask("cancel");
      cups.push(cup);
    }
    setDateAhead(server, 5);
    await playOut(outlasting, X_WINS);
    const facts = async () => {
      const { results, ratings } = await server.json(`/api/players/${first.id}`);
      return [results, ratings.map(({ rating, games }) => [rating, games])];
    };
    const before = await facts();

    await server.restart({ flags: ["--keep-games", "3"] });
    // Asking for it too early would keep it in memory for a minute.
    await eventually(
      "a deletion",
      async () => (await sql(server.db, "SELECT count(*) FROM tournaments;")) === "1",
    );
    assert.equal(await statusOf(server, `tournaments/${cups[0].id}`), 404);
    for (const { game } of [old, cancelled, tables[0]])
      assert.equal(await statusOf(server, `games/${game}`), 404);
    for (const restarts of [false, true]) {
      if (restarts) await server.restart({ flags: [] });
      for (const query of ["", `player=${first.id}`]) {
        assert.deepEqual(await gamesOf(server, query), [tables[1].game, outlasting.game]);
        assert.deepEqual(await gamesOf(server, `${query}&order=ended`), [outlasting.game, tables[1].game]);
      }
      assert.match(
        (await server.http(`/api/tournaments/${cups[1].id}.ndjson`)).text,
        new RegExp(tables[1].game),
      );
      assert.deepEqual(await facts(), before);
    }
    const back = await server.player({ token: first.token });
    await back.refused({ type: "watch", game: old.game }, "unknown_game");
    const { tournaments } = await back.ask({ type: "tournament_list" }, "tournaments");
    assert.deepEqual(
      tournaments.map(({ tournament }) => tournament),
      [cups[1].id],
    );
    await assertIntact(server.db);
  });

  it("works while people play, and a rematch offer outlives its game", async (t) => {
    const server = await startServer(t, FOR_A_MOMENT);
    const running = await invited(server);
    await play(running, X_WINS.slice(0, 2));
    const cup = await hostTournament(server, []);
    await cup.ask("cancel");
    const table = await invited(server);
    await play(table, X_WINS.slice(0, 4));
    table.x.send({ type: "move", game: table.game, row: 0, col: 2 });
    await table.x.ask({ type: "offer", game: table.game, what: "rematch" }, "offered");
    await goes(server, `games/${table.game}`);
    await goes(server, `tournaments/${cup.id}`);

    table.o.send({ type: "offer", game: table.game, what: "rematch" });
    const rematch = await nextTable(table.x, table.o);
    await server.restart();
    assertHas(await server.json(`/api/games/${running.game}`), { ply: 2 });
    assert.deepEqual(await gamesOf(server, `player=${table.x.id}`), [rematch.game]);
    assert.doesNotMatch(server.log, /error|warn/);
  });

  it("takes only a number of days above 0", async () => {
    for (const days of ["0", "-1", "30d", "nan", "36501"]) {
      const { code, stderr } = await inarow([
        "serve",
        "--port",
        0,
        "--db",
        "/nowhere/x.db",
        `--keep-games=${days}`,
      ]);
      assert.equal(code, 2, days);
      assert.match(stderr, /--keep-games must be a number of days above 0/);
    }
  });
});
