import assert from "node:assert/strict";
import {
  assertHas,
  cells,
  invited,
  move,
  newPlayers,
  play,
  playOut,
  settle,
  X_WINS,
} from "./support/games.mjs";
import { description, faultInServerMessage, typesOf } from "./support/schema.mjs";
import { startServer } from "./support/server.mjs";
import { it, topic } from "./support/topic.mjs";

const nested = (depth) => `{"type":"ping","deep":${"[".repeat(depth - 1)}${"]".repeat(depth - 1)}}`;

topic("refused requests", () => {
  it("calls anything but one shallow JSON object bad_json, and stays open", async (t) => {
    const client = await (await startServer(t)).connect();
    const texts = [
      "",
      "ping",
      "[]",
      "null",
      "7",
      '"ping"',
      '{"type":"ping"',
      '{"type":"ping"}{}',
      "{'type':'ping'}",
    ];
    const nasty = ['{"type":"ping"}\0x', '{"type":"\\ud800"}', Buffer.from('{"type":"\xff"}', "latin1")];
    for (const text of [...texts, ...nasty, nested(9), nested(8000)]) await client.refused(text, "bad_json");
    await client.ask(nested(8), "pong");
  });

  it("refuses a missing or unknown type, however long", async (t) => {
    const client = await (await startServer(t)).connect();
    for (const type of [undefined, "", "PING", "pong", "棋".repeat(3000), `a${"棋".repeat(3000)}`]) {
      await client.refused({ type }, "unknown_type");
    }
  });

  it("names the bad field, before it asks for hello", async (t) => {
    const client = await (await startServer(t)).connect();
    const game = "k3v9x2ma7q";
    const times = [
      5000,
      {},
      { move_ms: 99 },
      { move_ms: 86400001 },
      { initial_ms: 1000, increment_ms: -1 },
      { move_ms: 1000, initial_ms: 1000 },
      { move_ms: 1000, delay_ms: 5 },
    ];
    const settings = {
      size: [2, 101, 3.5, "3", true],
      k: [2, 4],
      rule: ["renju", 1],
      rated: [1, "true"],
      time: times,
      sise: [15],
    };
    const cases = [
      [{ type: "hello" }, { bot: ["yes"], token: [7] }],
      [{ type: "seek" }, { ...settings, against: ["robots"], opponent: ["easy"] }],
      [{ type: "create" }, { ...settings, side: ["X"], opponent: ["master"], against: ["bots"] }],
      [
        { type: "tournament_create", name: "Cup" },
        { ...settings, name: [undefined], games_per_pair: [0, 3] },
      ],
      [move(game, 0, 0), { game: [undefined, null, 7], row: ["0"], col: [undefined, null], ply: ["1", 1.5] }],
      [{ type: "offer", game }, { what: [undefined, "truce"] }],
      [
        { type: "tournament_remove", tournament: game, player: game },
        { tournament: [7], player: [undefined] },
      ],
    ];
    for (const [request, fields] of cases) {
      for (const [field, values] of Object.entries(fields)) {
        for (const value of values) {
          const error = await client.refused({ ...request, [field]: value }, "bad_field");
          assert.deepEqual([error.request, error.field.split(".")[0]], [request.type, field]);
        }
      }
    }
  });

  it("never wraps or rounds a coordinate", async (t) => {
    const { game, x, o } = await invited(await startServer(t), { size: 5 });
    const mistyped = ["4.7", "true", '"1"', "[1]"].map((text) => [text, /^bad_field$/]);
    const whole = ["-1", "5", "4294967297", "-4294967295", "18446744073709551617", "1e30"];
    const cases = [
      ...mistyped,
      ...whole.map((text) => [text, /^off_board$/]),
      ["1e999", /^bad_(json|field)$/],
    ];
    for (const [text, code] of cases) {
      for (const cell of [`"row":${text},"col":1`, `"row":1,"col":${text}`]) {
        const answer = await x.attempt(`{"type":"move","game":"${game}",${cell}}`, "moved");
        assert.match(answer.code ?? answer.type, code, cell);
      }
    }
    await x.refused(move(game, 1, 1, 4294967297), "stale_ply");
    assert.deepEqual(await o.drain(), []);
  });

  it("checks a move in the documented order, each move here having every later fault too", async (t) => {
    const server = await startServer(t);
    const [table, finished] = [await invited(server), await invited(server)];
    const { game, x, o } = table;
    await play(table, cells("00"));
    await playOut(finished, X_WINS);
    const waiting = (await x.ask({ type: "create", side: "o" }, "state")).game;
    const cases = [
      [x, move("k3v9x2ma7q", 9, 9, 9), "unknown_game"],
      [x, move(finished.game, 0, 0, 1), "not_a_player"],
      [o, move(waiting, 9, 9, 9), "not_a_player"],
      [x, move(waiting, 9, 9, 9), "not_started"],
      [finished.x, move(finished.game, 9, 9, 9), "game_over"],
      [x, move(game, 9, 9, 9), "stale_ply"],
      [x, move(game, 9, 9, 2), "not_your_turn"],
      [o, move(game, 9, 9, 2), "off_board"],
      [o, move(game, 0, 0, 2), "cell_taken"],
    ];
    for (const [client, request, code] of cases) {
      const error = await client.refused(request, code);
      assertHas(error, { request: "move", game: request.game });
      assert.match(error.message, /^[A-Z].* .*\.$/);
    }
    assert.deepEqual(await settle(x, o), [[], []]);

    for (const request of [{ type: "resign" }, { type: "offer", what: "draw" }]) {
      for (const [client, { game }, code] of cases.slice(0, 5))
        await client.refused({ ...request, game }, code);
    }
    for (const id of ["k3v9x2ma7q", "../x", "' OR 1=1 --", "棋".repeat(2000)]) {
      for (const type of ["join", "watch", "cancel"]) await x.refused({ type, game: id }, "unknown_game");
    }
    await playOut(table, X_WINS.slice(1), 1);
  });
});

