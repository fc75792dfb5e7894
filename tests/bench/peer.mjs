// The server one would write in an afternoon, for Bun or for Node with ws: pairing, the rules of 3×3 and
// broadcasts, with nothing stored. It prints its port.
import { randomUUID } from "node:crypto";

const LINES = [0o700, 0o070, 0o007, 0o444, 0o222, 0o111, 0o421, 0o124];
const matches = new Map();
let seeker = null;

const reply = (client, message) => client.socket.send(JSON.stringify(message));

function announce(match, message) {
  const json = JSON.stringify(message);
  for (const client of match.clients) client.socket.send(json);
}

const handlers = {
  hello(client, { name, bot }) {
    client.profile = { id: randomUUID().slice(24), name, bot, online: true };
    reply(client, { type: "welcome", protocol: 1, player: client.profile, token: randomUUID(), games: [] });
  },

  seek(client) {
    if (seeker === null) {
      seeker = client;
      return reply(client, { type: "seeking", size: 3, k: 3, rule: "freestyle", time: null, rated: false });
    }
    const game = randomUUID().slice(24);
    const clients = [seeker, client];
    seeker = null;
    matches.set(game, { clients, marks: [0, 0], ply: 0 });
    const players = { x: clients[0].profile, o: clients[1].profile };
    for (const seat of [0, 1]) {
      reply(clients[seat], {
        type: "state",
        game,
        size: 3,
        k: 3,
        rule: "freestyle",
        time: null,
        rated: false,
        status: "playing",
        players,
        you: "xo"[seat],
        moves: [],
        ply: 0,
        turn: "x",
        clock: null,
      });
    }
  },

  move(client, { game, row, col }) {
    const match = matches.get(game);
    const seat = match?.ply % 2;
    const onBoard = (index) => Number.isInteger(index) && index >= 0 && index < 3;
    const mark = 1 << (3 * row + col);
    const mayMove = match?.clients[seat] === client && onBoard(row) && onBoard(col);
    if (!mayMove || (match.marks[0] | match.marks[1]) & mark) {
      return reply(client, { type: "error", code: "illegal" });
    }
    match.marks[seat] |= mark;
    match.ply += 1;
    const side = "xo"[seat];
    const won = LINES.some((line) => (match.marks[seat] & line) === line);
    const turn = won || match.ply === 9 ? null : "ox"[seat];
    announce(match, { type: "moved", game, ply: match.ply, side, row, col, turn });
    if (turn !== null) return;
    announce(match, { type: "over", game, result: won ? side : "draw", reason: won ? "line" : "full" });
    matches.delete(game);
  },
};

function receive(client, json) {
  const request = JSON.parse(json);
  handlers[request.type](client, request);
}

if (typeof Bun === "undefined") {
  const { WebSocketServer } = await import("ws");
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 }, () =>
    console.log(server.address().port),
  );
  server.on("connection", (socket) => {
    const client = { socket };
    socket.on("message", (json) => receive(client, json));
    socket.on("error", () => socket.terminate());
  });
} else {
  const server = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    fetch(request) {
      server.upgrade(request, { data: {} });
    },
    websocket: {
      open(socket) {
        socket.data.socket = socket;
      },
      message: (socket, json) => receive(socket.data, json),
    },
  });
  console.log(server.port);
}
