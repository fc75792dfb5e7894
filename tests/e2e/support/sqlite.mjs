// The server's database as another process sees it, through the sqlite3 shell.
import assert from "node:assert/strict";
import { launch } from "./server.mjs";
import { eventually, inTime } from "./waiting.mjs";

const shell = (file, options) => launch("sqlite3", ["-bail", "-cmd", ".timeout 30000", file], options);

export async function sql(file, statements) {
  const { code, stdout, stderr } = await inTime(shell(file, { input: statements }).exited, "sqlite3");
  assert.equal(code, 0, stderr);
  return stdout.trim();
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
