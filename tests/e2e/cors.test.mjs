import assert from "node:assert/strict";
import { once } from "node:events";
import WebSocket from "ws";
import { startServer } from "./support/server.mjs";
import { it, topic } from "./support/topic.mjs";
import { hostTournament } from "./support/tournaments.mjs";

const CLUB = "https://club.example";

topic("headers for other sites", () => {
  it("let only an allowed origin read /api, errors and streams too, and without credentials", async (t) => {
    const server = await startServer(t, ["--allow-origin", `${CLUB}/`]);
    const cup = await hostTournament(server, []);
    const headersFor = async (path, origin, method = "GET") =>
      (await server.http(path, { method, headers: { origin } })).headers;
    for (const path of ["/api/leaderboard", "/api/games/no", `/api/tournaments/${cup.id}.ndjson`]) {
      const allowed = await headersFor(path, CLUB);
      assert.deepEqual([allowed["access-control-allow-origin"], allowed.vary], [CLUB, "Origin"], path);
      assert.equal(allowed["access-control-allow-credentials"], undefined);
      assert.equal((await headersFor(path, `${CLUB}.org`))["access-control-allow-origin"], undefined);
    }
    assert.equal((await headersFor("/metrics", CLUB))["access-control-allow-origin"], undefined);

    const preflight = await server.http("/api/analysis", { method: "OPTIONS", headers: { origin: CLUB } });
    assert.deepEqual(
      [
        preflight.status,
        ...["origin", "methods", "headers"].map((name) => preflight.headers[`access-control-allow-${name}`]),
      ],
      [204, CLUB, "GET, POST", "Content-Type"],
    );
    assert.equal(
      (await server.http("/api/analysis", { method: "OPTIONS", headers: { origin: "null" } })).status,
      405,
    );
  });

  it("include the date, in GMT whatever the server's zone", async (t) => {
    const server = await startServer(t, [], { env: { TZ: "Asia/Tokyo" } });
    const began = Math.floor(Date.now() / 1000) * 1000;
    const socket = new WebSocket(server.wsUrl);
    t.after(() => socket.on("error", () => {}).terminate());
    const [handshake] = await once(socket, "upgrade");
    const responses = await Promise.all(["/", "/missing", "/api/games"].map((path) => server.http(path)));
    for (const { headers } of [handshake, ...responses]) {
      const date = new Date(headers.date);
      assert.equal(date.toUTCString(), headers.date);
      assert.ok(date >= began && date <= Date.now(), headers.date);
    }
  });
});
