// Records in and out over HTTP, and the analysis of a position that the client brings.
import assert from "node:assert/strict";
import { once } from "node:events";
import { connect } from "node:net";
import {
  assertHas,
  cells,
  DRAW,
  invited,
  newPlayers,
  O_WINS,
  playOut,
  X_WINS_FIVE,
} from "./support/games.mjs";
import { startServer } from "./support/server.mjs";
import { it as test } from "./support/topic.mjs";
import { eventually } from "./support/waiting.mjs";

const CONNECT_FOUR = { rows: 6, cols: 7, k: 4, gravity: true };

async function post(server, path, body) {
  const response = await fetch(server.url + path, { method: "POST", body, duplex: "half" });
  return { status: response.status, ...(await response.json()) };
}

const analyse = (server, position) => post(server, "/api/analysis", JSON.stringify(position));

test("a position is judged without a search, and exported so that it imports again", async (t) => {
  const server = await startServer(t);
  const judge = (position) => post(server, "/api/position", JSON.stringify(position));
  const open = { status: 200, result: null, line: [], forbidden: [] };
  const renju = { size: 9, k: 5, rule: "renju", moves: cells("42 00 43 08 24 80 34 88") };
  assert.deepEqual(await judge({ moves: [] }), open);
  assert.deepEqual(await judge(renju), { ...open, forbidden: [[4, 4]] });
  assert.deepEqual(await judge({ moves: O_WINS }), { ...open, result: "o", line: cells("10 11 12") });
  assert.deepEqual(await judge({ moves: DRAW }), { ...open, result: "draw" });
  assertHas(await judge({ moves: cells("00 00") }), { status: 400, code: "bad_field" });

  for (const format of ["sgf", "psq"]) {
    const path = `/api/position.${format}`;
    for (const moves of [renju.moves, X_WINS_FIVE]) {
      const { headers, text } = await server.http(path, {
        method: "POST",
        body: JSON.stringify({ ...renju, moves }),
      });
      assert.equal(headers["content-disposition"], `attachment; filename="inarow-position.${format}"`);
      assert.doesNotMatch(text, /1970/);
      assertHas(await post(server, "/api/import", text), { ...renju, moves });
    }
    assertHas(await post(server, path, JSON.stringify({ size: 60, moves: [] })), { status: 409 });
  }
});

test("every export imports as the same game, with no parameter", async (t) => {
  const server = await startServer(t);
  const players = await newPlayers(server, 2, { name: "a]\\ (;B[aa] 語" });
  for (const [settings, moves, endings] of [
    [CONNECT_FOUR, cells("50 51 40 41 30 31 20"), ["", ".sgf"]],
    [{ size: 15, k: 5, rule: "renju" }, X_WINS_FIVE, ["", ".sgf", ".psq"]],
    [{ rows: 7, cols: 20, k: 5, rule: "exact" }, X_WINS_FIVE, ["", ".sgf", ".psq"]],
  ]) {
    const table = await invited(server, settings, players);
    await playOut(table, moves);
    for (const ending of endings) {
      const record = await (await fetch(`${server.url}/api/games/${table.game}${ending}`)).text();
      assertHas(await post(server, "/api/import", record), { status: 200, ...settings, moves });
    }
  }
});

test("a game has the time of each move, in its JSON and its .psq", async (t) => {
  const server = await startServer(t);
  const table = await invited(server, { size: 15, k: 5 });
  await eventually("some time to pass", () => Date.now() > table.state.created_at + 100);
  await playOut(table, X_WINS_FIVE);
  const { times_ms, created_at } = await server.json(`/api/games/${table.game}`);
  const total = times_ms.reduce((sum, ms) => sum + ms);
  assert.equal(times_ms.length, X_WINS_FIVE.length);
  assert.ok(total > 0 && total <= Date.now() - created_at);
  const lines = (await (await fetch(`${server.url}/api/games/${table.game}.psq`)).text()).split("\n");
  assert.deepEqual(
    lines.slice(1, 10).map((line) => Number(line.split(",")[2])),
    times_ms,
  );
});

test("a board too large for SGF is refused with the cause", async (t) => {
  const server = await startServer(t);
  const { game } = await invited(server, { rows: 5, cols: 53 });
  const response = await fetch(`${server.url}/api/games/${game}.sgf`);
  assert.equal(response.status, 409);
  assert.match((await response.json()).message, /52/);
});

