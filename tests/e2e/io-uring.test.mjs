// The server batches its sockets' system calls where it may, and loses nothing where it may not.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { assertHas, invited, playOut, X_WINS } from "./support/games.mjs";
import { Server } from "./support/server.mjs";
import { faultyEnvironment } from "./support/system_faults.mjs";
import { it, topic } from "./support/topic.mjs";

const UNAVAILABLE = /io_uring is not available/;

/** `restriction` is a file that system_faults.cpp obeys. */
async function serverWith(t, { restriction, flags = [] }) {
  const server = new Server(["--no-rate-limits", ...flags], { env: faultyEnvironment() });
  t.after(() => server.close());
  if (restriction) writeFileSync(join(server.folder, restriction), "");
  return server.start();
}

const hasRing = ({ pid }) => readFileSync(`/proc/${pid}/maps`, "utf8").includes("[io_uring]");

/** More sockets than one batch holds. */
async function playFortyGames(server) {
  const tables = await Promise.all(Array.from({ length: 40 }, () => invited(server)));
  await Promise.all(tables.map((table) => playOut(table, X_WINS)));
  for (const { game, x, o } of tables) {
    assert.deepEqual([await x.drain(), await o.drain()], [[], []]);
    assertHas(await server.json(`/api/games/${game}`), { moves: X_WINS, result: "x" });
  }
}

topic("io_uring", () => {
  it("is used, unless the log says why not", async (t) => {
    const server = await serverWith(t, {});
    await playFortyGames(server);
    assert.equal(hasRing(server), !UNAVAILABLE.test(server.log), server.log);
  });

  it("is done without where a container refuses it", async (t) => {
    const server = await serverWith(t, { restriction: "refuse-ring" });
    await playFortyGames(server);
    assert.match(server.log, /io_uring is not available: Operation not permitted/);
  });

  it("is given up when it refuses a batch, whose messages still go once", async (t) => {
    const server = await serverWith(t, { restriction: "refuse-batches" });
    await playFortyGames(server);
    if (UNAVAILABLE.test(server.log)) return t.skip("this machine has no io_uring");
    assert.equal(server.log.match(/io_uring refused a batch/g)?.length, 1, server.log);
    assert.equal(hasRing(server), false);
  });

  it("is not even asked for with --no-io-uring, in a sandbox that kills for that", async (t) => {
    await playFortyGames(await serverWith(t, { restriction: "kill-for-ring", flags: ["--no-io-uring"] }));
  });
});
