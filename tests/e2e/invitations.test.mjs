import assert from "node:assert/strict";
import { assertHas, invited, newPlayers, watch } from "./support/games.mjs";
import { startServer } from "./support/server.mjs";
import { it, topic } from "./support/topic.mjs";

topic("invitations", () => {
  it("waits unlisted, then tells the host, the guest and a watcher of the start", async (t) => {
    const server = await startServer(t);
    const [host, guest, watcher] = await newPlayers(server, 3);
    const waiting = await host.ask({ type: "create", size: 15, k: 5, rule: "exact" }, "state");
    const { game } = waiting;
    assertHas(waiting, { kind: "invited", status: "waiting", you: "x", turn: null, k: 5, rule: "exact" });
    assert.equal(waiting.players.o, null);
    assertHas(await watch(watcher, game), { status: "waiting", you: null });
    for (const query of ["", `?player=${host.id}`]) {
      assert.deepEqual((await server.json(`/api/games${query}`)).games, []);
    }

    guest.send({ type: "join", game });
    for (const [client, you] of [
      [host, "x"],
      [guest, "o"],
      [watcher, null],
    ]) {
      assertHas(await client.next("state"), { game, status: "playing", turn: "x", you });
    }
    assert.equal((await server.json("/api/games")).games[0].game, game);
  });

  it("gives the host the side asked for", async (t) => {
    const server = await startServer(t, ["--max-games-per-player", 50]);
    const [host, guest] = await newPlayers(server, 2);
    const { game, you } = await host.ask({ type: "create", side: "o" }, "state");
    assert.equal(you, "o");
    assert.equal((await guest.ask({ type: "join", game }, "state")).you, "x");
    const drawn = new Set();
    for (let games = 0; games < 40 && drawn.size < 2; games++) {
      drawn.add((await host.ask({ type: "create", side: "random" }, { status: "waiting" })).you);
    }
    assert.equal(drawn.size, 2);
  });

  it("changes nothing when someone already seated joins", async (t) => {
    const server = await startServer(t);
    const [host, guest] = await newPlayers(server, 2);
    const waiting = await host.ask({ type: "create" }, "state");
    const request = { type: "join", game: waiting.game };
    const tab = await server.player({ token: host.token });
    await tab.drain();
    assert.deepEqual(await tab.ask(request, "state"), waiting);
    const playing = await guest.ask(request, "state");
    await host.drain();
    assert.deepEqual(await guest.ask(request, "state"), playing);
    assert.deepEqual(await host.drain(), []);
  });

  it("seats exactly one of ten who join at once", async (t) => {
    const server = await startServer(t);
    const [host, ...guests] = await newPlayers(server, 11);
    const { game } = await host.ask({ type: "create" }, "state");
    const answers = await Promise.all(guests.map((guest) => guest.attempt({ type: "join", game }, "state")));
    assert.deepEqual(answers.map((answer) => answer.you ?? answer.code).sort(), [
      "o",
      ...Array(9).fill("seat_taken"),
    ]);
  });

  it("lets only the host cancel, and only before the start", async (t) => {
    const server = await startServer(t);
    const [host, guest] = await newPlayers(server, 2);
    const { game } = await host.ask({ type: "create" }, "state");
    await guest.refused({ type: "cancel", game }, "not_a_player");
    host.send({ type: "cancel", game });
    assert.deepEqual(await host.drain(), [
      { type: "cancelled", game },
      { type: "over", game, result: "aborted", reason: "cancelled" },
    ]);
    await guest.refused({ type: "join", game }, "game_over");
    assertHas(await watch(guest, game), { status: "over", reason: "cancelled" });
    assert.deepEqual((await server.json("/api/games")).games, []);

    const started = await invited(server, {}, [host, guest]);
    await host.refused({ type: "cancel", game: started.game }, "wrong_status");
  });

  it("can be joined after a restart while its host is away", async (t) => {
    const server = await startServer(t);
    const host = await server.player({ name: "Ada" });
    const { game } = await host.ask({ type: "create" }, "state");
    await server.restart();
    const { players, status } = await (await server.player()).ask({ type: "join", game }, "state");
    assert.equal(status, "playing");
    assert.deepEqual(players.x, { id: host.id, name: "Ada", bot: false, online: false });
  });
});
