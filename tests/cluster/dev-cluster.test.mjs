// The script behind ./dev cluster, and HAProxy's configuration.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { probe } from "../../scripts/cluster/probe.mjs";
import { assertHas, invited, play, playOut, resume, X_WINS } from "../e2e/support/games.mjs";
import { binary, launch, root, Server, startServer } from "../e2e/support/server.mjs";
import { it, topic } from "../e2e/support/topic.mjs";
import { eventually, inTime } from "../e2e/support/waiting.mjs";

function run(t, flags) {
  const script = launch(process.execPath, [
    join(root, "scripts/cluster/run.mjs"),
    binary,
    ...flags.map(String),
  ]);
  t.after(() => script.child.kill() && script.exited);
  return script;
}

/** Gives the script, and what it serves as a `Server`. */
async function start(t, flags = []) {
  const script = run(t, ["--port", 0, ...flags]);
  const [, port] = await eventually("the address", () => {
    assert.ok(script.running, script.stderr);
    return /^listening on http:\/\/127\.0\.0\.1:(\d+)\n$/.exec(script.stdout);
  });
  return { script, front: new Server().at(Number(port)) };
}

const childrenOf = (pid) => readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").trim().split(" ");

function isRunning(pid) {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

const nodesOf = ({ stderr }) =>
  [...stderr.matchAll(/is process (\d+), on port (\d+)/g)].map(([, pid, port]) => ({
    pid: +pid,
    port: +port,
  }));

async function leaderOf(script) {
  for (const node of nodesOf(script))
    if ((await probe(node.port, "/metrics")).text.includes("\ninarow_leader 1\n")) return node;
  assert.fail("no node leads");
}

topic("./dev cluster", () => {
  it("serves a game at one address, and leaves nothing behind after Ctrl-C", async (t) => {
    const { script, front } = await start(t);
    const table = await invited(front);
    assertHas(await playOut(table, X_WINS), { result: "x" });
    await front.player({}, { origin: front.url });
    assert.match((await front.http("/")).text, /<html/);
    assert.equal((await front.http("/metrics")).status, 404);

    const programs = childrenOf(script.child.pid);
    const commands = programs.map((pid) => readFileSync(`/proc/${pid}/cmdline`, "utf8")).join("\0");
    const folders = commands.match(/\/[^\0]*inarow-(postgres|nats)-\w+/g);
    assert.deepEqual([programs.length, folders.filter(existsSync).length], [6, 2]);
    assert.doesNotMatch(commands, /:\/\/\w+:/, "a password is on a command line");
    script.child.kill("SIGINT");
    assert.equal((await table.x.closed()).code, 1001);
    assert.equal((await inTime(script.exited, "the script to exit")).code, 0);
    assert.deepEqual(folders.filter(existsSync), []);
    await eventually("its programs to end", () => !programs.some(isRunning));
  });

  it("refuses no player while the leader is replaced, and starts the dead node again", async (t) => {
    const { script, front } = await start(t);
    const table = await invited(front);
    await play(table, X_WINS.slice(0, 2));
    process.kill((await leaderOf(script)).pid, "SIGKILL");
    // A refusal is an HTTP error, on which `connect` throws. A socket may still be closed with 1001.
    const resumed = await eventually("both players to be back", () =>
      resume(front, table).catch((error) => assert.match(error.message, /^closed before/)),
    );
    assertHas(await playOut(resumed, X_WINS.slice(2), 2), { result: "x" });
    const { port } = await eventually("a new process", () => nodesOf(script)[3]);
    await eventually("it to be ready", async () => (await probe(port, "/readyz")).status === 200);
  });

  it("passes flags and each visitor's own address on to the nodes", async (t) => {
    const { front } = await start(t, ["--player-rate", 0.001, "--player-burst", 1]);
    const from = (localAddress, claim) => ({ localAddress, headers: { "x-forwarded-for": claim } });
    await front.player({}, from("127.0.0.2", "192.0.2.1"));
    await (await front.connect(from("127.0.0.2", "192.0.2.2"))).refused({ type: "hello" }, "rate_limited");
    await front.player({}, from("127.0.0.3", "192.0.2.1"));
  });

  it("says what is wrong with a flag or a port", async (t) => {
    const { port } = await startServer(t);
    for (const [flags, pattern] of [
      [["--port", port], /^cluster: cannot listen on port \d+/],
      [["--port", "http"], /^cluster: --port/],
      [["--port", 0, "--grace", "soon"], /^cluster: .*--grace/],
    ]) {
      const { code, stdout, stderr } = await inTime(run(t, flags).exited, "the script to exit");
      assert.deepEqual([code > 0, stdout, stderr.trimEnd().split("\n").length], [true, "", 1], stderr);
      assert.match(stderr, pattern);
    }
  });
});
