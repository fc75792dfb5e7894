// Seeded chance, so that a failure can be tried again.

/** A generator of whole numbers below a bound. */
export function generator(seed) {
  let state = seed;
  return (bound) => {
    state = (state * 48271) % 2147483647;
    return state % bound;
  };
}

/** A way to choose a move, for `autoplay`: any free cell. */
export const anyFreeCell = (random) => (size, moves) => {
  for (;;) {
    const [row, col] = [random(size), random(size)];
    if (!moves.some((cell) => cell[0] === row && cell[1] === col)) return [row, col];
  }
};
