// A WebSocket client so cheap that one process can keep up with the server. It skips long messages unread.
import { EventEmitter, once } from "node:events";
import { connect } from "node:net";
import { UPGRADE } from "../../e2e/support/wire.mjs";

const TEXT = 1;
const LONGEST_PARSED = 2048;
const NOTHING = Buffer.alloc(0);
const incoming = Buffer.alloc(1 << 20);

/** A client's frame. Its mask is zero, which leaves the payload as it is. */
export function frameOf(text, opcode = TEXT) {
  const payload = Buffer.from(text);
  const { length } = payload;
  const lengthBytes = length < 126 ? [0x80 | length] : [0x80 | 126, length >> 8, length & 0xff];
  return Buffer.concat([Buffer.from([0x80 | opcode, ...lengthBytes, 0, 0, 0, 0]), payload]);
}

/** The sizes of the header and the payload of the server's frame at `start`, if its header is all there. */
function sizesAt(bytes, start) {
  const length = bytes[start + 1];
  const header = { 126: 4, 127: 10 }[length] ?? 2;
  if (start + header > bytes.length) return null;
  if (header === 2) return [header, length];
  return [header, header === 4 ? bytes.readUInt16BE(start + 2) : bytes.readUInt32BE(start + 6)];
}

/** Emits each short message under its type, but an error as "refusal". `count` is told of every message. */
export class Socket extends EventEmitter {
  #tcp;
  #count;
  #partial = NOTHING;
  #toSkip = 0;
  #isUpgraded = false;

  constructor(port, localAddress, count = () => {}) {
    super();
    this.#count = count;
    const onread = { buffer: incoming, callback: (size) => this.#take(incoming.subarray(0, size)) };
    this.#tcp = connect({ port, host: "127.0.0.1", localAddress, noDelay: true, onread });
    this.#tcp.on("error", () => {}).on("close", () => this.emit("close"));
    this.#tcp.write(UPGRADE);
  }

  #take(arrived) {
    const bytes = this.#partial.length > 0 ? Buffer.concat([this.#partial, arrived]) : arrived;
    let start = this.#toSkip;
    if (!this.#isUpgraded) start = this.#takeHandshake(bytes);
    for (let sizes = sizesAt(bytes, start); sizes; sizes = sizesAt(bytes, start)) {
      const [header, length] = sizes;
      const end = start + header + length;
      if (length > LONGEST_PARSED) this.#count("long");
      else if (end > bytes.length) break;
      else if (bytes[start] === (0x80 | TEXT)) this.#hear(bytes.toString("utf8", start + header, end));
      else this.#count("control frame");
      start = end;
    }
    this.#toSkip = Math.max(0, start - bytes.length);
    this.#partial = start < bytes.length ? Buffer.from(bytes.subarray(start)) : NOTHING;
  }

  /** Gives where the frames begin. The server sends its answer in one piece. */
  #takeHandshake(bytes) {
    this.#isUpgraded = bytes.toString("latin1", 0, 12) === "HTTP/1.1 101";
    if (!this.#isUpgraded) {
      this.close();
      return bytes.length;
    }
    this.emit("open");
    return bytes.indexOf("\r\n\r\n") + 4;
  }

  #hear(text) {
    const message = JSON.parse(text);
    this.#count(message.code ?? message.type);
    this.emit(message.type === "error" ? "refusal" : message.type, message);
  }

  /** Whether the server has stopped taking what is sent. */
  get isBackedUp() {
    return this.#tcp.writableLength > 0;
  }

  /** Sends a request, or a Buffer that is already framed. */
  send(request) {
    this.#tcp.write(Buffer.isBuffer(request) ? request : frameOf(JSON.stringify(request)));
  }

  async next(type) {
    const [message] = await once(this, type);
    return message;
  }

  ask(request, type) {
    this.send(request);
    return this.next(type);
  }

  /** As a new player if there is no token. It is done once the whole greeting has come. */
  async logIn(token) {
    await this.next("open");
    this.send({ type: "hello", token });
    await this.ask({ type: "ping" }, "pong");
    return this;
  }

  close() {
    this.#tcp.destroy();
  }
}
