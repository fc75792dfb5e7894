// Whatever happens to `inarow backup`, it leaves a whole copy or nothing.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sql } from "./support/database.mjs";
import { invited, playOut, X_WINS } from "./support/games.mjs";
import { binary, launch, startServer, tempFolder } from "./support/server.mjs";
import { faultyEnvironment } from "./support/system_faults.mjs";
import { it, topic } from "./support/topic.mjs";
import { eventually, inTime } from "./support/waiting.mjs";

const server = await startServer(null);
await playOut(await invited(server), X_WINS);
await server.close();

function start(copy, { fault = "no-fault", wrapper = [] } = {}) {
  const cwd = tempFolder();
  writeFileSync(join(cwd, fault), "");
  const [command, ...args] = [...wrapper, binary, "backup", "--db", server.db, copy];
  const backup = launch(command, args, { cwd, env: faultyEnvironment() });
  return { child: backup.child, ending: () => inTime(backup.exited, "the backup to exit") };
}

/** Gives a function that sends any signals, lets the backup go on, and waits for its end. */
async function stopHalfway(copy, wrapper) {
  const { child, ending } = start(copy, { fault: "stop-at-third-page", wrapper });
  await eventually("the backup to stop", () => /\) T /.test(readFileSync(`/proc/${child.pid}/stat`, "utf8")));
  return (...signals) => {
    for (const signal of [...signals, "SIGCONT"]) child.kill(signal);
    return ending();
  };
}

async function assertWhole(folder, names) {
  for (const name of names) {
    const copy = join(folder, name);
    assert.equal(await sql(copy, "PRAGMA integrity_check; PRAGMA journal_mode;"), "ok\ndelete");
    assert.equal(statSync(copy).mode, statSync(server.db).mode);
  }
  assert.deepEqual(readdirSync(folder), names);
}

topic("an interrupted backup", () => {
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    it(`leaves nothing after ${signal}`, async () => {
      const folder = tempFolder();
      const goOn = await stopHalfway(join(folder, "copy.db"));
      assert.equal((await goOn(signal)).signal, signal);
      assert.deepEqual(readdirSync(folder), []);
    });
  }

  it("outlasts a hang-up under nohup", async () => {
    const folder = tempFolder();
    const goOn = await stopHalfway(join(folder, "copy.db"), ["nohup"]);
    assert.equal((await goOn("SIGHUP")).code, 0);
    await assertWhole(folder, ["copy.db"]);
  });

  for (const [cause, options, message] of [
    ["a full disk", { fault: "full-at-third-page" }, /copy\.db .*disk is full\n$/],
    ["a folder that can't be synced", { fault: "fail-folder-syncs" }, /copy\.db .*Input\/output error\n$/],
    [
      "a limit on size",
      { wrapper: ["prlimit", `--fsize=${statSync(server.db).size - 1}`] },
      /copy\.db .*I\/O/,
    ],
  ]) {
    it(`reports ${cause}, and leaves nothing`, async () => {
      const folder = tempFolder();
      const { code, stderr } = await start(join(folder, "copy.db"), options).ending();
      assert.equal(code, 1);
      assert.match(stderr, message);
      assert.deepEqual(readdirSync(folder), []);
    });
  }

  it("is cleared by the next after SIGKILL, which spares one that is running", async () => {
    const folder = tempFolder();
    const finishRunning = await stopHalfway(join(folder, "running.db"));
    await (await stopHalfway(join(folder, "killed.db")))("SIGKILL");
    assert.equal(readdirSync(folder).length, 2);
    assert.equal((await start(join(folder, "next.db")).ending()).code, 0);
    assert.equal((await finishRunning()).code, 0);
    await assertWhole(folder, ["next.db", "running.db"]);
  });

  it("does not replace a file that took its name meanwhile", async () => {
    const folder = tempFolder();
    const copy = join(folder, "copy.db");
    const goOn = await stopHalfway(copy);
    writeFileSync(copy, "Remember the milk.\n");
    const { code, stderr } = await goOn();
    assert.deepEqual([code, stderr], [1, `inarow: ${copy} already exists. Choose a new name\n`]);
    assert.equal(readFileSync(copy, "utf8"), "Remember the milk.\n");
    assert.deepEqual(readdirSync(folder), ["copy.db"]);
  });
});
