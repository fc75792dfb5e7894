import assert from "node:assert/strict";
import { damagePages, enlarge, sql } from "./support/database.mjs";
import { assertHas, invited, move, newPlayers, paired, play, playOut, X_WINS } from "./support/games.mjs";
import { startServer } from "./support/server.mjs";
import { it, topic } from "./support/topic.mjs";
import { eventually } from "./support/waiting.mjs";

const TOKENS = "sqlite_autoindex_players_1";
const rated = { rated: true };

/** Stops the server, has `damage` spoil its file, and starts it again. */
async function restartAfter(server, damage) {
  await server.restart();
  await server.stop();
  await enlarge(server.db);
  await damage();
  await server.start();
}

const compacted = (server) =>
  eventually("a compaction", async () => (await sql(server.db, "SELECT count(*) FROM journal;")) === "0");

async function assertMended(server) {
  await server.stop();
  assert.doesNotMatch(server.log, /unavailable|corrupt/);
  assert.match(server.log, /rebuilt with nothing lost/);
  assert.equal(await sql(server.db, "VACUUM; PRAGMA integrity_check;"), "ok");
}

topic("a damaged index page in a large file", () => {
  it("fails one login, while others play on, and is then rebuilt", async (t) => {
    const server = await startServer(t);
    const { token, id } = await server.player();
    await restartAfter(server, () => damagePages(server.db, TOKENS));
    const client = await server.connect();
    await client.refused({ type: "hello", token }, "unavailable");
    assert.equal((await server.http("/healthz")).status, 200);
    await playOut(await invited(server), X_WINS);
    assert.equal((await client.hello({ token })).player.id, id);
    await assertMended(server);
  });

  it("is rebuilt when a new player's write meets it", async (t) => {
    const server = await startServer(t);
    const { token, id } = await server.player();
    await restartAfter(server, () => damagePages(server.db, TOKENS));
    await playOut(await invited(server), X_WINS);
    assert.equal((await server.player({ token })).id, id);
    await assertMended(server);
  });

  for (const index of ["games_by_end", "games_playing", "games_supervised", "ratings_best_first"]) {
    it(`is rebuilt when a start, a result or a compaction meets it in ${index}`, async (t) => {
      const server = await startServer(t);
      await playOut(await paired(server, rated), X_WINS);
      const unfinished = await paired(server);
      await restartAfter(server, () => damagePages(server.db, index));
      const table = await paired(server, rated);
      await play(table, X_WINS.slice(0, 4));
      await compacted(server);
      await playOut(table, X_WINS.slice(4), 4);
      await compacted(server);
      assert.equal((await server.json("/api/games?status=playing")).games[0].game, unfinished.game);
      assert.equal((await server.json("/api/leaderboard")).players.length, 4);
      await assertMended(server);
    });
  }

  it("fails a list, until it is rebuilt", async (t) => {
    const server = await startServer(t);
    const { game } = await invited(server);
    await restartAfter(server, () => damagePages(server.db, "games_playing"));
    const path = "/api/games?status=playing";
    assert.equal((await server.http(path)).status, 503);
    await eventually("the list", async () => (await server.http(path)).json.games?.[0].game === game);
    await assertMended(server);
  });

  it("is rebuilt when it reads well but has lost an entry", async (t) => {
    const server = await startServer(t);
    const table = await invited(server);
    const condition = (from, to) => `
      PRAGMA writable_schema = ON;
      UPDATE sqlite_schema SET sql = replace(sql, 'status = ${from}', 'status = ${to}') WHERE name = 'games_playing';
      PRAGMA writable_schema = RESET;`;
    await restartAfter(server, () =>
      sql(server.db, `${condition(1, 9)} REINDEX games_playing; ${condition(9, 1)}`),
    );
    await (await server.player({ token: table.x.token })).ask({ type: "resign", game: table.game }, "over");
    await compacted(server);
    await assertMended(server);
  });
});

topic("other damage", () => {
  it("to an index of a small file, while it is served, is mended so that it starts again", async (t) => {
    const server = await startServer(t);
    const { game } = await invited(server);
    await server.restart();
    await sql(server.db, "PRAGMA wal_checkpoint(TRUNCATE);");
    await damagePages(server.db, TOKENS);
    // Another program's write makes the server forget the pages that it has read.
    await sql(server.db, "UPDATE counters SET last_tournament = 1;");
    await server.player();
    await eventually("the repair", () => /rebuilt with nothing lost/.test(server.log));
    await server.restart();
    assertHas(await server.json(`/api/games/${game}`), { status: "playing" });
  });

  it("to a page of games fails those games alone, and is logged sparingly", async (t) => {
    const server = await startServer(t, ["--no-rate-limits"]);
    const players = await newPlayers(server, 2);
    const games = [];
    while (games.length < 200) {
      const { game, x } = await invited(server, {}, players);
      await x.ask({ type: "resign", game }, { type: "over", game });
      games.unshift(game);
    }
    await restartAfter(server, () => damagePages(server.db, "games", (pages) => [pages[1]]));

    const readable = [];
    for (const game of [...games, ...games]) {
      const { status } = await server.http(`/api/games/${game}`);
      assert.ok(status === 200 || status === 503);
      if (status === 200 && !readable.includes(game)) readable.push(game);
    }
    assert.ok(readable.length < games.length && readable.includes(games.at(-1)));
    const listed = [];
    for (let cursor = ""; cursor !== null; ) {
      const page = await server.json(`/api/games?cursor=${cursor}`);
      listed.push(...page.games.map(({ game }) => game));
      cursor = page.next;
    }
    assert.deepEqual(listed, readable);

    await playOut(await invited(server), X_WINS);
    await eventually("the advice", () => /a table is corrupt/.test(server.log));
    assert.doesNotMatch(server.log, /unavailable/);
    assert.ok(server.log.split("\n").length < 30, server.log);
  });

  it("to one unfinished game fails requests for it, but not its players' logins", async (t) => {
    const server = await startServer(t);
    const players = await newPlayers(server, 2);
    const [lost, kept] = [await invited(server, {}, players), await invited(server, {}, players)];
    await restartAfter(server, () => sql(server.db, "UPDATE games SET log = x'FF' WHERE number = 1;"));
    const x = await server.player({ token: players[0].token });
    assert.deepEqual(x.welcome.games, [kept.game]);
    await x.refused(move(lost.game, 0, 0, 1), "unavailable");
    await x.ask(move(kept.game, 0, 0, 1), "moved");
  });

  it("to a table that a write needs is an outage, and the log says what to do", async (t) => {
    const server = await startServer(t, ["--close-timeout", 0.5]);
    await server.player();
    await restartAfter(server, async () => {
      await sql(server.db, "INSERT INTO latest_games (player) SELECT -value FROM generate_series(1, 2000);");
      await damagePages(server.db, "latest_games", (pages) => [pages.at(-1)]);
    });
    await invited(server);
    await eventually("the advice", () => /not only in an index.*restore a backup/.test(server.log));
  });
});
