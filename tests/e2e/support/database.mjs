// The server's database as another process sees it, through the sqlite3 shell, or psql for a cluster's.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { closeSync, openSync, writeSync } from "node:fs";
import { postgresProgram } from "../../../scripts/cluster/postgres.mjs";
import { launch } from "./server.mjs";
import { eventually, inTime } from "./waiting.mjs";

const isPostgres = (db) => db.startsWith("postgres://");

const shell = (db, options) =>
  isPostgres(db)
    ? launch(postgresProgram("psql"), ["-XAqt", "--set=ON_ERROR_STOP=1", db], options)
    : launch("sqlite3", ["-bail", "-cmd", ".timeout 30000", db], options);

/** Keeps every table from being written, but those in which the nodes say that they are alive. */
const LOCK_POSTGRES = `BEGIN;
SELECT 'LOCK ' || string_agg(relid::regclass::text, ', ') || ' IN EXCLUSIVE MODE' FROM pg_stat_user_tables
WHERE relname NOT IN ('inarow', 'lease', 'nodes') \\gexec`;

/** SQLite gives up on a lock at once, and this makes PostgreSQL do the same. */
const FAIL_WAITERS =
  "SELECT pg_cancel_backend(pid) FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY (pg_blocking_pids(pid));\n";

export async function sql(file, statements) {
  const { code, stdout, stderr } = await inTime(shell(file, { input: statements }).exited, "sqlite3");
  assert.equal(code, 0, stderr);
  return stdout.trim();
}

/** The size of all rows. */
export async function storedBytes(db) {
  const query = isPostgres(db)
    ? "SELECT format('SELECT sum(pg_column_size(t)) FROM %I t', relname) FROM pg_stat_user_tables \\gexec"
    : "SELECT sum(payload) FROM dbstat WHERE name != 'sqlite_schema';";
  return (await sql(db, query)).split("\n").reduce((sum, bytes) => sum + Number(bytes), 0);
}

/** Checks every page of an SQLite file. PostgreSQL's pages are its own business. */
export async function assertIntact(db) {
  if (!isPostgres(db)) assert.equal(await sql(db, "PRAGMA integrity_check;"), "ok");
}

/** Makes a stopped server's file too large for a start to check every page. */
export const enlarge = (file) => sql(file, "CREATE TABLE padding AS SELECT zeroblob(17 << 20);");

/** Overwrites the leaf pages of a table or index that `choose` keeps of their list, which is in key order. */
export async function damagePages(file, name, choose = (pages) => pages) {
  const leaves = `SELECT pageno FROM dbstat WHERE name = '${name}' AND pagetype = 'leaf' ORDER BY path;`;
  const pages = choose((await sql(file, leaves)).split("\n").map(Number));
  assert.ok(pages.length > 0 && pages.every((page) => page > 1), name);
  const descriptor = openSync(file, "r+");
  for (const page of pages) writeSync(descriptor, Buffer.alloc(4096, 0x55), 0, 4096, (page - 1) * 4096);
  closeSync(descriptor);
}

/** Makes writes fail as on a full disk, and gives a function that frees it. */
export async function fillDisk(server) {
  if (isPostgres(server.db)) {
    await sql(
      server.db,
      `CREATE FUNCTION full_disk() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
       CREATE TRIGGER full_disk BEFORE INSERT ON journal FOR EACH ROW EXECUTE FUNCTION full_disk();`,
    );
    return () => sql(server.db, "DROP FUNCTION full_disk CASCADE;");
  }
  const limitFiles = (bytes) => execFileSync("prlimit", [`--pid=${server.pid}`, `--fsize=${bytes}:`]);
  limitFiles(1);
  return () => server.program.running && limitFiles("unlimited");
}

/** Takes the write lock, and gives a function that lets go. */
export async function lock(t, file) {
  const holder = shell(file, { interactive: true });
  const failing = isPostgres(file) && setInterval(() => holder.child.stdin.write(FAIL_WAITERS), 100);
  const release = () => {
    clearInterval(failing);
    holder.child.stdin.end();
    return holder.exited;
  };
  t.after(release);
  holder.child.stdin.write(`${isPostgres(file) ? LOCK_POSTGRES : "BEGIN IMMEDIATE;"}\nSELECT 'locked';\n`);
  await eventually("the lock", () => holder.stdout.includes("locked"));
  return release;
}
