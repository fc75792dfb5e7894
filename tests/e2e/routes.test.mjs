import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { invited } from "./support/games.mjs";
import { startServer, tempFolder } from "./support/server.mjs";
import { it, topic } from "./support/topic.mjs";
import { hostTournament } from "./support/tournaments.mjs";

topic("routes", () => {
  it("tells a wrong path from a wrong id", async (t) => {
    const server = await startServer(t);
    const game = `/api/games/${(await invited(server)).game}`;
    const tournament = `/api/tournaments/${(await hostTournament(server, [])).id}`;
    const paths = {
      ok: [game, tournament, `${tournament}.csv`, `${tournament}/games`],
      not_five: [`${game}.psq`],
      not_over: [`${game}/analysis`],
      unknown_game: ["/api/games/", "/api/games/no", "/api/games/.psq", "/api/games/no/analysis"],
      unknown_tournament: [
        "/api/tournaments/",
        "/api/tournaments/no.csv",
        "/api/tournaments/no/games?after=x",
      ],
      bad_field: [`${tournament}/games?after=x`, "/api/qr"],
      upgrade_required: ["/ws"],
      not_found: [
        ...["/api", "/api/", "/api/tournaments", "/api/leaderboard/", "/api/qr/", "/healthz/", "/ws/"],
        ...[`${game}/`, `${game}.csv`, `${game}.psq/analysis`, `${tournament}.psq`, `${tournament}/games/`],
      ],
    };
    for (const [code, examples] of Object.entries(paths)) {
      for (const path of examples) {
        const { status, json } = await server.http(path);
        assert.equal(status === 200 ? "ok" : json.code, code, path);
      }
    }
  });

  it("names the methods that a path takes", async (t) => {
    const server = await startServer(t);
    const refusal = async (method, path) => {
      const { status, headers, json } = await server.http(path, { method });
      return [status, headers.allow, json.message];
    };
    for (const path of ["/", "/missing", "/ws", "/metrics", "/api/games", "/api/games/no", "/api/missing"]) {
      assert.deepEqual(await refusal("POST", path), [405, "GET, HEAD", "Use GET, HEAD here."], path);
    }
    assert.deepEqual(await refusal("PUT", "/api/qr"), [405, "GET, HEAD, POST", "Use GET, HEAD, POST here."]);
  });

  it("serves no file of --web-root under /api/", async (t) => {
    const pages = tempFolder();
    mkdirSync(join(pages, "api"));
    for (const name of ["a.json", "api/a.json"]) writeFileSync(join(pages, name), "1");
    const server = await startServer(t, ["--web-root", pages]);
    assert.equal((await server.http("/a.json")).status, 200);
    assert.equal((await server.http("/api/a.json")).status, 404);
  });
});
