import assert from "node:assert/strict";
import {
  assertHas,
  cells,
  DRAW,
  invited,
  nextTable,
  O_WINS,
  paired,
  play,
  playOut,
  resume,
  watch,
  X_WINS,
} from "./support/games.mjs";
import { startServer } from "./support/server.mjs";
import { it, topic } from "./support/topic.mjs";

const offer = ({ game }, what) => ({ type: "offer", game, what });
const decline = ({ game }, what) => ({ type: "decline", game, what });

async function rematch(table) {
  await table.x.ask(offer(table, "rematch"), "offered");
  table.o.send(offer(table, "rematch"));
  return nextTable(table.o, table.x);
}

topic("offers", () => {
  it("draws when both sides offer, and not when one offers twice", async (t) => {
    const table = await invited(await startServer(t));
    const { game, x, o } = table;
    await x.ask(offer(table, "draw"), "offered");
    await x.ask(offer(table, "draw"), "offered");
    assert.deepEqual(await o.next("offered"), { type: "offered", game, what: "draw", side: "x" });
    assert.deepEqual((await watch(o, game)).offers, [{ what: "draw", side: "x" }]);
    await o.drain();
    o.send(offer(table, "draw"));
    assert.deepEqual(await o.drain(), [{ type: "over", game, result: "draw", reason: "agreed" }]);
    assertHas(await watch(x, game), { status: "over", offers: [] });
  });

  it("lets a draw offer lapse when the other side moves, but not its own", async (t) => {
    const table = await invited(await startServer(t));
    await table.x.ask(offer(table, "draw"), "offered");
    await play(table, cells("00"));
    assert.equal((await watch(table.x, table.game)).offers.length, 1);
    await play(table, cells("11"), 1);
    assert.deepEqual((await watch(table.x, table.game)).offers, []);
    await table.o.ask(offer(table, "draw"), { type: "offered", side: "o" });
  });

  it("tells both of a declined offer, and only the asker when none is open", async (t) => {
    const table = await invited(await startServer(t));
    const { game, x, o } = table;
    await o.ask(decline(table, "draw"), "declined");
    assert.deepEqual(await x.drain(), []);
    await x.ask(offer(table, "draw"), "offered");
    await o.ask(decline(table, "draw"), "declined");
    assert.deepEqual(await x.next("declined"), { type: "declined", game, what: "draw", side: "o" });
    await o.ask(offer(table, "draw"), { type: "offered", side: "o" });

    await playOut(table, X_WINS);
    await x.ask(offer(table, "rematch"), "offered");
    await o.ask(decline(table, "rematch"), "declined");
    assert.deepEqual((await watch(x, game)).offers, []);
  });

  it("allows one draw offer for each move of one's own, also after a restart", async (t) => {
    const server = await startServer(t);
    const first = await invited(server);
    await first.x.ask(offer(first, "draw"), "offered");
    await first.o.ask(decline(first, "draw"), "declined");
    await server.restart();
    const table = await resume(server, first);
    const { x, o } = table;
    await x.refused(offer(table, "draw"), "too_many");
    await play(table, cells("00"));
    await x.ask(offer(table, "draw"), "offered");
    await play(table, cells("11"), 1);
    await x.refused(offer(table, "draw"), "too_many");
    await o.ask(offer(table, "draw"), { type: "offered", side: "o" });
    assertHas(await x.ask(offer(table, "draw"), "over"), { reason: "agreed" });
  });

  it("allows three rematch offers, and accepting after that", async (t) => {
    const table = await invited(await startServer(t));
    const { x, o } = table;
    await playOut(table, X_WINS);
    for (let offers = 0; offers < 3; offers++) {
      await x.ask(offer(table, "rematch"), "offered");
      await o.ask(decline(table, "rematch"), "declined");
    }
    await x.refused(offer(table, "rematch"), "too_many");
    await o.ask(offer(table, "rematch"), { type: "offered", side: "o" });
    const { game } = await x.ask(offer(table, "rematch"), "state");
    assertHas(await x.ask(offer(table, "rematch"), "state"), { game });
  });

  it("starts a rematch once, with the sides swapped and the settings kept", async (t) => {
    const server = await startServer(t);
    const settings = { size: 4, k: 3, rule: "exact", time: { move_ms: 600000 }, rated: true };
    const first = await invited(server, settings);
    await first.x.refused(offer(first, "rematch"), "not_over");
    await playOut(first, X_WINS);
    const watcher = await server.player();
    await watch(watcher, first.game);
    await watcher.refused(offer(first, "rematch"), "not_a_player");

    const second = await rematch(first);
    assert.deepEqual([second.x.id, second.o.id], [first.o.id, first.x.id]);
    assertHas(second.state, { ...settings, kind: "invited", rematch_of: first.game, moves: [] });
    assertHas(await watcher.next("rematch"), { game: first.game, rematch: second.game });
    assertHas(await watch(watcher, first.game), { rematch: second.game, offers: [] });

    await server.restart();
    const { x } = await resume(server, second);
    assertHas(await x.ask(offer(first, "rematch"), "state"), { game: second.game, you: "x" });
  });

  it("keeps the score of a series by seat", async (t) => {
    let table = await paired(await startServer(t));
    for (const [moves, score] of [
      [X_WINS, { x: 0, o: 1 }],
      [DRAW, { x: 1.5, o: 0.5 }],
      [O_WINS, { x: 1.5, o: 1.5 }],
    ]) {
      await playOut(table, moves);
      table = await rematch(table);
      assertHas(table.state, { score, kind: "paired" });
    }
  });

  it("keeps open offers through a restart", async (t) => {
    const server = await startServer(t);
    const playing = await invited(server);
    const finished = await invited(server, {}, [playing.x, playing.o]);
    await playOut(finished, X_WINS);
    await playing.x.ask(offer(playing, "draw"), "offered");
    await playing.x.ask(offer(finished, "rematch"), "offered");
    await server.restart();
    const { o, state } = await resume(server, playing);
    assert.deepEqual(state.offers, [{ what: "draw", side: "x" }]);
    assertHas(await o.ask(offer(playing, "draw"), "over"), { reason: "agreed" });
    assertHas(await o.ask(offer(finished, "rematch"), "state"), { rematch_of: finished.game, you: "x" });
  });
});
