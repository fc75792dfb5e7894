// Seats two clients at a game and plays moves. A table is {game, x, o, state}, where x and o are clients.
import assert from "node:assert/strict";

/** Cells from text: "00 12" is [[0, 0], [1, 2]]. */
export const cells = (text) => text.split(" ").map((pair) => [...pair].map(Number));

export const X_WINS = cells("00 10 01 11 02");
export const O_WINS = cells("00 10 01 11 22 12");
export const DRAW = cells("00 01 02 11 10 12 21 20 22");
export const X_WINS_FIVE = cells("00 10 01 11 02 12 03 13 04");

/** Asserts that `actual` has these fields, whatever else it has. */
export function assertHas(actual, fields) {
  assert.deepEqual(Object.fromEntries(Object.keys(fields).map((name) => [name, actual[name]])), fields);
}

export const typesIn = (messages) => messages.map((message) => message.type);

export function newPlayers(server, count, fields = {}) {
  return Promise.all(Array.from({ length: count }, () => server.player(fields)));
}

/** Discards whatever the clients have been sent so far. */
export const settle = (...clients) => Promise.all(clients.map((client) => client.drain()));

/** A started game that x created and o joined. */
export async function invited(server, settings = {}, players = undefined) {
  const [x, o] = players ?? (await newPlayers(server, 2));
  const { game } = await x.ask({ type: "create", ...settings }, { type: "state", status: "waiting" });
  await o.ask({ type: "join", game }, { type: "state", game });
  const state = await x.next({ type: "state", game, status: "playing" });
  return { game, x, o, state };
}

/** The table of the next game that the server starts for these two. */
export async function nextTable(a, b) {
  const state = await a.next({ type: "state", status: "playing" });
  await b.next({ type: "state", game: state.game, status: "playing" });
  const [x, o] = state.you === "x" ? [a, b] : [b, a];
  return { game: state.game, x, o, state };
}

/** A started game between two seekers. */
export async function paired(server, settings = {}, players = undefined) {
  const [a, b] = players ?? (await newPlayers(server, 2));
  await a.ask({ type: "seek", ...settings }, "seeking");
  b.send({ type: "seek", ...settings });
  return nextTable(b, a);
}

export const move = (game, row, col, ply) => ({ type: "move", game, row, col, ply });

/** Plays moves in turn after `pliesMade`, taking each `moved` from both players. Gives the last one. */
export async function play({ game, x, o }, moves, pliesMade = 0) {
  let moved;
  for (const [index, [row, col]] of moves.entries()) {
    const ply = pliesMade + index + 1;
    const [mover, other] = ply % 2 ? [x, o] : [o, x];
    moved = await mover.ask(move(game, row, col, ply), { type: "moved", game, ply });
    await other.next({ type: "moved", game, ply });
  }
  return moved;
}

/** Takes the game's `over` from both players, who must agree. */
export async function ending({ game, x, o }) {
  const over = await x.next({ type: "over", game });
  assert.deepEqual(await o.next({ type: "over", game }), over);
  return over;
}

export async function playOut(table, moves, pliesMade = 0) {
  await play(table, moves, pliesMade);
  return ending(table);
}

export const watch = (client, game) => client.ask({ type: "watch", game }, { type: "state", game });

/** The table again after a restart: both players resume, and `state` is what x is told. */
export async function resume(server, { game, x, o }) {
  const table = {
    game,
    x: await server.player({ token: x.token }),
    o: await server.player({ token: o.token }),
  };
  table.state = await table.x.next({ type: "state", game });
  await table.o.next({ type: "state", game });
  return table;
}

/** The first cell, in reading order, that `moves` leaves free. */
export function firstFreeCell(size, moves) {
  const taken = new Set(moves.map(([row, col]) => row * size + col));
  let index = 0;
  while (taken.has(index)) index++;
  return [Math.floor(index / size), index % size];
}

/** From now on the client moves whenever it is its turn. `choose(size, moves)` picks the cell. */
export function autoplay(client, choose = firstFreeCell) {
  const games = new Map();
  const follow = (message) => {
    if (message.type === "state") games.set(message.game, structuredClone(message));
    const state = games.get(message.game);
    if (!state) return;
    if (message.type === "moved") state.moves.push([message.row, message.col]);
    if (message.type === "moved" || message.type === "over") state.turn = message.turn;
  };
  const act = (state) => {
    if (!state?.you || state.turn !== state.you) return;
    state.turn = null;
    client.send(move(state.game, ...choose(state.size, state.moves), state.moves.length + 1));
  };
  client.received.forEach(follow);
  games.forEach(act);
  client.socket.on("message", (data) => {
    const message = JSON.parse(data);
    follow(message);
    act(games.get(message.game));
  });
  return client;
}
