import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sql } from "./support/database.mjs";
import { assertHas, autoplay, invited, playOut, resume, X_WINS } from "./support/games.mjs";
import { inarow, startServer, tempFolder } from "./support/server.mjs";
import { it, topic } from "./support/topic.mjs";

const fingerprint = (file) => createHash("sha256").update(readFileSync(file)).digest("hex");

async function assertRefused(db, reason) {
  const before = fingerprint(db);
  const { code, stdout, stderr } = await inarow(["serve", "--port", 0, "--db", db]);
  assert.deepEqual([code, stdout], [1, ""]);
  assert.match(stderr, /^inarow: .*\n$/);
  assert.ok(stderr.includes(db), stderr);
  assert.match(stderr.replace(db, ""), reason);
  assert.equal(fingerprint(db), before);
}

/** The file of a server that hosted a game and was stopped. */
async function usedDatabase(t) {
  const server = await startServer(t);
  await playOut(await invited(server), X_WINS);
  await server.stop();
  return server.db;
}

topic("databases that are refused and left untouched", () => {
  it("one from a newer version", async (t) => {
    const db = await usedDatabase(t);
    await sql(db, "PRAGMA user_version = 999;");
    await assertRefused(db, /newer/);
  });

  for (const version of [0, 1]) {
    it(`another program's, at its version ${version}`, async () => {
      const db = join(tempFolder(), "recipes.db");
      await sql(db, `CREATE TABLE recipes (name); PRAGMA user_version = ${version};`);
      await assertRefused(db, /not an inarow|another program/);
    });
  }

  it("a file that is no database", async () => {
    const db = join(tempFolder(), "notes.txt");
    writeFileSync(db, "Remember the milk.\n");
    await assertRefused(db, /not a/);
  });

  const damages = {
    "cut short": (bytes) => bytes.subarray(0, bytes.length / 2),
    "overwritten after its first page": (bytes) => bytes.fill(0x55, 4096),
  };
  for (const [name, damage] of Object.entries(damages)) {
    it(`one ${name}`, async (t) => {
      const db = await usedDatabase(t);
      writeFileSync(db, damage(readFileSync(db)));
      await assertRefused(db, /corrupt|damaged|malformed/);
    });
  }

  it("one that another server is using, under any name", async (t) => {
    const server = await startServer(t);
    const table = await invited(server);
    const alias = join(tempFolder(), "alias.db");
    symlinkSync(server.db, alias);
    for (const db of [server.db, alias]) await assertRefused(db, /another|in use/);
    await playOut(table, X_WINS);
  });

  it("a path that can't be opened", async () => {
    for (const db of [tempFolder(), join(tempFolder(), "missing/inarow.db")]) {
      const { code, stderr } = await inarow(["serve", "--port", 0, "--db", db]);
      assert.equal(code, 1);
      assert.ok(stderr.includes(db), stderr);
    }
  });
});

topic("backups", () => {
  it("copies, under load, every move announced before it began", async (t) => {
    const server = await startServer(t, ["--no-rate-limits"]);
    const finished = await invited(server);
    await playOut(finished, X_WINS);
    const tables = await Promise.all(Array.from({ length: 10 }, () => invited(server, { size: 100 })));
    for (const { x, o } of tables) for (const player of [x, o]) autoplay(player);
    await Promise.all(tables.map(({ x }) => x.next({ type: "moved", ply: 20 })));

    const folder = tempFolder();
    const copy = join(folder, "inarow.db");
    const announced = tables.map(({ x }) => x.received.findLast((message) => message.type === "moved").ply);
    assertHas(await inarow(["backup", "--db", server.db, copy]), { code: 0, stderr: "" });
    const errors = tables.flatMap(({ x, o }) => [...x.received, ...o.received]).filter(({ code }) => code);
    assert.deepEqual(errors, []);
    await server.close();

    assert.deepEqual(readdirSync(folder), ["inarow.db"]);
    assert.equal(await sql(copy, "PRAGMA integrity_check;"), "ok");
    const restored = await startServer(t, [], { folder });
    assertHas(await restored.json(`/api/games/${finished.game}`), { result: "x", moves: X_WINS });
    for (const [index, table] of tables.entries()) {
      assert.ok((await resume(restored, table)).state.ply >= announced[index]);
    }
  });

  it("includes what a killed server left in its write-ahead log", async (t) => {
    const server = await startServer(t);
    const table = await invited(server);
    await playOut(table, X_WINS);
    await server.kill();
    const folder = tempFolder();
    assertHas(await inarow(["backup", "--db", server.db, join(folder, "inarow.db")]), { code: 0 });
    assertHas(await (await startServer(t, [], { folder })).json(`/api/games/${table.game}`), {
      moves: X_WINS,
    });
  });

  it("overwrites nothing, and makes nothing from a missing database", async (t) => {
    const db = await usedDatabase(t);
    const folder = tempFolder();
    const precious = join(folder, "precious");
    writeFileSync(precious, "Remember the milk.\n");
    const before = [db, precious].map(fingerprint);
    for (const [from, to] of [
      [db, precious],
      [db, db],
      [join(folder, "typo.db"), join(folder, "copy.db")],
    ]) {
      const { code, stderr } = await inarow(["backup", "--db", from, to]);
      assert.notEqual(code, 0);
      assert.match(stderr, /^inarow: .*\n$/);
    }
    assert.deepEqual([db, precious].map(fingerprint), before);
    assert.deepEqual(readdirSync(folder), ["precious"]);
  });
});
