// A server with an admin token, and its owner's commands.
import assert from "node:assert/strict";
import { inarow, startServer } from "./server.mjs";

export const ADMIN_TOKEN = "correct-horse-battery-staple";

export const startOwnedServer = (t, flags = [], options = {}) =>
  startServer(t, flags, { ...options, env: { ...options.env, INAROW_ADMIN_TOKEN: ADMIN_TOKEN } });

/** Runs `inarow admin WORDS`, however it ends. */
export const tryAdmin = (server, words, env = { INAROW_ADMIN_TOKEN: ADMIN_TOKEN }) =>
  inarow(["admin", "--url", server.url, ...words], { env });

/** An act that must succeed. Gives what it printed. */
export async function admin(server, ...words) {
  const { code, stdout, stderr } = await tryAdmin(server, words);
  assert.equal(code, 0, stderr);
  return stdout;
}

/** An act that must fail with one line that matches. */
export async function adminFails(server, words, pattern) {
  const { code, stdout, stderr } = await tryAdmin(server, words);
  assert.deepEqual([code, stdout, stderr.trimEnd().split("\n").length], [1, "", 1], stderr);
  assert.match(stderr, pattern);
}

export const postAct = (server, act, body, headers = { Authorization: `Bearer ${ADMIN_TOKEN}` }) =>
  server.http(`/api/admin/${act}`, { method: "POST", body: JSON.stringify(body), headers });

/** Says a hello that must be refused with `code`. */
export const turnedAway = async (server, fields, code, options) =>
  (await server.connect(options)).refused({ type: "hello", ...fields }, code);
