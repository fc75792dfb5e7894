import assert from "node:assert/strict";
import { assertHas, invited, newPlayers, playOut, X_WINS } from "./support/games.mjs";
import { startServer } from "./support/server.mjs";
import { it, topic } from "./support/topic.mjs";

topic("identity", () => {
  it("makes a new player, with a name and a token, for each bare hello", async (t) => {
    const server = await startServer(t);
    const players = await newPlayers(server, 20);
    assert.equal(new Set(players.map((player) => player.id)).size, 20);
    assert.equal(new Set(players.map((player) => player.token)).size, 20);
    assertHas(players[0].welcome, { protocol: 1, games: [] });
    assert.equal(players[0].welcome.player.bot, false);
  });

  it("knows a player by the token, renames them, and never changes `bot`", async (t) => {
    const server = await startServer(t);
    const { id, token } = await server.player({ name: "Ada", bot: true });
    const again = await server.player({ token });
    assertHas(again.welcome, { token, player: { id, name: "Ada", bot: true } });
    const renamed = await server.player({ token, name: "Grace", bot: false });
    assert.deepEqual(renamed.welcome.player, { id, name: "Grace", bot: true });
    assert.deepEqual(await again.drain(), [{ type: "renamed", player: renamed.welcome.player }]);
  });

  it("allows only ping before hello, and one hello", async (t) => {
    const client = await (await startServer(t)).connect();
    await client.ask({ type: "ping" }, "pong");
    await client.refused({ type: "seek" }, "hello_first");
    await client.refused({ type: "watch", game: "k3v9x2ma7q" }, "hello_first");
    await client.refused({ type: "hello", token: "0".repeat(32) }, "bad_token");
    await client.refused({ type: "seek" }, "hello_first");
    await client.hello();
    await client.refused({ type: "hello" }, "hello_twice");
    await client.refused({ type: "hello", token: "0".repeat(32) }, "hello_twice");
  });

  it("takes neither a player's id nor part of a token as a credential", async (t) => {
    const server = await startServer(t);
    const { id, token } = await server.player();
    const client = await server.connect();
    for (const wrong of [id, token.slice(0, -1), `${token}0`, `${token}\0`]) {
      await client.refused({ type: "hello", token: wrong }, "bad_token");
    }
  });

  it("keeps a token from other players, the API, the logs and the database", async (t) => {
    const server = await startServer(t, ["--log-level", "debug"]);
    const table = await invited(server, {}, await newPlayers(server, 2, { name: "Ada Lovelace" }));
    const { token } = table.x;
    await playOut(table, X_WINS);
    await table.x.refused({ type: "hello", token }, "hello_twice");
    await table.x.refused(`{"type":"hello","token":"${token}"`, "bad_json");
    await (await server.connect()).refused({ type: "hello", token: `${token}0` }, "bad_token");
    await server.player({ token });
    const pages = await Promise.all(["/api/games", "/metrics"].map((path) => server.http(path)));
    const { stdout, stderr } = await server.kill();
    assert.notDeepEqual(await server.placesWith("Ada Lovelace"), []);
    const places = [JSON.stringify(table.o.received), stdout, stderr, ...pages.map((page) => page.text)];
    for (const place of places) {
      assert.ok(!place.includes(token));
      assert.ok(!place.includes(Buffer.from(token, "hex").toString("latin1")));
    }
    for (const form of [token, Buffer.from(token, "hex")])
      assert.deepEqual(await server.placesWith(form), []);
  });
});

topic("names", () => {
  it("trims and normalises, and keeps any script through a restart", async (t) => {
    const server = await startServer(t);
    const kept = [
      "Zoë",
      "五子棋",
      "مريم",
      "👩‍👩‍👧",
      "🎲".repeat(32),
      "a".repeat(32),
      "<b>&\"'\\",
      "=1+1",
      "a b",
    ];
    const cases = [
      ["  Ada \t\n", "Ada"],
      ["\u00a0Ada\u3000", "Ada"],
      ["e\u0301".repeat(32), "\u00e9".repeat(32)],
      ...kept.map((name) => [name, name]),
    ];
    const players = await Promise.all(cases.map(([name]) => server.player({ name })));
    await server.restart();
    for (const [index, { token, welcome }] of players.entries()) {
      assert.equal(welcome.player.name, cases[index][1]);
      assert.deepEqual((await server.player({ token })).welcome.player, welcome.player);
    }
  });

  it("refuses a name that is invisible, too long or holds controls", async (t) => {
    const server = await startServer(t);
    const [newcomer, player] = [await server.connect(), await server.player()];
    const invisible = ["", "   ", "\u200b\u200d\u2060", "\ufeff", "\u3164", "\u2800", "\ufe0f"];
    const controls = ["a\0b", "a\nb", "a\x1b[2Jb", "a\x7fb", "a\u0085b", "a\u2028b", "a\u202eb", "a\u2066b"];
    for (const name of [...invisible, ...controls, "a".repeat(33), "🎲".repeat(33), 7, ["Ada"]]) {
      assert.equal((await newcomer.refused({ type: "hello", name }, "bad_field")).field, "name");
      assert.equal((await player.refused({ type: "rename", name }, "bad_field")).field, "name");
    }
  });

  it("tells every connection of a rename, and stores it", async (t) => {
    const server = await startServer(t);
    const first = await server.player({ name: "Ada" });
    const second = await server.player({ token: first.token });
    const player = { id: first.id, name: "Grace", bot: false };
    assertHas(await first.ask({ type: "rename", name: " Grace " }, "renamed"), { player });
    assertHas(await second.next("renamed"), { player });
    assertHas((await second.ask({ type: "create" }, "state")).players.x, player);
    await server.restart();
    assertHas((await server.player({ token: first.token })).welcome, { player });
  });
});
