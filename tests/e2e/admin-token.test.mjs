import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { certify } from "./support/certificates.mjs";
import { ADMIN_TOKEN, admin, postAct, startOwnedServer, tryAdmin } from "./support/owner.mjs";
import { freePort } from "./support/ports.mjs";
import { inarow, startServer } from "./support/server.mjs";
import { it, topic } from "./support/topic.mjs";
import { hostTournament } from "./support/tournaments.mjs";

const WRONG = "correct-horse-battery-stapl3";

const everyAct = (player, tournament) => [
  [["find", player], { text: player }],
  [["bans"], {}],
  [["rename", player, "New"], { player, name: "New" }],
  [["unlock", player], { player }],
  [["ban", player], { player }],
  [["ban", "127.0.0.0/8"], { addresses: "127.0.0.0/8" }],
  [["unban", player], { player }],
  [["erase", player], { player }],
  [["end", tournament], { tournament }],
];

topic("the admin token", () => {
  it("is needed for every act, and is never logged", async (t) => {
    const server = await startOwnedServer(t, ["--log-level", "debug"]);
    const player = await server.player({ name: "Ada" });
    const cup = await hostTournament(server, []);
    for (const [words, body] of everyAct(player.id, cup.id)) {
      const missing = await tryAdmin(server, words, {});
      assert.equal(missing.code, 2);
      assert.match(missing.stderr, /set INAROW_ADMIN_TOKEN/);
      const wrong = await tryAdmin(server, words, { INAROW_ADMIN_TOKEN: WRONG });
      assert.equal(wrong.code, 1);
      assert.match(wrong.stderr, /not this server's admin token.*401/);
      for (const headers of [{}, { Authorization: ADMIN_TOKEN }, { Authorization: "Bearer " }]) {
        const { status, headers: answered } = await postAct(server, words[0], body, headers);
        assert.deepEqual([status, answered["www-authenticate"]], [401, "Bearer"]);
      }
    }
    assert.deepEqual(await player.drain(), []);
    assert.equal((await server.json(`/api/tournaments/${cup.id}`)).status, "open");
    assert.equal(
      await admin(server, "find", "ada"),
      `${player.id}  (person, online, from 127.0.0.1)  "Ada"\n`,
    );
    assert.equal(await admin(server, "bans"), "Nobody is banned.\n");
    assert.match(server.log, /admin from 127.0.0.1: wrong token/);
    assert.doesNotMatch(server.log + server.program.stdout, /correct-horse/);
  });

  it("can be guessed only slowly, by each address apart", async (t) => {
    const server = await startOwnedServer(t, ["--wrong-token-rate", "0.001", "--wrong-token-burst", "3"]);
    const statusWith = async (token, localAddress) => {
      const headers = { Authorization: `bearer ${token}` };
      return (await server.http("/api/admin/bans", { method: "POST", headers, localAddress })).status;
    };
    const statuses = [];
    for (const token of [...Array(4).fill(ADMIN_TOKEN), ...Array(4).fill(WRONG), ADMIN_TOKEN])
      statuses.push(await statusWith(token));
    assert.deepEqual(statuses, [200, 200, 200, 200, 401, 401, 401, 429, 429]);
    assert.equal(await statusWith(ADMIN_TOKEN, "127.0.0.2"), 200);
  });

  it("must be long enough, which the server says without quoting it", async () => {
    for (const [flags, env] of [
      [["--admin-token", "short-secret"]],
      [[], { INAROW_ADMIN_TOKEN: "short-secret" }],
      [["--admin-token", ""]],
      [["--admin-token", "short-secret-with-\u00e9-in-it"]],
    ]) {
      const { code, stderr } = await inarow(["serve", "--port", 0, "--db", "/nowhere/x.db", ...flags], {
        env,
      });
      assert.equal(code, 2, stderr);
      assert.match(stderr, /--admin-token must be 16 to 256/);
      assert.doesNotMatch(stderr, /short-secret/);
    }
  });

  it("may have a file's line end on either side", async (t) => {
    const server = await startServer(t, ["--admin-token", `${ADMIN_TOKEN}\r`]);
    assert.equal((await tryAdmin(server, ["bans"], { INAROW_ADMIN_TOKEN: ` ${ADMIN_TOKEN}\r\n` })).code, 0);
  });

  it("turns the routes on, which are 404 without it", async (t) => {
    const server = await startServer(t);
    for (const [words, body] of everyAct("a", "b"))
      assert.equal((await postAct(server, words[0], body)).status, 404);
    assert.equal((await postAct(server, "players/a/ban", {})).status, 404);
    assert.match((await tryAdmin(server, ["bans"])).stderr, /Start it with --admin-token/);
  });

  it("goes over https only to a host with a trusted certificate", async (t) => {
    for (const [names, trusts, isSent] of [
      ["IP:127.0.0.1", true, true],
      ["IP:127.0.0.1", false, false],
      ["DNS:games.example.org", true, false],
    ]) {
      const { tls, env } = certify(names);
      const heard = [];
      const site = createTlsServer(tls, (request, response) => {
        heard.push(request.headers.authorization);
        response.end("{}");
      });
      await once(site.listen(0, "127.0.0.1"), "listening");
      t.after(() => site.close());
      const url = `https://127.0.0.1:${site.address().port}`;
      const { code, stderr } = await tryAdmin({ url }, ["bans"], {
        INAROW_ADMIN_TOKEN: ADMIN_TOKEN,
        ...(trusts && env),
      });
      assert.deepEqual([code, heard], isSent ? [0, [`Bearer ${ADMIN_TOKEN}`]] : [1, []], stderr);
      if (!isSent) assert.match(stderr, /certificate verify failed/);
    }
  });

  it("gets one clear line when the server is missing, is another program, or hangs up", async (t) => {
    const failure = async (port) => {
      const { code, stderr } = await tryAdmin({ url: `http://127.0.0.1:${port}/games/` }, ["bans"]);
      assert.equal(code, 1);
      return stderr;
    };
    assert.match(await failure(await freePort()), /^inarow: cannot connect to .*refused\n$/);
    const answers = [
      (response) => response.writeHead(502).end("<html>"),
      (response) => response.end("<html>"),
      (response) => response.destroy(),
    ];
    const paths = new Set();
    const other = createServer((request, response) => {
      paths.add(request.url);
      answers.shift()(response);
    });
    await once(other.listen(0, "127.0.0.1"), "listening");
    t.after(() => other.close());
    assert.match(await failure(other.address().port), /HTTP 502 .* Check --url/);
    assert.match(await failure(other.address().port), /doesn't speak inarow's protocol/);
    assert.match(await failure(other.address().port), /no answer from .* safe to repeat/);
    assert.deepEqual([...paths], ["/games/api/admin/bans"]);
  });
});
