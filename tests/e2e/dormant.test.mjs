import assert from "node:assert/strict";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { sql } from "./support/database.mjs";
import { root, startServer, tempFolder } from "./support/server.mjs";
import { it, topic } from "./support/topic.mjs";

const GAMES = 200;

/** Version 1's bytes for 9,603 moves that complete no line of a 100×100 board. */
function longRunOfMoves() {
  const byte = (value) => value.toString(16).padStart(2, "0");
  let hex = "";
  for (let row = 3; row < 100; row++) {
    for (let col = 0; col < 99; col++) hex += `02${byte(row)}${byte(col)}00B6A4B3DDAA34`;
  }
  return hex;
}

const peakMegabytes = (server) =>
  /VmHWM:\s*(\d+) kB/.exec(readFileSync(`/proc/${server.pid}/status`))[1] / 1000;

async function startWithDormantGames(t, count) {
  const folder = tempFolder();
  const db = join(folder, "inarow.db");
  copyFileSync(join(root, "tests/e2e/fixtures/version-1.sqlite"), db);
  // Each begins as the fixture's game 3 does, between friends on that board.
  await sql(
    db,
    `INSERT INTO games SELECT 1000 + value, 1, 1, 4, 5, NULL, NULL, 1, 1, x'${longRunOfMoves()}'
       FROM generate_series(1, ${count});
     INSERT INTO log_parts SELECT 1000 + value, 0, log FROM log_parts, generate_series(1, ${count})
       WHERE game = 3 AND part = 0;`,
  );
  return startServer(t, [], { folder });
}

topic("long games that lie dormant", () => {
  it("are loaded by neither the upgrade from version 1 nor a start", async (t) => {
    const [few, many] = [await startWithDormantGames(t, 1), await startWithDormantGames(t, GAMES)];
    // In memory, each would take two megabytes.
    const assertLight = () => assert.ok(peakMegabytes(many) < peakMegabytes(few) + GAMES, "peak memory grew");
    // A sanitizer holds on to what the upgrade has freed.
    if (!readFileSync(`/proc/${many.pid}/maps`, "utf8").includes("san.so")) assertLight();
    for (const server of [few, many]) await server.restart();
    assertLight();
    assert.match(many.log, /with 0 paired or tournament games/);
    const longest = "SELECT count(*) FROM games WHERE status = 1 AND events > 9603;";
    assert.equal(await sql(many.db, longest), String(GAMES));
  });
});
