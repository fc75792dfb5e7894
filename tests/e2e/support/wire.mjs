// A bare TCP connection to the server, for what a well-behaved client library can't be made to do.
import { once } from "node:events";
import { connect } from "node:net";
import { eventually, inTime } from "./waiting.mjs";

/** Gives {socket, text, closed(), reads(pattern)}; `text` is what has arrived, a character a byte. */
export async function openWire(t, server) {
  const socket = connect(server.port, "127.0.0.1").setEncoding("latin1");
  t.after(() => socket.destroy());
  const closing = new Promise((done) => socket.on("close", done));
  const wire = {
    socket,
    text: "",
    closed: () => inTime(closing, "the server to close the connection"),
    reads: (pattern) => eventually(`the server to send ${pattern}`, () => pattern.test(wire.text)),
  };
  socket.on("data", (text) => {
    wire.text += text;
  });
  await once(socket, "connect");
  // A reset is one of the ways in which the server closes.
  socket.on("error", () => {});
  return wire;
}

export const UPGRADE = [
  "GET /ws HTTP/1.1",
  "Host: 127.0.0.1",
  "Connection: Upgrade",
  "Upgrade: websocket",
  "Sec-WebSocket-Version: 13",
  "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==",
  "\r\n",
].join("\r\n");

/** A short client frame. Its mask is zero, which leaves the payload as it is. */
export function frame(payload, opcode = 1) {
  const bytes = Buffer.from(payload);
  return Buffer.concat([Buffer.from([0x80 | opcode, 0x80 | bytes.length, 0, 0, 0, 0]), bytes]);
}
