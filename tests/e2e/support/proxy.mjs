// A TCP proxy on loopback, whose link can be cut.
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { freePort } from "../../../scripts/cluster/programs.mjs";

export class TcpProxy {
  /** How many bytes clients have sent. */
  bytesIn = 0;
  #sockets = new Set();
  #server = createServer({ noDelay: true, allowHalfOpen: true }, (client) => this.#accept(client));
  #refusing = false;
  /** While the link is silent: what is to happen once it is mended. */
  #held = null;

  /** `target` gives the port for each new connection. */
  constructor(target) {
    this.target = target;
  }

  async start() {
    this.port = await freePort();
    await once(this.#server.listen(this.port, "127.0.0.1").unref(), "listening");
    return this;
  }

  #accept(client) {
    this.#keep(client);
    if (this.#refusing) return client.resetAndDestroy();
    this.#pass(() => {
      if (client.destroyed) return;
      const options = { localAddress: client.remoteAddress, noDelay: true, allowHalfOpen: true };
      const upstream = this.#keep(connect({ host: "127.0.0.1", port: this.target(), ...options }));
      this.#forward(client, upstream);
      this.#forward(upstream, client);
      client.on("data", (bytes) => {
        this.bytesIn += bytes.length;
      });
    });
  }

  #keep(socket) {
    this.#sockets.add(socket);
    return socket.on("error", () => {}).on("close", () => this.#sockets.delete(socket));
  }

  #forward(from, to) {
    from.on("data", (bytes) => this.#pass(() => to.write(bytes) || from.pause()));
    to.on("drain", () => from.resume());
    from.on("end", () => this.#pass(() => to.end()));
    from.on("close", () => this.#pass(() => to.end(() => to.destroy())));
    if (from.readableEnded) to.end();
  }

  #pass(action) {
    if (this.#held) this.#held.push(action);
    else action();
  }

  /** Nothing gets through, not even a close. As with TCP over a dead link, it all arrives after `mend`. */
  blackHole() {
    this.#held ??= [];
  }

  /** Resets every connection, and each new one until `mend`. */
  reset() {
    this.#refusing = true;
    for (const socket of this.#sockets) {
      if (socket.connecting || socket.writableEnded) socket.destroy();
      else socket.resetAndDestroy();
    }
  }

  mend() {
    const held = this.#held ?? [];
    [this.#held, this.#refusing] = [null, false];
    for (const action of held) action();
  }

  close() {
    this.#server.close();
    for (const socket of this.#sockets) socket.destroy();
  }
}
