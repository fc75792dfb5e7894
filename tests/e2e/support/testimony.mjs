// All that any client was told: for each game, its moves by ply and its result.
import assert from "node:assert/strict";

export class Testimony {
  games = new Map();

  hear(message) {
    assert.notEqual(message.type, "error", JSON.stringify(message));
    if (!message.game) return;
    if (!this.games.has(message.game)) this.games.set(message.game, { moves: [] });
    const heard = this.games.get(message.game);
    const note = (cell, index) => {
      heard.moves[index] ??= cell;
      assert.deepEqual(cell, heard.moves[index], `two histories of ${message.game}`);
    };
    message.moves?.forEach(note);
    if (message.type === "moved") note([message.row, message.col], message.ply - 1);
    if (!message.result) return;
    heard.result ??= message.result;
    heard.reason ??= message.reason;
    assert.equal(message.result, heard.result, `two results of ${message.game}`);
  }

  /** `stored` is a game's state. */
  assertKept(stored) {
    const heard = this.games.get(stored.game);
    assert.deepEqual(stored.moves.slice(0, heard.moves.length), heard.moves, `${stored.game} lost a move`);
    if (heard.result) assert.equal(stored.result, heard.result);
  }

  async assertStored(server, games) {
    for (const game of games) this.assertKept(await server.json(`/api/games/${game}`));
  }
}
