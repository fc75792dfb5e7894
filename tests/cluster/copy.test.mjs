// `inarow copy`, from SQLite to PostgreSQL and back.
import assert from "node:assert/strict";
import { once } from "node:events";
import { copyFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { dirname, join } from "node:path";
import { after } from "node:test";
import { Postgres } from "../../scripts/cluster/postgres.mjs";
import { httpAnswers, PATIENT, socketAnswers } from "../e2e/support/answers.mjs";
import { sql } from "../e2e/support/database.mjs";
import { assertHas, playOut, resume, X_WINS } from "../e2e/support/games.mjs";
import { binary, inarow, launch, root, Server, tempFolder } from "../e2e/support/server.mjs";
import { it, topic } from "../e2e/support/topic.mjs";
import { eventually } from "../e2e/support/waiting.mjs";

const postgres = await new Postgres().start();
after(() => postgres.stop());

const fixture = (name) => join(root, "tests/e2e/fixtures", name);
const newFile = () => join(tempFolder(), "inarow.db");

function fileOfVersion(version) {
  const file = newFile();
  copyFileSync(fixture(`version-${version}.sqlite`), file);
  return file;
}

async function newDatabase() {
  const name = await postgres.createDatabase();
  return { url: postgres.url(name), sql: (statement) => postgres.sql(statement, name) };
}

async function serve(t, db) {
  const server = await Object.assign(new Server(PATIENT), { db }).start();
  t.after(() => server.close());
  await eventually("the server to be ready", async () => (await server.http("/readyz")).status === 200);
  return server;
}

async function run(words) {
  const result = await inarow(words);
  assert.ok(!(result.stdout + result.stderr).includes(postgres.password), result.stderr);
  return result;
}

/** A copy that must succeed. Gives its progress. */
async function copy(from, to) {
  const { code, stdout, stderr } = await run(["copy", from, to]);
  assert.deepEqual([code, stdout], [0, "The copy is complete.\n"], stderr);
  return stderr;
}

async function assertRefused(words, pattern, exitCode = 1) {
  const { code, stdout, stderr } = await run(words);
  assert.deepEqual([code, stdout, stderr.trimEnd().split("\n").length], [exitCode, "", 1], stderr);
  assert.match(stderr, pattern);
}

/** Every row of a file, once a server has brought it up to date and emptied its journal. */
async function rowsOf(t, file) {
  await (await serve(t, file)).stop();
  const tables = (await sql(file, "SELECT name FROM sqlite_schema WHERE type = 'table';")).split("\n");
  const selects = tables.map((table) => `SELECT '${table}', * FROM ${table};`);
  return (await sql(file, `.mode quote\n${selects.join("\n")}`)).split("\n").sort();
}

/** Starts a copy that gets as far as the games and waits there. `release` lets it go on. */
async function heldCopy(database, from, to) {
  const holder = launch("psql", ["--no-psqlrc", database.url], { interactive: true });
  holder.child.stdin.write("BEGIN; LOCK games;\n");
  await eventually("the lock", () => holder.stdout.includes("LOCK TABLE"));
  const program = launch(binary, ["copy", from, to]);
  const waiting = "SELECT count(*) FROM pg_locks WHERE NOT granted AND relation = 'games'::regclass";
  await eventually("the copy to wait", async () => (await database.sql(waiting)) === "1");
  const release = () => {
    holder.child.stdin.end();
    return holder.exited;
  };
  return { program, release };
}

/** Says that it is a PostgreSQL of this version, and no more. */
async function serverOfVersion(t, version) {
  const message = (type, body) => Buffer.from(`${type}\0\0\0${String.fromCharCode(body.length + 4)}${body}`);
  const greeting = [
    message("R", "\0\0\0\0"),
    message("S", `server_version\0${version}\0`),
    message("Z", "I"),
  ];
  const server = createServer((socket) => socket.once("data", () => socket.write(Buffer.concat(greeting))));
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  return `${postgres.url("old", server.address().port)}?sslmode=disable&gssencmode=disable&target_session_attrs=any`;
}

topic("inarow copy", () => {
  for (const version of [2, 3, 4, 5, 6, 7]) {
    it(`loses no row of a version ${version} file there and back, and leaves the file as it was`, async (t) => {
      const [file, back, { url }] = [fileOfVersion(version), newFile(), await newDatabase()];
      assert.match(await copy(file, url), /^games: (\d+) of \1$/m);
      assert.deepEqual(readFileSync(file), readFileSync(fixture(`version-${version}.sqlite`)));
      assert.match(await copy(url, back), /^players: (\d+) of \1$/m);
      assert.deepEqual(readdirSync(dirname(back)), ["inarow.db"]);
      assert.equal(await sql(back, "PRAGMA integrity_check;"), "ok");
      assert.deepEqual(await rowsOf(t, back), await rowsOf(t, file));
    });
  }

  it("gives a server that answers as before, plays on, and can be copied back after a crash", async (t) => {
    const { tokens, unfinished, answers } = JSON.parse(readFileSync(fixture("version-7.json")));
    const idsUnder = (route) =>
      Object.keys(answers).flatMap((path) => new RegExp(`^/api/${route}/(\\w+)$`).exec(path)?.[1] ?? []);
    const listed = answers["/api/games"].games;
    const contents = {
      tokens: Object.values(tokens),
      players: [...new Set(listed.flatMap(({ players }) => [players.x.id, players.o.id]))],
      games: [...idsUnder("games"), ...listed.map(({ game }) => game)],
      tournaments: idsUnder("tournaments"),
    };
    const answersOf = async (server) => [
      await httpAnswers(server, contents),
      await Promise.all(contents.players.map(async (id) => (await server.http(`/api/players/${id}`)).json)),
      await socketAnswers(server, contents),
    ];
    const [file, back, { url }] = [fileOfVersion(7), newFile(), await newDatabase()];
    await copy(file, url);
    const server = await serve(t, url);
    assert.deepEqual(await answersOf(server), await answersOf(await serve(t, file)));

    const table = await resume(server, {
      game: unfinished,
      x: { token: tokens.first },
      o: { token: tokens.second },
    });
    assertHas(await playOut(table, X_WINS.slice(4), 4), { result: "x" });
    const fresh = await table.x.ask(
      { type: "create", opponent: "easy", side: "x" },
      { type: "state", moves: [] },
    );
    const paths = [`/api/players/${table.x.id}`, "/api/games?order=ended", `/api/games?player=${table.x.id}`];
    const latestOf = (from) => Promise.all(paths.map((path) => from.json(path)));
    await Promise.all([table.x.close(), table.o.close()]);
    await server.metricReaches("inarow_connections", 0);
    const latest = await latestOf(server);
    assert.deepEqual([latest[1].games[0].game, latest[2].games[0].game], [unfinished, fresh.game]);
    await server.kill();
    await copy(url, back);
    assert.deepEqual(await latestOf(await serve(t, back)), latest);
  });

  it("takes a long history in many pieces, in a time that does not grow with its square", async (t) => {
    const [file, back, { url }] = [fileOfVersion(7), newFile(), await newDatabase()];
    await (await serve(t, file)).stop();
    await sql(
      file,
      `INSERT INTO players (number, secret, name, bot) VALUES (901, 0, 'X', 0), (902, 0, 'O', 0);
       INSERT INTO latest_games (player, started) VALUES (901, 21000), (902, 21000);
       INSERT INTO games (number, secret, status, listed, expires, rated, active_at, events, parts, log,
                          x, x_started_before, o, o_started_before)
         SELECT value, 0, 1, 1, 1, 0, 1 << 50, 0, 0, x'', 901, nullif(value - 1, 1000), 902, nullif(value - 1, 1000)
         FROM generate_series(1001, 21000);`,
    );
    await copy(file, url);
    await copy(url, back);
    const digest = "SELECT count(*), hex(sha3_query('SELECT * FROM games')) FROM games;";
    assert.equal(await sql(back, digest), await sql(file, digest));
  });

  it("refuses a destination that holds data", async () => {
    const [file, database] = [fileOfVersion(7), await newDatabase()];
    await copy(file, database.url);
    const games = await database.sql("SELECT count(*) FROM games");
    await assertRefused(["copy", fileOfVersion(2), database.url], /already holds a server's data/);
    assert.equal(await database.sql("SELECT count(*) FROM games"), games);
    await assertRefused(["copy", database.url, file], /already exists/);
    assert.deepEqual(readFileSync(file), readFileSync(fixture("version-7.sqlite")));

    const [foreign, besideLog] = [await newDatabase(), newFile()];
    await foreign.sql("CREATE TABLE orders (id integer)");
    await assertRefused(["copy", file, foreign.url], /another program's tables/);
    writeFileSync(`${besideLog}-wal`, "old");
    await assertRefused(["copy", database.url, besideLog], /-wal file is there/);
  });

  it("refuses either end while a server uses it, and takes a database that was only started", async (t) => {
    const [file, back, { url }] = [fileOfVersion(7), newFile(), await newDatabase()];
    const [onFile, onPostgres] = [await serve(t, file), await serve(t, url)];
    await assertRefused(["copy", file, url], /inarow\.db is in use by another inarow server/);
    await onFile.stop();
    await Promise.all([
      assertRefused(["copy", file, url], /an inarow server is using it/),
      assertRefused(["copy", url, back], /an inarow server is using it/),
    ]);
    assert.deepEqual(readdirSync(dirname(back)), []);
    assert.equal((await onPostgres.http("/readyz")).status, 200);
    await onPostgres.stop();
    await copy(file, url);
  });

  it("leaves nothing when it is interrupted, and can be run again", async (t) => {
    const [unused, file, back, database] = [newFile(), fileOfVersion(5), newFile(), await newDatabase()];
    await (await serve(t, unused)).stop();
    await copy(unused, database.url);
    const interrupt = async (from, to, signal) => {
      const { program, release } = await heldCopy(database, from, to);
      program.child.kill(signal);
      assert.match((await program.exited).stderr, /^players: /m);
      await release();
    };

    await interrupt(file, database.url, "SIGKILL");
    assert.equal(await database.sql("SELECT count(*) FROM players"), "5");
    assert.equal(await sql(file, "PRAGMA user_version;"), "5");
    await copy(file, database.url);

    await interrupt(database.url, back, "SIGINT");
    assert.deepEqual(readdirSync(dirname(back)), []);
    await interrupt(database.url, back, "SIGKILL");
    assert.ok(!existsSync(back));
    await copy(database.url, back);
    assert.deepEqual(await rowsOf(t, back), await rowsOf(t, file));
  });

  it("says in one line, without the password, what is wrong with either end", async (t) => {
    const [file, database] = [fileOfVersion(7), await newDatabase()];
    const { url } = database;
    const text = newFile();
    writeFileSync(text, "not a database, but long enough to have a header ".repeat(9));
    await assertRefused(["copy", newFile(), url], /inarow\.db does not exist/);
    await assertRefused(["copy", text, url], /is not a database/);
    await assertRefused(["copy", fileOfVersion(1), url], /version 1\. Run `inarow serve` on it once/);
    await assertRefused(["copy", url, newFile()], /it is empty/);
    assert.equal(await database.sql("SELECT count(*) FROM pg_stat_user_tables"), "0");

    await assertRefused(["copy", file, url.replace("@", "x@")], /password authentication failed/);
    await assertRefused(["copy", file, url.replace("@", "@[")], /URL is not valid/);
    await assertRefused(
      ["copy", file, await serverOfVersion(t, "13.9")],
      /PostgreSQL 13, and inarow needs 14/,
    );
    await assertRefused(
      ["copy", url.replace("postgres:", "postgress:"), url],
      /FROM must be a file, or a URL/,
      2,
    );
    await assertRefused(["copy", url, url], /pg_dump/, 2);
    await assertRefused(["copy", file, newFile()], /must be a postgres:\/\/ URL/, 2);
    await assertRefused(["copy", file, newFile(), url], /not expected/, 2);
  });
});

topic("inarow backup", () => {
  it("names what to use with PostgreSQL", async () => {
    await assertRefused(["backup", "--db", postgres.url(), newFile()], /pg_dump/);
    await assertRefused(["backup", "--db", fileOfVersion(7), postgres.url()], /inarow copy/);
  });
});
