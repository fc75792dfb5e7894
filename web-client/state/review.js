// Finds in an analysis the move that lost a game, claiming no more than was proven.

/** @param {Game} game @param {Verdict[]} plies @returns {Review} */
export function review({ result, opening = 0 }, plies) {
  const winner = result?.toUpperCase();
  const won = (/** @type {number} */ ply) => plies[ply]?.value === result;
  if ((plies.at(-1)?.value ?? plies.at(-2)?.value) !== result) {
    return { text: `No forced win for ${winner} was found at the end.` };
  }
  for (let ply = plies.length - 1; ply > opening; ply--) {
    const { value, best, holds } = plies[ply - 1];
    if ((ply % 2 ? "x" : "o") === result || won(ply - 1) || !won(ply)) continue;
    if (value) {
      return {
        ply,
        hints: best,
        text: `Move ${ply} lost the game.`,
        legend: "A dotted mark would have held.",
      };
    }
    if (holds?.length || !won(ply - 2)) {
      const legend = "After a dotted mark, a short search found no forced loss. That is no proof.";
      return { ply, hints: holds, text: `After move ${ply}, ${winner} had a forced win.`, legend };
    }
  }
  return { text: won(opening) ? `${winner} had a forced win from the start.` : "No losing move was found." };
}
