import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import {
  assertHas,
  invited,
  move,
  newPlayers,
  paired,
  play,
  playOut,
  resume,
  watch,
  X_WINS,
} from "./support/games.mjs";
import { inarow, root, startServer, tempFolder } from "./support/server.mjs";
import { it, topic } from "./support/topic.mjs";

const serve = (flags, options) => inarow(["serve", ...flags], { cwd: tempFolder(), ...options });

topic("starting", () => {
  it("has --help and --version, and exits 2 on wrong usage", async () => {
    assert.match((await inarow(["--version"])).stdout, /^inarow \d+\.\d+\.\d+\n$/);
    assert.match((await inarow(["--help"])).stdout, /serve.*judge|judge.*serve/s);
    for (const args of [[], ["sevre"], ["backup"]]) assert.equal((await inarow(args)).code, 2);
  });

  it("names a bad flag in one line, and creates nothing", async () => {
    const cwd = tempFolder();
    const flags = [
      ["--prot", 80],
      ["--port", 65536],
      ["--port", "http"],
      ["--port"],
      ["--grace", -1],
      ["--grace", "nan"],
      ["--grace", "1e30"],
      ["--ping-interval", 0],
      ["--max-rooms", -1],
      ["--request-rate", 0],
      ["--log-level", "loud"],
      ["--trusted-proxy", "10.0.0.0/33"],
      ["--allow-origin", "example.org"],
      ["--web-root", "missing"],
    ];
    for (const words of flags) {
      const port = words[0] === "--port" ? [] : ["--port", 0];
      const { code, stdout, stderr } = await serve([...port, ...words], { cwd });
      assert.deepEqual([code, stdout], [2, ""], words.join(" "));
      assert.match(stderr, new RegExp(`^inarow: .*${words[0]}.*\n$`));
    }
    assert.deepEqual(readdirSync(cwd), []);
  });

  it("says in one line that the port is taken", async (t) => {
    const { port } = await startServer(t);
    const { code, stdout, stderr } = await serve(["--port", port]);
    assert.deepEqual([code, stdout], [1, ""]);
    assert.match(stderr, new RegExp(`^inarow: .*${port}.*\n$`));
  });

  it("takes flags from the environment, where the command line wins", async (t) => {
    const env = {
      INAROW_MAX_GAMES_PER_PLAYER: "1",
      INAROW_MAX_MESSAGE_BYTES: "1",
      INAROW_NO_RATE_LIMITS: "1",
      INAROW_MAX_CONNECTIONS_PER_ADDRESS: "1",
      INAROW_ALLOW_ORIGIN: "https://example.org,https://example.net",
    };
    const server = await startServer(t, ["--max-message-bytes", 1000], { env });
    const { x } = await invited(server);
    await x.refused({ type: "create" }, "too_many");
    await server.player({}, { origin: "https://example.net" });
  });

  it("refuses a bad value in the environment too", async () => {
    for (const env of [{ INAROW_GRACE: "soon" }, { INAROW_MAX_ROOMS: "-1" }, { INAROW_LOG_LEVEL: "loud" }]) {
      const { code, stderr } = await serve(["--port", 0], { env });
      assert.equal(code, 2, stderr);
    }
  });

  it("keeps its variables from stopping another command, such as a backup", async (t) => {
    const server = await startServer(t);
    const env = { INAROW_DB: server.db, INAROW_GRACE: "soon", INAROW_ADMIN_TOKEN: "short" };
    const { code, stderr } = await inarow(["backup", join(tempFolder(), "copy.db")], { env });
    assert.equal(code, 0, stderr);
  });

  it("has a variable for every flag, and docs/hosting.md has them all", async () => {
    const help = (await serve(["--help"])).stdout;
    const flagsIn = (text, pattern) =>
      [...new Set(text.match(pattern))].filter((flag) => flag !== "--help").sort();
    const flags = flagsIn(help, /(?<=^ +)--[a-z-]+/gm);
    for (const flag of flags)
      assert.ok(help.includes(`INAROW_${flag.slice(2).toUpperCase().replaceAll("-", "_")}`), flag);
    const page = readFileSync(join(root, "docs/hosting.md"), "utf8");
    const firstColumns = page.match(/^\| `--[^|]*/gm).join();
    assert.deepEqual(flagsIn(firstColumns, /--[a-z-]+/g), flags);
  });

  it("prints an address that a phone on the LAN can use", async (t) => {
    const addresses = Object.values(networkInterfaces())
      .flat()
      .filter(({ family, internal }) => family === "IPv4" && !internal);
    if (!addresses.length) return t.skip("this machine has no LAN address");
    const server = await startServer(t, ["--host", "0.0.0.0"]);
    const { stdout } = await server.stop();
    assert.ok(
      addresses.some(({ address }) => stdout.includes(`http://${address}:${server.port}`)),
      stdout,
    );
  });

  for (const signal of ["SIGTERM", "SIGINT"]) {
    it(`closes with 1001 on ${signal}, and ends no game`, async (t) => {
      const server = await startServer(t);
      const table = await paired(server);
      await play(table, X_WINS.slice(0, 2));
      assertHas(await server.stop(signal), { code: 0, stdout: `listening on ${server.url}\n` });
      assert.equal((await table.x.closed()).code, 1001);
      await server.start();
      assertHas(await playOut(await resume(server, table), X_WINS.slice(2), 2), { reason: "line" });
    });
  }
});

topic("observing", () => {
  it("counts what happens in /metrics", async (t) => {
    const server = await startServer(t);
    const table = await invited(server);
    await table.o.refused(move(table.game, 0, 0), "not_your_turn");
    await playOut(table, X_WINS);
    await table.x.ask(move(table.game, 0, 0, 1), "duplicate");
    const expected = {
      inarow_connections: 2,
      inarow_seeks: 0,
      inarow_moves_total: 5,
      inarow_move_seconds_count: 5,
      'inarow_results_total{result="x"}': 1,
      'inarow_errors_total{code="not_your_turn"}': 1,
    };
    for (const [name, value] of Object.entries(expected))
      assert.equal(await server.metric(name), value, name);
    assert.ok((await server.metric("inarow_commit_seconds_count")) >= 5);
    assert.match((await server.http("/metrics")).headers["content-type"], /^text\/plain/);

    await server.restart();
    await watch(await server.player(), table.game);
    assert.equal(await server.metric("inarow_moves_total"), 0, "loading a game replays no metrics");
  });

  it("logs by level, and lets no client forge a line", async (t) => {
    const logs = {};
    for (const level of ["debug", "error"]) {
      const server = await startServer(t, ["--log-level", level]);
      const table = await invited(server, {}, await newPlayers(server, 2, { name: "{} %n" }));
      await table.x.refused({ type: "\nforged\x1b[2J" }, "unknown_type");
      await table.x.refused({ type: "seek", "\nforged\x1b[2J": 1 }, "bad_field");
      await server.http("/%0Aforged%1B");
      await playOut(table, X_WINS);
      logs[level] = (await server.stop()).stderr;
    }
    assert.equal(logs.error, "");
    assert.match(logs.debug, /debug/);
    assert.ok(!logs.debug.includes("\nforged") && !logs.debug.includes("\x1b"), logs.debug);
  });
});
