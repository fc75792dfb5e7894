// Players who keep playing whatever happens to the nodes, as the released clients do.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "../../e2e/support/client.mjs";
import { anyFreeCell } from "../../e2e/support/dice.mjs";
import { move } from "../../e2e/support/games.mjs";
import { Testimony } from "../../e2e/support/testimony.mjs";
import { eventually } from "../../e2e/support/waiting.mjs";

const RETRY_MS = 50;
/** A move that was on its way when a connection broke may land after the next one's `state`. */
const OVERTAKEN = ["stale_ply", "game_over"];

class Player {
  /** The unfinished games, as {you, size, moves, turn} by id. */
  games = new Map();
  /** When the present connection was welcomed, and when it first and last heard of a move. */
  welcomedAt = 0;
  firstMovedAt = 0;
  movedAt = 0;
  #crowd;
  #client;

  /** `seek` is the settings of the games that they look for, if any. */
  constructor(crowd, { seek, token }) {
    this.#crowd = crowd;
    Object.assign(this, { seek, token });
  }

  async keepConnected() {
    const crowd = this.#crowd;
    while (!crowd.leaving) {
      // A stopped process takes the connection, and never answers.
      const client = await Client.open(crowd.address(), { handshakeTimeout: 2000 }).catch(() => null);
      if (client) await this.#use(client);
      const wasPlaying = this.welcomedAt > 0;
      this.welcomedAt = this.firstMovedAt = this.movedAt = 0;
      await sleep(wasPlaying ? crowd.awayMs() : RETRY_MS);
    }
  }

  async #use(client) {
    this.#client = client;
    client.socket.on("message", () => {
      client.unread.length = 0;
      const message = client.received.pop();
      this.#crowd.guard(() => {
        assert.ifError(client.violation);
        this.#hear(message);
      });
    });
    client.send({ type: "hello", token: this.token });
    if (this.#crowd.leaving) client.drop();
    await new Promise((closed) => client.socket.on("close", closed));
  }

  drop() {
    this.#client?.drop();
  }

  #hear(message) {
    if (message.type === "error") return this.#refused(message);
    this.#crowd.testimony.hear(message);
    const game = this.games.get(message.game);
    switch (message.type) {
      case "welcome":
        Object.assign(this, { id: message.player.id, token: message.token, welcomedAt: performance.now() });
        for (const id of this.games.keys()) if (!message.games.includes(id)) this.games.delete(id);
        return message.games.length || this.#seek();
      case "state":
        assert.ok(
          message.ply >= (game?.moves.length ?? 0),
          `${message.game} went back to ply ${message.ply}`,
        );
        if (message.status !== "playing") return this.#finished(message.game);
        this.games.set(message.game, message);
        return this.#think(message);
      case "moved":
        assert.equal(message.ply, game?.moves.length + 1, `${message.game} skipped or repeated a move`);
        game.moves.push([message.row, message.col]);
        game.turn = message.turn;
        this.movedAt = performance.now();
        this.firstMovedAt ||= this.movedAt;
        return this.#think(game);
      case "over":
        return this.#finished(message.game);
    }
  }

  #refused(error) {
    if (error.request === "move" && OVERTAKEN.includes(error.code)) return;
    assert.equal(error.code, "unavailable", JSON.stringify(error));
    const game = this.games.get(error.game);
    this.#later(RETRY_MS, () => {
      if (error.request === "hello") this.#client.send({ type: "hello", token: this.token });
      else if (error.request === "seek") this.#seek();
      else if (game) this.#think(game);
    });
  }

  #finished(id) {
    this.games.delete(id);
    this.#seek();
  }

  #seek() {
    if (this.seek && this.#crowd.seeking && !this.games.size)
      this.#client.send({ type: "seek", ...this.seek });
  }

  /** Each try at a ply picks its cell afresh, so a move that is lost and made again shows as a fork. */
  #think(game) {
    if (game.turn !== game.you) return;
    const ply = game.moves.length + 1;
    this.#later(this.#crowd.thinkMs(), () => {
      if (this.games.get(game.game) !== game || game.moves.length >= ply) return;
      this.#client.send(move(game.game, ...this.#crowd.choose(game.size, game.moves), ply));
    });
  }

  /** Does nothing if the connection has been replaced by then. */
  #later(ms, action) {
    const client = this.#client;
    setTimeout(() => this.#client === client && action(), ms);
  }
}

export class Crowd {
  players = [];
  testimony = new Testimony();
  seeking = true;
  leaving = false;
  #failure;

  /**
   * The functions give the URL of the next connection, the time before a move, and the time for which a player
   * whose connection has closed stays away.
   */
  constructor({ random, address, thinkMs, awayMs }) {
    Object.assign(this, { choose: anyFreeCell(random), address, thinkMs, awayMs });
  }

  /** Adds a player with {seek} or {token}. */
  add(fields) {
    const player = new Player(this, fields);
    this.players.push(player);
    player.keepConnected();
    return player;
  }

  /** Keeps the first failure for `until`. */
  guard(work) {
    try {
      work();
    } catch (error) {
      this.#failure ??= error;
    }
  }

  /** As `eventually`, but fails as soon as a player has been told something wrong. */
  until(what, probe) {
    return eventually(what, () => {
      if (this.#failure) throw this.#failure;
      return probe();
    });
  }

  /** Waits until each player has heard a move since now, on a connection that is still open. */
  allPlay() {
    const since = performance.now();
    return this.until("everyone to play", () => this.players.every(({ movedAt }) => movedAt > since));
  }

  leave() {
    this.leaving = true;
    for (const player of this.players) player.drop();
  }
}
