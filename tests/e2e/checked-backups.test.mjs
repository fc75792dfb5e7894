// `inarow backup` succeeds only with a copy that is sound, and that a server can use.
import assert from "node:assert/strict";
import { chmodSync, copyFileSync, readdirSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { damagePages, enlarge, sql } from "./support/database.mjs";
import { assertHas, invited, playOut, X_WINS } from "./support/games.mjs";
import { inarow, startServer, tempFolder } from "./support/server.mjs";
import { it, topic } from "./support/topic.mjs";

const original = await startServer(null);
const table = await invited(original);
await playOut(table, X_WINS);
await original.restart();
await original.close();

async function databaseAfter(...changes) {
  const db = join(tempFolder(), "inarow.db");
  copyFileSync(original.db, db);
  for (const change of changes) await change(db);
  return db;
}

const backUp = (db, folder) => inarow(["backup", "--db", db, join(folder, "inarow.db")]);

async function assertRestores(t, db) {
  const folder = tempFolder();
  assertHas(await backUp(db, folder), { code: 0, stderr: "" });
  const server = await startServer(t, [], { folder });
  assertHas(await server.json(`/api/games/${table.game}`), { moves: X_WINS });
  await server.player({ token: table.x.token });
  return server;
}

/** More of them than the 100 findings at which SQLite's check stops by default. */
const leaveUnusedPages = (db) =>
  sql(
    db,
    `CREATE TABLE lost AS SELECT zeroblob(1 << 20);
     PRAGMA writable_schema = ON; DELETE FROM sqlite_schema WHERE name = 'lost';`,
  );

/** Every page still reads well, so only a full check sees it. */
const dropIndexEntry = (db) =>
  sql(
    db,
    `CREATE INDEX partial ON players (name) WHERE 0;
     PRAGMA writable_schema = ON;
     UPDATE sqlite_schema SET sql = replace(sql, 'WHERE 0', 'WHERE 1') WHERE name = 'partial';`,
  );

topic("a backup of a corrupt database fails in one line, and leaves nothing", () => {
  for (const [name, ...damages] of [
    ["a table's page", enlarge, (db) => damagePages(db, "games")],
    ["an index's page", (db) => damagePages(db, "games_by_end")],
    ["an index that disagrees with its table", dropIndexEntry],
    ["the same, behind many unused pages", leaveUnusedPages, dropIndexEntry],
    ["a file cut short", (db) => truncateSync(db, statSync(db).size / 2)],
  ]) {
    it(name, async () => {
      const [db, folder] = [await databaseAfter(...damages), tempFolder()];
      const { code, stderr } = await backUp(db, folder);
      assert.equal(code, 1);
      assert.ok(stderr.startsWith(`inarow: ${db} is corrupt`), stderr);
      assert.match(stderr, /^.*\n$/);
      assert.deepEqual(readdirSync(folder), []);
    });
  }
});

topic("a backup that can be restored", () => {
  it("is made of a large file whose index the server has repaired", async (t) => {
    const db = await databaseAfter(enlarge, (file) => damagePages(file, "sqlite_autoindex_players_1"));
    const server = await startServer(t, [], { folder: join(db, "..") });
    await server.player();
    assert.match(await sql(db, "PRAGMA integrity_check;"), /never used/);
    await assertRestores(t, db);
  });

  it("is made of a small file with unused pages, which a server would refuse", async (t) => {
    await assertRestores(t, await databaseAfter(leaveUnusedPages));
  });

  it("can be written to, though its source is read-only", async (t) => {
    const { db } = await assertRestores(t, await databaseAfter((file) => chmodSync(file, 0o400)));
    assert.equal(statSync(db).mode & 0o777, 0o600);
  });

  it("is not put beside another database's log", async () => {
    const folder = tempFolder();
    writeFileSync(join(folder, "inarow.db-wal"), "");
    const { code, stderr } = await backUp(original.db, folder);
    assert.equal(code, 1);
    assert.match(stderr, /^inarow: .*-wal.*\n$/);
    assert.deepEqual(readdirSync(folder), ["inarow.db-wal"]);
  });
});
