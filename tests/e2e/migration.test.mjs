import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { asRecorded, httpAnswers, PATIENT, socketAnswers, withoutElo } from "./support/answers.mjs";
import { sql } from "./support/database.mjs";
import { assertHas, autoplay, firstFreeCell, move, playOut, resume, X_WINS } from "./support/games.mjs";
import { binary, inarow, launch, root, startServer, tempFolder } from "./support/server.mjs";
import { it, topic } from "./support/topic.mjs";
import { inTime } from "./support/waiting.mjs";

const FILES = ["inarow.db", "inarow.db-wal"];
const fixture = (name) =>
  gunzipSync(readFileSync(join(root, `tests/e2e/fixtures/crashed-version-1/${name}.gz`)));
const { contents, unfinished, http, socket } = JSON.parse(fixture("answers.json"));
const databaseIn = (folder) => join(folder, "inarow.db");
const bytesIn = (folder) => Buffer.concat(FILES.map((name) => readFileSync(join(folder, name))));
const serveArguments = (folder) => ["serve", "--port", "0", "--db", databaseIn(folder)];

/** A folder with the crashed database, after `statements`, which leave its write-ahead log in place. */
async function crashed(statements) {
  const folder = tempFolder();
  for (const name of FILES) writeFileSync(join(folder, name), fixture(name));
  if (statements) await sql(databaseIn(folder), `.dbconfig no_ckpt_on_close on\n${statements}`);
  return folder;
}

/** Copies of the cancelled invitation, which no list shows, so that the upgrade takes a while. */
const padding = (games) => `
  WITH RECURSIVE copies (copy) AS (SELECT 1000 UNION ALL SELECT copy + 1 FROM copies WHERE copy < 1000 + ${games})
  INSERT INTO games SELECT copy, secret, status, x, o, NULL, NULL, NULL, parts, log
  FROM copies, games WHERE status = 2 AND x IS NULL;`;

/** Looks at a copy, so that what is left in `folder` stays as it is. */
function inspect(folder, statements) {
  const copy = tempFolder();
  cpSync(folder, copy, { recursive: true });
  return sql(databaseIn(copy), statements);
}

/** A leaderboard's deviations grow as the fixture ages. */
const withoutDeviations = (answer) =>
  JSON.parse(JSON.stringify(answer), (key, value) => (key === "deviation" ? undefined : value));

/** Version 1 wrote a .psq without the players' kinds, the moves' times and the rule. */
function boardMovesAndNames({ status, body }) {
  if (status !== 200) return { status, body };
  return { status, body: body.replace(/, \d+:\d+,|(?<=^\d+,\d+),\d+(?=\r)|^\d,inarow.*\r\n/gm, "") };
}

/** Version 1's columns, but for the three of Elo. */
const firstColumns = ({ status, body }) => ({
  status,
  body: body.replace(/(?:,[^,]*){3}(,(?:yes|no|bot),\w+).*/g, "$1"),
});

function assertSame(answers, recorded) {
  for (const [question, answer] of Object.entries(recorded)) {
    const compared = { ".psq": boardMovesAndNames, ".csv": firstColumns }[question.slice(-4)] ?? withoutElo;
    const lasting = question.startsWith("/api/leaderboard") ? withoutDeviations(answer) : compared(answer);
    assert.deepEqual(asRecorded(compared(answers[question]), lasting), lasting, question);
  }
}

async function assertOpensWhole(t, folder) {
  const server = await startServer(t, PATIENT, { folder });
  assertSame(await httpAnswers(server, contents), http);
  assert.deepEqual(readdirSync(folder).sort(), ["inarow.db", "inarow.db-shm", "inarow.db-wal"]);
  return server;
}

