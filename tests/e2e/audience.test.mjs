import assert from "node:assert/strict";
import {
  assertHas,
  autoplay,
  cells,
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
import { startServer } from "./support/server.mjs";
import { it, topic } from "./support/topic.mjs";

topic("watching", () => {
  it("gives every tab and watcher each event once, in order", async (t) => {
    const server = await startServer(t);
    const table = await invited(server);
    const { game } = table;
    const [tab, watcher] = [await server.player({ token: table.x.token }), await server.player()];
    await watch(watcher, game);
    assertHas(await watch(watcher, game), { you: null, status: "playing" });
    await tab.drain();
    assertHas(await watch(tab, game), { you: "x" });
    await table.x.ask({ type: "offer", game, what: "draw" }, "offered");
    await playOut(table, X_WINS);
    const events = await watcher.drain();
    assert.deepEqual(
      events.map((event) => event.ply ?? event.type),
      ["offered", 1, 2, 3, 4, 5, "over"],
    );
    assert.deepEqual(await tab.drain(), events);
  });

  it("loses and repeats nothing for watchers who arrive mid-game", async (t) => {
    const server = await startServer(t);
    const { game, x, o } = await invited(server, { size: 20 });
    const watchers = await newPlayers(server, 20);
    autoplay(x);
    autoplay(o);
    for (const watcher of watchers) await watch(watcher, game);
    await x.next("over");
    const { moves } = await server.json(`/api/games/${game}`);
    for (const watcher of watchers) {
      const later = (await watcher.drain()).filter((event) => event.type === "moved");
      const [, state] = watcher.received;
      assert.deepEqual([...state.moves, ...later.map(({ row, col }) => [row, col])], moves);
    }
  });

  it("stops at unwatch, though never for a player", async (t) => {
    const server = await startServer(t);
    const table = await invited(server);
    const { game } = table;
    const watcher = await server.player();
    await watch(watcher, game);
    assertHas(await watcher.ask({ type: "unwatch", game }, "unwatched"), { game });
    await table.o.ask({ type: "unwatch", game }, "unwatched");
    await playOut(table, X_WINS);
    assert.deepEqual(await watcher.drain(), []);
  });
});

topic("presence", () => {
  it("keeps a player online until their last tab closes", async (t) => {
    const server = await startServer(t);
    const table = await invited(server);
    const { game, x, o } = table;
    const tab = await server.player({ token: x.token });
    await play(table, cells("00 11"));
    await x.close();
    await play({ game, x: tab, o }, cells("01"), 2);
    assert.deepEqual(await o.drain(), []);

    tab.drop();
    assert.deepEqual(await o.next(), { type: "presence", game, side: "x", online: false });
    assert.equal((await watch(o, game)).players.x.online, false);
    await server.player({ token: x.token });
    assert.deepEqual(await o.drain(), [{ type: "presence", game, side: "x", online: true }]);
  });

  it("says how long an absent player has in a paired game", async (t) => {
    const server = await startServer(t, ["--grace", 600]);
    const table = await paired(server);
    await play(table, cells("00 11"));
    table.x.drop();
    const { grace_ms } = await table.o.next({ type: "presence", online: false });
    assert.ok(grace_ms > 300000 && grace_ms <= 600000, `${grace_ms}`);
    assert.ok((await watch(table.o, table.game)).players.x.grace_ms <= grace_ms);
  });
});

topic("resuming", () => {
  it("sends welcome, then the state of each unfinished game and no other", async (t) => {
    const server = await startServer(t);
    const playing = await invited(server);
    const { x, o } = playing;
    const finished = await invited(server, {}, [x, o]);
    const waiting = await x.ask({ type: "create" }, "state");
    await play(playing, cells("00"));
    await x.close();
    await o.ask(move(playing.game, 1, 1), "moved");
    await o.ask({ type: "resign", game: finished.game }, "over");

    for (const restart of [false, true]) {
      if (restart) await server.restart();
      const back = await server.player({ token: x.token });
      assert.equal(back.received[0].type, "welcome");
      assert.deepEqual([...back.welcome.games].sort(), [playing.game, waiting.game].sort());
      assertHas(await back.next({ game: playing.game }), { moves: cells("00 11"), turn: "x", you: "x" });
      assertHas(await back.next({ game: waiting.game }), { status: "waiting" });
      assert.deepEqual(await back.drain(), []);
      assertHas(await watch(back, finished.game), { result: "x", reason: "resign", you: "x" });
    }
  });

  it("drops an unattended invitation from memory and carries on with it later", async (t) => {
    const server = await startServer(t);
    const table = await invited(server);
    await play(table, X_WINS.slice(0, 2));
    await server.metricReaches("inarow_rooms", 1);
    await Promise.all([table.x.close(), table.o.close()]);
    await server.metricReaches("inarow_rooms", 0);
    const back = await resume(server, table);
    assertHas(await playOut(back, X_WINS.slice(2), 2), { result: "x" });
    await Promise.all([back.x.close(), back.o.close()]);
    await server.metricReaches("inarow_rooms", 0);
  });
});
