import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { assertHas, invited, move, newPlayers, playOut, watch, X_WINS } from "./support/games.mjs";
import { startServer } from "./support/server.mjs";
import { it, topic } from "./support/topic.mjs";
import { hostTournament } from "./support/tournaments.mjs";
import { openWire, UPGRADE } from "./support/wire.mjs";

const create = { type: "create" };
/** A rate so slow that nothing is earned back during a test. */
const bucket = (name, burst) => [`--${name}-rate`, 0.001, `--${name}-burst`, burst];
const elsewhere = { localAddress: "127.0.0.2" };
const ping = (bytes) => '{"type":"ping"}'.padEnd(bytes);

async function assertTurnedAway(server, options) {
  const client = await server.connect(options);
  assert.equal((await client.next("error")).code, "too_many");
  assert.equal((await client.closed()).code, 1013);
}

topic("limits on size and number", () => {
  for (const [limit, flags] of [
    [16384, []],
    [100, ["--max-message-bytes", 100]],
  ]) {
    it(`closes with 1009 on a message over ${limit} bytes, whole or in fragments`, async (t) => {
      const server = await startServer(t, flags);
      const [whole, fragmented] = await newPlayers(server, 2);
      await whole.ask(ping(limit), "pong");
      whole.send(ping(limit + 1));
      fragmented.socket.send(ping(limit), { fin: false });
      fragmented.socket.send(" ");
      for (const client of [whole, fragmented]) assert.equal((await client.closed()).code, 1009);
    });
  }

  it("takes 256 connections from an address, and more from another", async (t) => {
    const server = await startServer(t);
    const [first] = await newPlayers(server, 256);
    await assertTurnedAway(server);
    await server.player({}, elsewhere);
    await first.close();
    await server.metricReaches("inarow_connections", 256);
    await server.player();
  });

  it("limits an address's connections that have not become WebSockets", async (t) => {
    const server = await startServer(t, ["--max-http-connections-per-address", 2, "--request-timeout", 600]);
    await server.player();
    const [kept, , extra] = [await openWire(t, server), await openWire(t, server), await openWire(t, server)];
    await extra.closed();
    await server.player({}, elsewhere);
    kept.socket.write(UPGRADE);
    await kept.reads(/ 101 /);
    await server.player();
  });

  it("limits connections in all, even with --no-rate-limits", async (t) => {
    const server = await startServer(t, ["--max-connections", 3, "--no-rate-limits"]);
    const [first] = await newPlayers(server, 3);
    await assertTurnedAway(server, elsewhere);
    await first.ask({ type: "ping" }, "pong");
  });

  it("limits a player to 20 unfinished games, however they would get another", async (t) => {
    const server = await startServer(t);
    const finished = await invited(server);
    await playOut(finished, X_WINS);
    const { x: busy, o: friend } = finished;
    const theirs = await friend.ask(create, "state");
    const rematch = { type: "offer", game: finished.game, what: "rematch" };
    await friend.ask(rematch, "offered");
    let last;
    for (let games = 0; games < 20; games++) last = await busy.ask(create, "state");
    for (const request of [create, { type: "seek" }, { type: "join", game: theirs.game }, rematch]) {
      assert.match((await busy.refused(request, "too_many")).message, /20/);
    }
    await server.restart();
    const back = await server.player({ token: busy.token });
    await back.refused(create, "too_many");
    await back.ask({ type: "cancel", game: last.game }, "over");
    await back.ask(create, "state");
  });

  it("limits the games that a connection watches", async (t) => {
    const server = await startServer(t, ["--max-watched", 2]);
    const [host, watcher] = await newPlayers(server, 2);
    const games = [];
    while (games.length < 3) games.push((await host.ask(create, "state")).game);
    for (const game of [games[0], games[1], games[1]]) await watch(watcher, game);
    await watcher.refused({ type: "watch", game: games[2] }, "too_many");
    await watcher.ask({ type: "unwatch", game: games[0] }, "unwatched");
    await watch(watcher, games[2]);
  });

  it("limits rooms, without troubling the games it has", async (t) => {
    const server = await startServer(t, ["--max-rooms", 1]);
    const table = await invited(server);
    const late = await server.player();
    await late.refused(create, "too_many");
    await playOut(table, X_WINS);
    await Promise.all([table.x.close(), table.o.close()]);
    await server.metricReaches("inarow_rooms", 0);
    await late.ask(create, "state");
  });
});

