// Whatever happens to `inarow backup`, on whatever file system, it leaves a whole copy or nothing.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { invited, playOut, X_WINS } from "./support/games.mjs";
import { binary, launch, root, startServer, tempFolder } from "./support/server.mjs";
import { sql } from "./support/sqlite.mjs";
import { it, topic } from "./support/topic.mjs";
import { eventually, inTime } from "./support/waiting.mjs";

const preload = join(tempFolder(), "file_system.so");
execFileSync("c++", ["-shared", "-fPIC", "-o", preload, join(root, "tests/e2e/support/file_system.cpp")]);

const server = await startServer(null);
await playOut(await invited(server), X_WINS);
await server.close();

/** What each lacks, as `file_system.cpp` takes it. */
const fileSystems = {
  "a local disk": "",
  FAT: "unnamed links",
  NFS: "unnamed noreplace",
  "a bare FUSE folder": "unnamed links noreplace",
};

for (const [fileSystem, lacks] of Object.entries(fileSystems)) {
  function start(copy, { atThirdWrite = "", wrapper = [] } = {}) {
    const [command, ...args] = [...wrapper, binary, "backup", "--db", server.db, copy];
    const env = { LD_PRELOAD: preload, LACKS: lacks, AT_THIRD_WRITE: atThirdWrite };
    const ASAN_OPTIONS = `${process.env.ASAN_OPTIONS ?? ""}:verify_asan_link_order=0`;
    const backup = launch(command, args, { env: { ...env, ASAN_OPTIONS } });
    backup.ending = () => inTime(backup.exited, "the backup to exit");
    return backup;
  }

  /** Gives a function that sends any signals, lets the backup go on, and waits for its end. */
  async function stopHalfway(copy, wrapper) {
    const { child, ending } = start(copy, { atThirdWrite: "stop", wrapper });
    await eventually("the backup to stop", () =>
      /\) T /.test(readFileSync(`/proc/${child.pid}/stat`, "utf8")),
    );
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

  topic(`a backup to ${fileSystem}`, () => {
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

    for (const [cause, options] of [
      ["No space left on device", { atThirdWrite: "fill" }],
      ["File too large", { wrapper: ["prlimit", `--fsize=${statSync(server.db).size - 1}`] }],
    ]) {
      it(`says "${cause}", and leaves nothing`, async () => {
        const folder = tempFolder();
        const copy = join(folder, "copy.db");
        const { code, stderr } = await start(copy, options).ending();
        assert.deepEqual([code, stderr], [1, `inarow: ${copy} was not written: ${cause}\n`]);
        assert.deepEqual(readdirSync(folder), []);
      });
    }

    it("clears whatever SIGKILL left, and spares a backup that is running", async () => {
      const folder = tempFolder();
      const finishRunning = await stopHalfway(join(folder, "running.db"));
      await (await stopHalfway(join(folder, "killed.db")))("SIGKILL");
      assert.equal(readdirSync(folder).length, lacks ? 2 : 0);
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

    it("has one winner when several race for a name", async () => {
      const folder = tempFolder();
      const racers = await Promise.all([1, 2, 3].map(() => stopHalfway(join(folder, "copy.db"))));
      const endings = await Promise.all(racers.map((goOn) => goOn()));
      assert.deepEqual(endings.map(({ code }) => code).sort(), [0, 1, 1]);
      await assertWhole(folder, ["copy.db"]);
    });
  });
}
