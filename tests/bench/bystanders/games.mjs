// The load's own games, played as fast as the replies come. Legal moves are free of any limit.

const SIZE = 100;

/** Starts `count` games on the largest board between two sockets, and gives their ids. */
export async function startGames(x, o, count) {
  const games = [];
  while (games.length < count) {
    const { game } = await x.ask({ type: "create", size: SIZE }, "state");
    await Promise.all([x.next("state"), o.ask({ type: "join", game }, "state")]);
    games.push(game);
  }
  return games;
}

/** Fills the boards in reading order. */
export function playFlatOut(x, o, games) {
  const move = (game, ply) => ({ type: "move", game, row: Math.floor(ply / SIZE), col: ply % SIZE });
  for (const [side, socket] of Object.entries({ x, o })) {
    socket.on("moved", ({ game, ply, turn }) => turn === side && socket.send(move(game, ply)));
  }
  for (const game of games) x.send(move(game, 0));
}

/** Plays gomoku against `hard`, beside its last move, which blocks often enough to make it think. */
export function challengeHard(socket, count) {
  const size = 15;
  const freeCells = new Map();
  const answer = ({ game, row, col, turn }) => {
    if (turn !== "o") return;
    const distance = (cell) => Math.hypot(Math.floor(cell / size) - row, (cell % size) - col);
    const free = freeCells.get(game) ?? Array.from({ length: size * size }, (_, cell) => cell);
    const [, nearest, ...rest] = free.sort((a, b) => distance(a) - distance(b));
    freeCells.set(game, rest);
    socket.send({ type: "move", game, row: Math.floor(nearest / size), col: nearest % size });
  };
  socket.on("moved", answer);
  for (let made = 0; made < count; made++) {
    socket.send({ type: "create", size, k: 5, side: "o", opponent: "hard" });
  }
}
