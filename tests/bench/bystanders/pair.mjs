// The two bystanders, who play a long game at a steady pace and time its moves.
import { setTimeout as sleep } from "node:timers/promises";
import { inTime } from "../../e2e/support/waiting.mjs";
import { Socket } from "./socket.mjs";

const SIZE = 100;
const PAUSE_MS = 10;

export class Pair {
  #ply = 0;

  static async seat({ port }) {
    const pair = new Pair();
    pair.players = [new Socket(port, "127.0.0.1"), new Socket(port, "127.0.0.1")];
    const [x, o] = pair.players;
    const seating = async () => {
      await Promise.all([x.logIn(), o.logIn()]);
      pair.game = (await x.ask({ type: "create", size: SIZE }, "state")).game;
      await o.ask({ type: "join", game: pair.game }, "state");
    };
    await inTime(seating(), "the bystanders to be seated");
    return pair;
  }

  /** Milliseconds from sending each move until both players have been told of it. */
  async timeMoves(forMs) {
    const times = [];
    for (const end = performance.now() + forMs; performance.now() < end; await sleep(PAUSE_MS)) {
      const took = await inTime(this.#move(), "a bystander's move");
      times.push(took);
      // A hold-up also counts for each move that it kept from being made, or the median would hide it.
      for (let missed = took - PAUSE_MS; missed >= PAUSE_MS; missed -= PAUSE_MS) times.push(missed);
    }
    return times;
  }

  async #move() {
    const ply = this.#ply++;
    const told = Promise.all(this.players.map((player) => player.next("moved")));
    const began = performance.now();
    this.players[ply % 2].send({
      type: "move",
      game: this.game,
      row: Math.floor(ply / SIZE),
      col: ply % SIZE,
    });
    await told;
    return performance.now() - began;
  }

  leave() {
    for (const player of this.players) player.close();
  }
}
