import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { commands, meet, startBot } from "../bots/programs.mjs";
import { admin, startOwnedServer, turnedAway } from "./support/owner.mjs";
import { inarow, startServer, tempFolder } from "./support/server.mjs";
import { it, topic } from "./support/topic.mjs";

const code = "Größe 7b";
const CLOSED = ["--join-code", code];
const invite = async (member, more) =>
  (await member.ask({ type: "create", ...more }, { type: "state", status: "waiting" })).game;

topic("a join code", () => {
  it("is asked of newcomers alone, however they type it, and is never given out", async (t) => {
    const server = await startServer(t);
    const veteran = await server.player({ code: "ignored" });
    assert.equal(veteran.welcome.needs_join_code, undefined);
    await server.restart({ flags: [...CLOSED, "--log-level", "debug"] });

    const newcomer = await server.connect();
    for (const given of [undefined, "", "Größe 7", veteran.id, "x".repeat(5000)]) {
      assert.equal((await newcomer.refused({ type: "hello", code: given }, "bad_code")).field, "code");
    }
    await newcomer.refused({ type: "seek" }, "hello_first");
    assert.equal((await newcomer.hello({ code: " GRO\u0308SSE 7B\n" })).needs_join_code, true);
    assert.equal((await server.player({ token: veteran.token, code: "wrong" })).id, veteran.id);
    assert.doesNotMatch(JSON.stringify(newcomer.received) + server.log, /Größe/i);
  });

  it("can be guessed only slowly, and neither right nor missing ones count", async (t) => {
    const server = await startServer(t, [...CLOSED, "--wrong-code-rate", "0.001", "--wrong-code-burst", "2"]);
    let member;
    for (let round = 0; round < 3; round++) {
      await turnedAway(server, {}, "bad_code");
      member = await server.player({ code });
    }
    for (const guess of ["a", "b"]) await turnedAway(server, { code: guess }, "bad_code");
    assert.ok((await turnedAway(server, { code }, "rate_limited")).retry_ms > 0);
    await server.player({ token: member.token });
    await server.player({ code }, { localAddress: "127.0.0.2" });
  });

  it("gives way once to each open invitation, also across a restart", async (t) => {
    const server = await startServer(t, CLOSED);
    const [member, second] = [await server.player({ code }), await server.player({ code })];
    const [used, unused, cancelled] = [await invite(member), await invite(member), await invite(member)];
    const challenge = await invite(member, { invite: second.id });
    await member.ask({ type: "cancel", game: cancelled }, "cancelled");

    const racers = await Promise.all([1, 2, 3].map(() => server.connect()));
    const answers = await Promise.all(
      racers.map((racer) => racer.attempt({ type: "hello", code: used }, "welcome")),
    );
    assert.deepEqual(answers.map((answer) => answer.code ?? answer.type).sort(), [
      "bad_code",
      "bad_code",
      "welcome",
    ]);
    await server.restart();
    for (const game of [used, cancelled, challenge]) await turnedAway(server, { code: game }, "bad_code");
    const friend = await server.player({ code: unused });
    await friend.ask({ type: "join", game: unused }, { type: "state", status: "playing" });
    await turnedAway(server, { code: unused }, "bad_code");
  });

  it("must not be blank", async () => {
    const { code: status, stderr } = await inarow([
      "serve",
      "--port",
      0,
      "--db",
      "/nowhere/x.db",
      "--join-code",
      " ",
    ]);
    assert.equal(status, 2);
    assert.match(stderr, /--join-code must have 1 to 64 characters/);
  });

  it("is taken by `inarow bot`, which stops when it is banned or erased", async (t) => {
    const server = await startOwnedServer(t, CLOSED);
    const cwd = tempFolder();
    const run = (flags) =>
      startBot(t, commands.builtIn, { url: server.wsUrl, name: "Robot", ...flags }, { cwd });
    assert.match((await run({}).exits(1)).stderr, /Add --join-code/);
    assert.match((await run({ "join-code": "guess" }).exits(1)).stderr, /not this server's join code/);

    const member = await server.player({ code });
    const admitted = run({ "join-code": code });
    await meet(member);
    await admin(server, "ban", "Robot");
    for (const bot of [admitted, run({})]) assert.match((await bot.exits(1)).stderr, /banned your player/);
    await admin(server, "unban", "Robot");
    const returned = run({});
    await returned.prints(/Playing as Robot/);
    await admin(server, "erase", "Robot");
    assert.match((await returned.exits(1)).stderr, /was erased/);
    assert.deepEqual(readdirSync(cwd), []);

    const game = await invite(member);
    run({ join: game });
    await member.next({ type: "state", game, status: "playing" });
  });
});