topic("limits on rates", () => {
  it("says when to retry, and the retry works", async (t) => {
    const client = await (await startServer(t, ["--request-rate", 2, "--request-burst", 2])).player();
    let answer;
    do answer = await client.attempt({ type: "cancel" }, "cancelled");
    while (answer.type !== "error");
    assertHas(answer, { code: "rate_limited", request: "cancel" });
    await sleep(answer.retry_ms + 5);
    await client.ask({ type: "cancel" }, "cancelled");
  });

  it("closes with 1008 when a flood goes on, of nonsense too, and spares the others", async (t) => {
    const server = await startServer(t);
    const table = await invited(server);
    for (const request of [{ type: "ping" }, "nonsense", move(table.game, 0, 0)]) {
      const flooder = await server.player();
      for (let sent = 0; sent < 3000; sent++) flooder.send(request);
      assert.equal((await flooder.closed()).code, 1008);
      assert.ok(flooder.received.findIndex(({ code }) => code === "rate_limited") >= 200);
    }
    await playOut(table, X_WINS);
  });

  it("always takes a legal move, and refunds a request for a finished game", async (t) => {
    const table = await invited(await startServer(t, bucket("request", 5)));
    const { game, x } = table;
    let answer;
    do answer = await x.attempt({ type: "ping" }, "pong");
    while (answer.code !== "rate_limited");
    await x.refused(move(game, 9, 9), "rate_limited");
    await playOut(table, X_WINS);
    await x.ask({ type: "seek" }, "seeking");
    await x.refused({ type: "seek" }, "rate_limited");
  });

  it("limits new players by address, but not those who come back", async (t) => {
    const server = await startServer(t, bucket("player", 2));
    const [{ token }] = await newPlayers(server, 2);
    const third = await server.connect();
    await third.refused({ type: "hello" }, "rate_limited");
    await third.hello({ token });
    await server.player({}, elsewhere);
  });

  it("limits new games by address, and refunds a finished one", async (t) => {
    const server = await startServer(t, bucket("game", 1));
    const table = await invited(server);
    for (const request of [create, { type: "seek" }]) await table.o.refused(request, "rate_limited");
    await (await server.player({}, elsewhere)).ask(create, "state");
    await playOut(table, X_WINS);
    await table.x.ask(create, "state");
  });

  it("limits new tournaments by address, even if each is cancelled", async (t) => {
    const server = await startServer(t, bucket("tournament", 1));
    await (await hostTournament(server, [])).ask("cancel");
    const request = { type: "tournament_create", name: "Cup" };
    await (await server.player()).refused(request, "rate_limited");
    await (await server.player({}, elsewhere)).ask(request, "tournament");
  });

  it("limits HTTP requests by address", async (t) => {
    const server = await startServer(t, bucket("http", 2));
    await server.json("/api/games");
    await server.json("/api/games");
    const { status, json, headers } = await server.http("/api/games");
    assert.deepEqual([status, json.code], [429, "rate_limited"]);
    assert.match(headers["retry-after"], /^[1-9]\d*$/);
    assert.equal((await server.http("/api/games", elsewhere)).status, 200);
  });

  it("lifts every limit on rates and by address with --no-rate-limits", async (t) => {
    const buckets = ["request", "player", "game", "tournament", "http"].flatMap((name) => bucket(name, 1));
    const server = await startServer(t, [...buckets, "--max-connections-per-address", 1, "--no-rate-limits"]);
    for (const player of await newPlayers(server, 3)) {
      await player.ask(create, "state");
      await player.ask(create, "state");
      await player.ask({ type: "tournament_create", name: "Cup" }, "tournament");
      await server.json("/api/games");
    }
  });
});

topic("behind a proxy", () => {
  const via = (forwarded, more) => ({ headers: { "x-forwarded-for": forwarded }, ...more });
  const trusted = ["--trusted-proxy", "127.0.0.1", "--trusted-proxy", "198.51.100.0/24"];

  it("limits the rightmost untrusted entry of X-Forwarded-For", async (t) => {
    const server = await startServer(t, [...trusted, "--max-connections-per-address", 1]);
    await server.player({}, via("192.0.2.1"));
    await server.player({}, via("192.0.2.1, 192.0.2.2"));
    await server.player({}, via("2001:db8::1"));
    const disguises = [
      "192.0.2.9, 192.0.2.1",
      "192.0.2.1,198.51.100.7",
      ["192.0.2.9", "192.0.2.1"],
      "::ffff:192.0.2.1",
      "2001:db8::2",
    ];
    for (const forwarded of disguises) await assertTurnedAway(server, via(forwarded));
  });

  it("believes the header from a trusted proxy only", async (t) => {
    const server = await startServer(t, [...trusted, "--max-connections-per-address", 1]);
    await server.player({}, via("192.0.2.1", elsewhere));
    await assertTurnedAway(server, via("192.0.2.2", elsewhere));
    await server.player({}, via("nonsense"));
    await assertTurnedAway(server, via("other nonsense"));
  });

  it("applies it to HTTP too", async (t) => {
    const server = await startServer(t, [...trusted, ...bucket("http", 1)]);
    const statuses = [];
    for (const address of ["192.0.2.1", "192.0.2.2", "192.0.2.1"]) {
      statuses.push((await server.http("/api/games", via(address))).status);
    }
    assert.deepEqual(statuses, [200, 200, 429]);
  });
});