topic("a version 1 database left by a crash", () => {
  it("gives the answers that version 1 gave, also when started again", async (t) => {
    const folder = await crashed();
    assert.ok((await inspect(folder, "SELECT count(*) FROM journal;")) > 0);
    const server = await assertOpensWhole(t, folder);
    assert.match(server.log, /upgrading .* from version 1/);
    await server.restart();
    assert.doesNotMatch(server.log, /upgrading/);
    assertSame(await httpAnswers(server, contents), http);
    assertSame(await socketAnswers(server, contents), socket);
    assert.equal(await sql(server.db, "PRAGMA integrity_check;"), "ok");
  });

  it("plays its unfinished games to their ends", async (t) => {
    const server = await startServer(t, PATIENT, { folder: await crashed() });
    const { rated, friendly, waiting, computer } = unfinished;
    assert.equal((await playOut(await resume(server, rated), X_WINS.slice(4), 4)).ratings.x.rating, 1662);
    assertHas(await playOut(await resume(server, friendly), X_WINS.slice(4), 4), { result: "x" });

    const [guest, ada] = [await server.player(), await server.player({ token: computer.token })];
    await guest.ask({ type: "join", game: waiting.game }, { status: "playing" });
    await playOut({ game: waiting.game, x: guest, o: ada }, X_WINS);
    const { moves } = await ada.next({ type: "state", game: computer.game });
    await ada.ask(move(computer.game, ...firstFreeCell(15, moves), 3), { game: computer.game, ply: 4 });

    // New games are numbered, and listed, after the old.
    const fresh = await ada.ask({ type: "create", opponent: "easy" }, { type: "state", kind: "computer" });
    await server.restart();
    const before = http[`/api/games?limit=4&player=${ada.id}`].body.games.map(({ game }) => game);
    const { games } = await server.json(`/api/games?limit=6&player=${ada.id}`);
    assert.deepEqual(
      games.map(({ game }) => game),
      [fresh.game, waiting.game, ...before],
    );
  });

  for (const [status, verb] of [
    ["open", "start"],
    ["paused", "resume"],
    ["running", "watch"],
  ]) {
    it(`plays its ${status} tournament to the end`, async (t) => {
      const server = await startServer(t, PATIENT, { folder: await crashed() });
      const { tournament, host, tokens } = unfinished[status];
      for (const token of tokens) autoplay(await server.player({ token }));
      const client = await server.player({ token: host });
      const end = await client.ask({ type: `tournament_${verb}`, tournament }, { status: "finished" });
      assertHas(end, { name: status, games_played: 4, games_total: 4 });
    });
  }

  it("is backed up, before and after the upgrade, without being changed", async (t) => {
    const folder = await crashed();
    for (const version of [1, 2]) {
      const [before, copy] = [bytesIn(folder), tempFolder()];
      assertHas(await inarow(["backup", "--db", databaseIn(folder), databaseIn(copy)]), {
        code: 0,
        stderr: "",
      });
      assert.ok(bytesIn(folder).equals(before));
      assert.equal((await inspect(copy, "PRAGMA user_version;")) === "1", version === 1);
      await assertOpensWhole(t, copy);
      await (await startServer(t, PATIENT, { folder })).kill();
    }
  });
});

topic("an upgrade that is cut short", () => {
  for (const [signal, stage] of [
    ["SIGKILL", "sorting games"],
    ["SIGKILL", "copying games"],
    ["SIGKILL", "saving"],
    ["SIGKILL", "upgraded"],
    ["SIGINT", "sorting games"],
  ]) {
    it(`by ${signal} at "${stage}" leaves one version whole, and the next start has everything`, async (t) => {
      const folder = await crashed(padding(50_000));
      const program = launch(binary, serveArguments(folder));
      program.child.stderr.on("data", () => program.stderr.includes(stage) && program.child.kill(signal));
      assertHas(await inTime(program.exited, `the upgrade to log "${stage}"`), { signal });
      const left = "PRAGMA integrity_check; SELECT count(*) FROM games WHERE number > 1000;";
      assert.equal(await inspect(folder, left), "ok\n50000");
      await assertOpensWhole(t, folder);
    });
  }

  // The write-ahead log needs a little more than the new file, since each page has a header there.
  for (const [stage, share] of [
    ["building the new file", 0.5],
    ["saving it", 1],
  ]) {
    it(`by a full disk while ${stage} says so, and leaves version 1 whole`, async (t) => {
      const [folder, trial] = [await crashed(padding(5000)), await crashed(padding(5000))];
      const upgraded = await startServer(t, PATIENT, { folder: trial });
      const room = statSync(upgraded.db).size * share;
      const { code, stderr } = await inTime(
        launch("prlimit", [`--fsize=${room}`, binary, ...serveArguments(folder)]).exited,
        "the upgrade to fail",
      );
      assert.equal(code, 1);
      assert.match(stderr, /^inarow: .* could not be upgraded, and has lost nothing.* \d+ MB/m);
      assert.ok(!readdirSync(folder).includes("inarow.db-upgrade"));
      assert.equal(await inspect(folder, "PRAGMA user_version; PRAGMA integrity_check;"), "1\nok");
      await assertOpensWhole(t, folder);
    });
  }
});

topic("a version 1 database that was already damaged", () => {
  it("in a finished game and tournament is upgraded, with their bytes kept", async (t) => {
    const folder = await crashed(`
      UPDATE games SET log = x'FF' WHERE number = 1;
      UPDATE tournament_events SET event = x'FE' WHERE tournament = 1 AND sequence = 9;`);
    const server = await startServer(t, PATIENT, { folder });
    const [first, second] = contents.games.map((game) => `/api/games/${game}`);
    assert.equal((await server.http(first)).status, 503);
    assertSame({ second: await server.json(second) }, { second: http[second].body });
    assert.notEqual((await server.http(`/api/tournaments/${contents.tournaments[0]}`)).status, 200);
    assert.equal(
      await sql(server.db, "SELECT kind, number, hex(bytes) FROM damaged_version_1_logs;"),
      "game|1|FF\ntournament|1|FE",
    );
  });

  for (const [where, damage] of Object.entries({
    "an unfinished game": "UPDATE games SET log = x'FF' WHERE status = 1;",
    "an unfinished tournament": "UPDATE tournament_events SET event = x'FF' WHERE tournament = 4;",
    "its journal": "UPDATE journal SET changes = x'FF';",
  })) {
    it(`in ${where} is refused and left untouched`, async () => {
      const folder = await crashed(damage);
      const before = bytesIn(folder);
      const { code, stderr } = await inarow(serveArguments(folder));
      assert.equal(code, 1);
      assert.match(stderr, /^inarow: .* is corrupt/m);
      assert.ok(bytesIn(folder).equals(before));
      assert.ok(!readdirSync(folder).includes("inarow.db-upgrade"));
    });
  }
});
