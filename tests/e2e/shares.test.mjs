import assert from "node:assert/strict";
import { cells, invited, newPlayers, play, playOut, typesIn, X_WINS } from "./support/games.mjs";
import { startServer } from "./support/server.mjs";
import { it, topic } from "./support/topic.mjs";
import { eventually } from "./support/waiting.mjs";

/** With this share, any request puts its address in debt for the longest time there is: five seconds. */
const NO_SHARE = ["--address-share", 0.000001];
const ELSEWHERE = { localAddress: "127.0.0.2" };

let addressesUsed = 0;

/** Asks from a new address each time, since asking uses up an address's share too. */
function delays(server) {
  const localAddress = `127.1.${++addressesUsed >> 8}.${addressesUsed % 256}`;
  return server.metric("inarow_delays_total", { localAddress });
}

/** Makes another address active, and has `heavy` ask for more than its own address's share. */
async function overdraw(server, heavy, requests) {
  await server.player({}, ELSEWHERE);
  for (let sent = 0; sent < requests; sent++) heavy.send({ type: "cancel" });
  await eventually("a delay", async () => (await delays(server)) > 0);
}

topic("an address's share", () => {
  it("is the whole server while no other address is active", async (t) => {
    const server = await startServer(t, NO_SHARE);
    await server.http("/healthz", ELSEWHERE);
    const table = await invited(server);
    await playOut(table, X_WINS);
    const tabs = await newPlayers(server, 50, { token: table.x.token });
    await Promise.all(tabs.map(() => server.json(`/api/games/${table.game}`)));
    assert.equal(await delays(server), 0);
  });

  it("is the whole server with --no-rate-limits", async (t) => {
    const server = await startServer(t, [...NO_SHARE, "--no-rate-limits"]);
    await server.player({}, ELSEWHERE);
    await playOut(await invited(server), X_WINS);
    assert.equal(await delays(server), 0);
  });

  it("holds back a heavy connection, but not its classmates' moves or the page", async (t) => {
    const server = await startServer(t, NO_SHARE);
    const [table, heavy] = [await invited(server), await server.player()];
    await overdraw(server, heavy, 100);
    await table.x.ask({ type: "ping" }, "pong");
    await play(table, cells("00 11"));
    assert.equal((await server.http("/")).status, 200);
    // Only the heavy connection has waited: once after each answer, of which one may be on its way.
    assert.ok((await delays(server)) <= heavy.unread.length + 2);
  });

  it("answers a delayed connection in the end, and does not take it for silent", async (t) => {
    const server = await startServer(t, [...NO_SHARE, "--ping-interval", 0.5, "--silence-timeout", 3]);
    const heavy = await server.player();
    await overdraw(server, heavy, 2);
    assert.deepEqual(typesIn([await heavy.next(), await heavy.next()]), ["cancelled", "cancelled"]);
  });

  it("notices that a delayed connection has gone, with requests unread", async (t) => {
    const server = await startServer(t, NO_SHARE);
    const heavy = await server.player();
    await overdraw(server, heavy, 100);
    await heavy.next("cancelled");
    heavy.drop();
    await server.metricReaches("inarow_connections", 1);
  });

  it("counts WebSocket pings, and lets a connection that is held back for them be closed", async (t) => {
    const server = await startServer(t, NO_SHARE);
    const heavy = await server.player();
    await server.player({}, ELSEWHERE);
    for (let sent = 0; sent < 5000; sent++) heavy.socket.ping();
    await eventually("a delay", async () => (await delays(server)) > 0);
    assert.equal((await server.stop()).code, 0);
    assert.equal((await heavy.closed()).code, 1001);
  });

  it("delays the HTTP API rather than refusing it", async (t) => {
    const server = await startServer(t, NO_SHARE);
    await server.player({}, ELSEWHERE);
    await server.json("/api/games");
    await server.json("/api/games");
    assert.ok((await delays(server)) > 0);
  });

  it("is not held by analyses that wait for their own thread", async (t) => {
    const server = await startServer(t);
    const games = [];
    while (games.length < 4) {
      const table = await invited(server, { size: 15, k: 5 });
      await play(table, cells("77 78 88 66 86 68 67 87 95 59"));
      await table.x.ask({ type: "resign", game: table.game }, "over");
      games.push(table.game);
    }
    let analysed = 0;
    const count = ({ status }) => {
      if (status === 200) analysed++;
    };
    for (const game of games) server.http(`/api/games/${game}/analysis`).then(count, () => {});
    await server.json("/api/games");
    // Behind them, it would have waited for all but one.
    assert.ok(analysed < games.length - 1);
  });
});
