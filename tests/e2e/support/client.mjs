// A WebSocket client for tests: it waits for messages, and holds each one to the protocol's description.
import assert from "node:assert/strict";
import { once } from "node:events";
import { isDeepStrictEqual } from "node:util";
import WebSocket from "ws";
import { faultInServerMessage } from "./schema.mjs";
import { inTime } from "./waiting.mjs";

/** A pattern is a message type, an object of fields that must be equal, or a predicate. */
function matches(message, pattern) {
  if (typeof pattern === "function") return pattern(message);
  if (typeof pattern === "string") return message.type === pattern;
  return Object.entries(pattern).every(([field, value]) => isDeepStrictEqual(message[field], value));
}

export class Client {
  /** Every message received, in order. */
  received = [];
  /** Those that no call has taken yet. */
  unread = [];
  /** The first message that broke the protocol's description, as an Error. */
  violation = null;
  #waiters = new Set();
  #closing;

  static async open(url, options) {
    const client = new Client(new WebSocket(url, { perMessageDeflate: false, ...options }));
    await inTime(once(client.socket, "open"), `a connection to ${url}`);
    return client;
  }

  constructor(socket) {
    this.socket = socket;
    socket.on("message", (data) => this.#receive(JSON.parse(data)));
    socket.on("error", (error) => {
      // A broken frame is the server's fault; a reset connection is often the point of the test.
      if (error.code?.startsWith("WS_ERR")) this.violation ??= error;
    });
    this.#closing = new Promise((done) => {
      socket.on("close", (code, reason) => {
        done({ code, reason: String(reason) });
        this.#wake();
      });
    });
  }

  #receive(message) {
    const fault = faultInServerMessage(message);
    if (fault) this.violation ??= new Error(`${JSON.stringify(message)} breaks the protocol: ${fault}`);
    this.received.push(message);
    this.unread.push(message);
    this.#wake(message);
  }

  #wake(...arrived) {
    for (const waiter of this.#waiters) waiter(arrived);
  }

  /** Sends an object as JSON, and a string or a Buffer as it is. */
  send(request) {
    const raw = typeof request === "string" || Buffer.isBuffer(request);
    this.socket.send(raw ? request : JSON.stringify(request));
  }

  /** Takes the oldest unread message that matches, waiting for one if need be. The others stay unread. */
  next(pattern = {}, patienceMs = undefined) {
    const wanted = () =>
      `${JSON.stringify(pattern) ?? pattern}; unread: ${JSON.stringify(this.unread.slice(-5)).slice(-2000)}`;
    let waiter;
    const found = new Promise((done, fail) => {
      waiter = (candidates) => {
        const index = this.unread.indexOf(candidates.find((message) => matches(message, pattern)));
        if (this.violation) fail(this.violation);
        else if (index >= 0) done(this.unread.splice(index, 1)[0]);
        else if (this.socket.readyState === WebSocket.CLOSED) fail(new Error(`closed before ${wanted()}`));
        else return;
        this.#waiters.delete(waiter);
      };
      this.#waiters.add(waiter);
      waiter(this.unread);
    });
    return inTime(found, wanted, patienceMs).finally(() => this.#waiters.delete(waiter));
  }

  /** Sends a request and takes the first new message that matches, or else the error that answers it. */
  attempt(request, pattern) {
    const earlier = new Set(this.unread);
    this.send(request);
    return this.next((m) => !earlier.has(m) && (m.type === "error" || matches(m, pattern)));
  }

  /** As `attempt`, but an error fails the test. */
  async ask(request, pattern) {
    const answer = await this.attempt(request, pattern);
    assert.notEqual(answer.type, "error", `${JSON.stringify(request)} got ${JSON.stringify(answer)}`);
    return answer;
  }

  /** Sends a request that must be refused with `code`, and gives the error. */
  async refused(request, code) {
    const answer = await this.attempt(request, "error");
    assert.equal(answer.code, code, `${JSON.stringify(request)} got ${JSON.stringify(answer)}`);
    return answer;
  }

  /** Takes all that the server has queued so far. A `pong` waits for earlier output, so [] proves silence. */
  async drain() {
    this.send({ type: "ping" });
    await this.next("pong");
    return this.unread.splice(0);
  }

  /** Says hello; keeps `welcome`, `id` and `token`. */
  async hello(fields = {}) {
    this.welcome = await this.ask({ type: "hello", ...fields }, "welcome");
    this.id = this.welcome.player.id;
    this.token = this.welcome.token;
    return this.welcome;
  }

  /** Waits for the connection to end; gives {code, reason}. */
  closed() {
    return inTime(this.#closing, "the connection to close");
  }

  /** Closes with the handshake. */
  close() {
    this.socket.close(1000);
    return this.closed();
  }

  /** Closes the TCP connection with no goodbye. */
  drop() {
    this.socket.terminate();
  }
}
