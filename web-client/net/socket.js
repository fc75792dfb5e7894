// The one WebSocket: notices when it is dead, replaces it, and hands out the server's messages.
import { createEvent } from "../browser/events.js";
import { isPageServed } from "./http.js";

const FIRST_RETRY_MS = 250;
const SLOWEST_RETRY_MS = 8000;
const WELCOME_PATIENCE_MS = 10_000;
const PING_INTERVAL_MS = 15_000;
const PONG_PATIENCE_MS = { routine: 6000, afterWaking: 3000, withoutNetwork: 1000 };

/**
 * A socket is open, and needs its `hello`. The signal is aborted when that socket is given up.
 * @type {import("../browser/events.js").PageEvent<AbortSignal>}
 */
export const socketOpened = createEvent();
/** `isOnline()` may have changed. After a `welcome`, this follows that message's listeners. */
export const connectionChanged = createEvent();
/** The tab or the network is back, and what the page knows may be stale. */
export const pageWoke = createEvent();
/** @type {import("../browser/events.js").PageEvent<Protocol.ServerMessage>} */
const received = createEvent();

/** @type {WebSocket | undefined} */
let socket;
/** Aborted when the current socket, or the question that comes before one, is given up. */
let attempt = new AbortController();
let online = false;
let hungUp = false;
let failuresInARow = 0;
/** @type {number | undefined} */
let reconnectTimer;
/** @type {number | undefined} */
let welcomeDeadline;
/** @type {number | undefined} set while a ping is unanswered */
let pongDeadline;

/** Whether the server has welcomed the current socket. */
export const isOnline = () => online;
/** Whether the page wants no socket until the next `connect()`. */
export const isHungUp = () => hungUp;

/**
 * @template {Protocol.ServerMessage["type"]} Type
 * @param {Type} type
 * @param {(message: MessageOf<Type>) => void} listener
 * @param {AbortSignal} [signal]
 */
export function onMessage(type, listener, signal) {
  received.listen((message) => {
    if (message.type === type) listener(/** @type {MessageOf<Type>} */ (message));
  }, signal);
}

/** @param {Protocol.Request} request */
export function writeToSocket(request) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(request));
}

/** Opens a socket, in place of any other. */
export function connect() {
  disconnect();
  hungUp = false;
  socket = new WebSocket(new URL("ws", location.href).href.replace(/^http/, "ws"));
  socket.onopen = () => socketOpened.emit(attempt.signal);
  socket.onmessage = ({ data }) => receive(JSON.parse(data));
  socket.onclose = () => reconnectLater();
  welcomeDeadline = window.setTimeout(reconnectNow, WELCOME_PATIENCE_MS);
}

/** Firefox holds a socket back for longer after each that failed, up to a minute. It never holds back a fetch. */
async function connectIfServed() {
  disconnect();
  const { signal } = attempt;
  welcomeDeadline = window.setTimeout(reconnectNow, WELCOME_PATIENCE_MS);
  const isServed = await isPageServed(signal);
  if (signal.aborted) return;
  if (isServed) connect();
  else reconnectLater();
}

/** The wait for an answer was pause enough. With a try always open, a stopped server is met as it wakes. */
function reconnectNow() {
  connect();
  connectionChanged.emit();
}

/**
 * Gives up on the socket. The pause before the next grows, and varies so that a class doesn't return as one.
 * @param {number} [leastPauseMs] what the server asked for
 */
export function reconnectLater(leastPauseMs = 0) {
  disconnect();
  const pauseMs = Math.max(leastPauseMs, Math.min(FIRST_RETRY_MS * 2 ** failuresInARow, SLOWEST_RETRY_MS));
  // Mostly only the link broke, and then a fetch could be sent down another that is just as dead.
  const reconnect = failuresInARow === 0 ? connect : connectIfServed;
  failuresInARow++;
  reconnectTimer = window.setTimeout(reconnect, pauseMs * (1 + Math.random() / 4));
  connectionChanged.emit();
}

/** For when trying again would only get the same answer. */
export function hangUp() {
  disconnect();
  hungUp = true;
}

function disconnect() {
  clearTimeout(reconnectTimer);
  clearTimeout(welcomeDeadline);
  stopAwaitingPong();
  attempt.abort();
  attempt = new AbortController();
  online = false;
  if (!socket) return;
  socket.onopen = null;
  socket.onmessage = null;
  socket.onclose = null;
  socket.close();
  socket = undefined;
}

/** @param {Protocol.ServerMessage} message */
function receive(message) {
  // Any message shows that the socket lives.
  stopAwaitingPong();
  if (message.type === "welcome") {
    clearTimeout(welcomeDeadline);
    online = true;
    failuresInARow = 0;
  }
  received.emit(message);
  if (message.type === "welcome") connectionChanged.emit();
}

/**
 * A dead socket may not close for minutes, so ask.
 * @param {number} patienceMs
 */
function ping(patienceMs) {
  if (!online || pongDeadline !== undefined) return;
  writeToSocket({ type: "ping" });
  pongDeadline = window.setTimeout(reconnectLater, patienceMs);
}

function stopAwaitingPong() {
  clearTimeout(pongDeadline);
  pongDeadline = undefined;
}

function wake() {
  if (document.hidden || hungUp) return;
  if (!socket) connectIfServed();
  ping(PONG_PATIENCE_MS.afterWaking);
  pageWoke.emit();
}

setInterval(() => ping(PONG_PATIENCE_MS.routine), PING_INTERVAL_MS);
document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
addEventListener("offline", () => ping(PONG_PATIENCE_MS.withoutNetwork));
