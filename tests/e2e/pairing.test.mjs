import assert from "node:assert/strict";
import { assertHas, invited, newPlayers, nextTable, paired } from "./support/games.mjs";
import { startServer } from "./support/server.mjs";
import { it, topic } from "./support/topic.mjs";

const seek = (client, fields = {}) => client.ask({ type: "seek", ...fields }, "seeking");
const seekAndMeet = async (client, fields = {}) => {
  const { players, you } = await client.ask({ type: "seek", ...fields }, (m) => m.type !== "presence");
  return players?.[you === "x" ? "o" : "x"].id;
};

topic("pairing", () => {
  it("echoes a seek with its defaults, and seats the next equal seeker", async (t) => {
    const server = await startServer(t);
    const [a, b] = await newPlayers(server, 2);
    const settings = {
      size: 3,
      rows: 3,
      cols: 3,
      k: 3,
      rule: "freestyle",
      gravity: false,
      opening_rule: null,
      time: null,
      rated: false,
    };
    const seeking = await seek(a);
    assert.deepEqual(seeking, { type: "seeking", ...settings, against: "anyone", seek: seeking.seek });
    assert.equal(await server.metric("inarow_seeks"), 1);
    b.send({ type: "seek", ...settings });
    const { state, x, o } = await nextTable(b, a);
    assertHas(state, { ...settings, kind: "paired", moves: [], ply: 0, turn: "x", clock: null, offers: [] });
    assert.deepEqual([state.players.x.id, state.players.o.id], [x.id, o.id]);
    assert.deepEqual(await b.drain(), []);
    assert.equal(await server.metric("inarow_seeks"), 0);
  });

  it("keeps apart seeks that differ in any one setting", async (t) => {
    const server = await startServer(t);
    const times = [
      { move_ms: 60000 },
      { initial_ms: 60000, increment_ms: 0 },
      { initial_ms: 60000, increment_ms: 1 },
    ];
    const changes = [
      {},
      { size: 6 },
      { k: 3 },
      { rule: "exact" },
      { rated: true },
      ...times.map((time) => ({ time })),
    ];
    const variants = changes.map((change) => ({ size: 5, k: 4, ...change }));
    const seekers = await newPlayers(server, variants.length);
    for (const [index, settings] of variants.entries())
      assertHas(await seek(seekers[index], settings), settings);
    for (const [index, settings] of variants.entries()) {
      assert.equal(await seekAndMeet(await server.player(), settings), seekers[index].id);
    }
  });

  it("pairs the longest waiter whom both filters allow", async (t) => {
    const server = await startServer(t);
    const [first, second, third] = await newPlayers(server, 3);
    const [picky, bot, otherBot] = await newPlayers(server, 3, { bot: true });
    await seek(first, { against: "bots" });
    await seek(second, { against: "bots" });
    await seek(picky, { against: "bots" });
    await seek(third, { against: "humans" });
    assert.equal(await seekAndMeet(bot), first.id);
    assert.equal(await seekAndMeet(otherBot, { against: "bots" }), picky.id);
    assert.equal(await seekAndMeet(await server.player()), third.id);
  });

  it("draws sides at random", async (t) => {
    const server = await startServer(t);
    const waiterWasX = new Set();
    for (let games = 0; games < 40 && waiterWasX.size < 2; games++) {
      const players = await newPlayers(server, 2);
      waiterWasX.add((await paired(server, {}, players)).x === players[0]);
    }
    assert.equal(waiterWasX.size, 2);
  });

  it("never seats one player on both sides, even from two tabs", async (t) => {
    const server = await startServer(t);
    const first = await server.player();
    const second = await server.player({ token: first.token });
    await seek(first);
    await seek(second);
    assert.equal(await server.metric("inarow_seeks"), 1);
    assert.equal(await seekAndMeet(await server.player()), first.id);
    assert.equal((await first.next("state")).game, (await second.next("state")).game);
  });

  const withdrawals = {
    "a new seek": (_, seeker) => seek(seeker, { size: 4 }),
    cancel: (_, seeker) => seeker.ask({ type: "cancel" }, "cancelled"),
    "a game that starts": (server, seeker, friend) => invited(server, {}, [seeker, friend]),
    "a game against the computer": (_, seeker) => seeker.ask({ type: "create", opponent: "easy" }, "state"),
    "a restart": (server) => server.restart(),
    "closing its connection, though another tab stays": async (server, seeker) => {
      await server.player({ token: seeker.token });
      seeker.drop();
      await server.metricReaches("inarow_seeks", 0);
    },
  };
  for (const [cause, withdraw] of Object.entries(withdrawals)) {
    it(`withdraws a seek on ${cause}`, async (t) => {
      const server = await startServer(t);
      const [seeker, friend] = await newPlayers(server, 2);
      await seek(seeker);
      await withdraw(server, seeker, friend);
      assert.equal(await seekAndMeet(await server.player()), undefined);
    });
  }

  it("keeps a seek through an invitation that waits, a refused seek and another tab's closing", async (t) => {
    const server = await startServer(t);
    const seeker = await server.player();
    await seek(seeker);
    await seeker.ask({ type: "create" }, "state");
    await seeker.refused({ type: "seek", size: 2 }, "bad_field");
    await (await server.player({ token: seeker.token })).close();
    assert.equal(await seekAndMeet(await server.player()), seeker.id);
  });

  it("answers cancel when there is no seek", async (t) => {
    const client = await (await startServer(t)).player();
    assert.deepEqual(await client.ask({ type: "cancel" }, "cancelled"), { type: "cancelled" });
  });
});