topic("accepted oddities", () => {
  it("reads binary frames, fragments and white space", async (t) => {
    const client = await (await startServer(t)).connect();
    await client.ask(Buffer.from('{"type":"ping"}'), "pong");
    await client.ask(' \t{ "type" : "\\u0070ing" }\r\n', "pong");
    const bytes = Buffer.from('{"type":"hello","name":"五子棋"}');
    for (const [index, byte] of bytes.entries()) {
      client.socket.send(Buffer.from([byte]), { binary: false, fin: index === bytes.length - 1 });
      if (index === 5) client.socket.ping();
    }
    assert.equal((await client.next("welcome")).player.name, "五子棋");
  });

  it("takes 1.0 for 1, null for an optional field, and unknown fields", async (t) => {
    const server = await startServer(t);
    const players = await newPlayers(server, 2, {
      name: null,
      bot: null,
      token: null,
      version: { major: [1] },
    });
    const absent = { size: null, k: null, rule: null, time: null, rated: null, side: null, opponent: null };
    const { game, x, state } = await invited(server, absent, players);
    assertHas(state, { size: 3, k: 3, rule: "freestyle", time: null, rated: false });
    const text = `{"row":1.0,"col":2e0,"ply":null,"why":{"row":0,"type":"resign"},"game":"${game}","type":"move"}`;
    assertHas(await x.ask(text, "moved"), { row: 1, col: 2 });
    await x.ask({ type: "cancel", game: null }, "cancelled");
    const seeking = await x.ask('{"type":"seek","size":15.0,"time":{"move_ms":1e3}}', "seeking");
    assertHas(seeking, { size: 15, k: 15, time: { move_ms: 1000 } });
  });
});

topic("the protocol's description", () => {
  it("is served, and names only requests that the server knows", async (t) => {
    const server = await startServer(t);
    assert.deepEqual(await server.json("/asyncapi.json"), description);
    for (const type of typesOf("request")) {
      const client = await server.connect();
      const { required } = description.channels.ws.messages[type].payload;
      const answer = await client.attempt({ type }, {});
      assert.notEqual(answer.code, "unknown_type", type);
      assert.equal(answer.code === "bad_field", required.length > 1, `${type} needs ${required}`);
    }
  });

  it("catches a message with a wrong, missing or undocumented field", () => {
    const over = { type: "over", game: "k3v9x2ma7q", result: "x", reason: "resign" };
    assert.equal(faultInServerMessage(over), null);
    for (const change of [
      { result: "X" },
      { reason: "line" },
      { line: [] },
      { winner: "x" },
      { type: "move" },
    ]) {
      assert.ok(faultInServerMessage({ ...over, ...change }), JSON.stringify(change));
    }
  });
});