test("an import takes its rules from the query too, and names the line at fault", async (t) => {
  const server = await startServer(t);
  const dropped = { status: 200, ...CONNECT_FOUR, moves: cells("53 43 54 52") };
  assertHas(await post(server, "/api/import?game=connect4", "4453"), dropped);
  assertHas(await post(server, `/api/import?${new URLSearchParams(CONNECT_FOUR)}`, "4453"), dropped);
  assertHas(await post(server, "/api/import", "h8 i9"), { size: 15, k: 5 });

  const refusal = await post(server, "/api/import", "h8\ni9\nh8\n");
  assertHas(refusal, { status: 400, code: "bad_record" });
  assert.match(refusal.message, /line 3/i);
  assertHas(await post(server, "/api/import?rule=chess", "h8"), { status: 400, code: "bad_field" });
  assertHas(await post(server, "/api/import", "Piskvorky 101x101, 0:0, 0\n1,1,0\n"), { status: 400 });
});

test("a renju record that ends in a foul imports as a position that can be analysed", async (t) => {
  const server = await startServer(t);
  const { status, ...position } = await post(server, "/api/import?game=renju", "f8 a1 g8 c1 h6 e1 h7 o1 h8");
  assert.deepEqual([status, position.moves.length, position.foul.length], [200, 8, 2]);
  const analysis = await analyse(server, position);
  assert.equal(analysis.status, 200);
  assert.notDeepEqual(analysis.line[0], position.foul);
});

test("a position's analysis gives what is proven, a score and a line", async (t) => {
  const server = await startServer(t);
  const won = await analyse(server, { moves: cells("00 10 01 11") });
  assertHas(won, { status: 200, value: "x", score: 1 });
  assert.deepEqual(won.line[0], [0, 2]);
  assertHas(await analyse(server, { moves: cells("00") }), { value: "draw", score: 0.5, best: [[1, 1]] });
  assertHas(await analyse(server, { size: 15, k: 5, moves: X_WINS_FIVE }), {
    value: "x",
    best: [],
    line: [],
  });
  assertHas(await analyse(server, { ...CONNECT_FOUR, moves: cells("50 53 40 54 56 52") }), {
    value: "o",
    score: 0,
  });

  const open = await analyse(server, { size: 15, k: 5, moves: cells("77 78") });
  assertHas(open, { value: null, best: [] });
  assert.ok(open.score > 0 && open.score < 1 && open.line.length > 0);
});

test("a position that is no legal game is refused with its fault", async (t) => {
  const server = await startServer(t);
  for (const [position, fault] of [
    [{ size: 15 }, /`moves` must be given/],
    [{ moves: [[0]] }, /list of cells/],
    [{ moves: cells("00 00") }, /move 2 on a taken cell/],
    [{ ...CONNECT_FOUR, moves: cells("00") }, /move 1 on a cell where no mark would land/],
    [{ size: 15, k: 5, moves: [...X_WINS_FIVE, [9, 9]] }, /move 10 after the end/],
    [{ gravety: true, moves: [] }, /`gravety`/],
    [{ size: 101, moves: [] }, /`size`/],
  ]) {
    const refusal = await analyse(server, position);
    assertHas(refusal, { status: 400, code: "bad_field" });
    assert.match(refusal.message, fault);
  }
  assertHas(await post(server, "/api/analysis", "h8"), { status: 400, code: "bad_json" });
});

test("each route has its own limit on a body, sent whole or in chunks", async (t) => {
  const server = await startServer(t);
  const padded = (bytes) => "h8".padEnd(bytes);
  const inChunks = (text) => new Blob([text]).stream();
  for (const send of [String, inChunks]) {
    assertHas(await post(server, "/api/import", send(padded(2 ** 20))), { status: 200 });
    assert.match((await post(server, "/api/import", send(padded(2 ** 20 + 1)))).message, /1048576 bytes/);
    assertHas(await post(server, "/api/qr", send(padded(4097))), { status: 413, code: "too_large" });
  }
});

test("an address may have eight large bodies under way", async (t) => {
  const server = await startServer(t);
  const large = "h8".padEnd(5000);
  const statusIs = (status) => async () => (await post(server, "/api/import", large)).status === status;
  const sockets = [];
  for (let count = 0; count < 8; count++) {
    const socket = connect(new URL(server.url).port, "127.0.0.1");
    socket.write("POST /api/import HTTP/1.1\r\nHost: here\r\nContent-Length: 5000\r\n\r\n");
    await once(socket, "connect");
    sockets.push(socket);
  }
  await eventually("a refusal", statusIs(429));
  assertHas(await post(server, "/api/import", "h8"), { status: 200 });
  for (const socket of sockets) socket.destroy();
  await eventually("room again", statusIs(200));
});
