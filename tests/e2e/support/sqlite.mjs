// The server's database as another process sees it, through the sqlite3 shell.
import assert from "node:assert/strict";
import { closeSync, openSync, writeSync } from "node:fs";
import { launch } from "./server.mjs";
import { eventually, inTime } from "./waiting.mjs";

const shell = (file, options) => launch("sqlite3", ["-bail", "-cmd", ".timeout 30000", file], options);

export async function sql(file, statements) {
  const { code, stdout, stderr } = await inTime(shell(file, { input: statements }).exited, "sqlite3");
  assert.equal(code, 0, stderr);
  return stdout.trim();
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

/** Takes the write lock, and gives a function that lets go. */
export async function lock(t, file) {
  const holder = shell(file, { interactive: true });
  const release = () => {
    holder.child.stdin.end();
    return holder.exited;
  };
  t.after(release);
  holder.child.stdin.write("BEGIN IMMEDIATE;\nSELECT 'locked';\n");
  await eventually("the lock", () => holder.stdout.includes("locked"));
  return release;
}
