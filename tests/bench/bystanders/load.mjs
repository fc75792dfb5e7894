// The ways in which one address can press on the server, each as hard as the default limits allow.
import { Agent, request as httpRequest } from "node:http";
import { frameOf, Socket } from "./socket.mjs";

const ADDRESS = "127.0.0.2";
export const MAX_SOCKETS = 256;
const MAX_HTTP_CONNECTIONS = 1024;
// A little of each burst is left for logging in.
const REQUESTS = { perSecond: 50, burst: 190 };
const HTTP = { perSecond: 200, burst: 3700 };
const TICK_MS = 2;

/** Calls `act(n)` at this rate for ever, spread evenly. What it could not keep up with is left out. */
function atRate(perSecond, act) {
  const began = performance.now();
  let done = 0;
  setInterval(() => {
    const due = Math.floor(((performance.now() - began) * perSecond) / 1000);
    for (done = Math.max(done, due - perSecond); done < due; done++) act(done);
  }, TICK_MS);
}

/** The nth of a list that is gone through again and again. */
export const nth = (list, n) => list[n % list.length];

export class Load {
  /** How many messages came of each type, errors of each code and responses of each status. */
  tally = {};
  #port;
  #count = (what) => {
    this.tally[what] = (this.tally[what] ?? 0) + 1;
  };

  constructor(port) {
    this.#port = port;
  }

  connect() {
    return new Socket(this.#port, ADDRESS, this.#count);
  }

  /** A socket for each of `accounts`, which have tokens. */
  logIn(accounts) {
    const logIn = ({ token }) =>
      new Promise((done, fail) => {
        const socket = this.connect().on("close", () => fail(new Error("the server dropped a login")));
        socket.logIn(token).then(done);
      });
    return Promise.all(accounts.map(logIn));
  }

  /** Each socket sends its burst and then keeps to its rate. `requestOf(n, index)` is its nth request. */
  repeat(sockets, requestOf) {
    const sent = sockets.map(() => 0);
    const frameFor = (index) => {
      const request = requestOf(sent[index]++, index);
      return Buffer.isBuffer(request) ? request : frameOf(JSON.stringify(request));
    };
    for (const [index, socket] of sockets.entries()) {
      socket.send(Buffer.concat(Array.from({ length: REQUESTS.burst }, () => frameFor(index))));
    }
    atRate(REQUESTS.perSecond * sockets.length, (n) => {
      const index = n % sockets.length;
      if (!sockets[index].isBackedUp) sockets[index].send(frameFor(index));
    });
  }

  /** For what a player can ask only once: it is spread over the few seconds that a case lasts. */
  oneByOne(sockets, request) {
    atRate(sockets.length / 3, (n) => sockets[n]?.send(request));
  }

  /** Logs in as each of `accounts` in turn, and leaves once greeted. Each handshake is an HTTP request. */
  reconnect(accounts) {
    let open = 0;
    const visit = (n) => {
      if (open >= MAX_SOCKETS) return;
      open++;
      const socket = this.connect().on("close", () => open--);
      socket.logIn(nth(accounts, n).token).then(() => socket.close());
    };
    for (let n = 0; n < MAX_SOCKETS; n++) visit(n);
    atRate(HTTP.perSecond, visit);
  }

  /** Sends the burst as fast as connections allow, and keeps to the rate. `pathOf(n)` is the nth path. */
  fetch(pathOf, { method, headers, body } = {}) {
    const agent = new Agent({ keepAlive: true, maxSockets: MAX_HTTP_CONNECTIONS, localAddress: ADDRESS });
    let allowed = HTTP.burst;
    let sent = 0;
    let open = 0;
    const sendAllowed = () => {
      for (; sent < allowed && open < MAX_HTTP_CONNECTIONS; sent++, open++) {
        httpRequest({ agent, host: "127.0.0.1", port: this.#port, path: pathOf(sent), method, headers })
          .on("response", (response) => this.#count(response.resume().statusCode))
          .on("error", (error) => this.#count(error.code))
          .on("close", () => open--)
          .end(body);
      }
    };
    atRate(HTTP.perSecond, () => {
      allowed++;
      sendAllowed();
    });
  }
}
