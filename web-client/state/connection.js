// The one socket: says hello, reconnects, and turns messages into events.
import { stored } from "./storage.js";

const bus = new EventTarget();
const guestToken = stored("guest", undefined, true);
export const session = {
  online: false,
  failures: 0,
  guest: !!guestToken,
  token: guestToken || stored("token"),
  player: /** @type {Player | null} */ (null),
};
/** @type {WebSocket | undefined} */
let socket;
/** @type {Ask | undefined} */
let held;
/** @type {Map<string, Ask>} */
const latest = new Map();
let timer = 0;
let offeredToken = "";

/** @type {<T extends keyof Events>(type: T, listener: (event: Events[T]) => void, signal?: AbortSignal) => void} */
export const on = (type, listener, signal) =>
  bus.addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail), { signal });

/** @type {<T extends keyof Events>(type: T, detail?: Events[T]) => unknown} */
export const emit = (type, detail) => bus.dispatchEvent(new CustomEvent(type, { detail }));

/** Dropped while offline. @param {Ask} request */
export function send(request) {
  if (!session.online || socket?.readyState !== WebSocket.OPEN) return;
  latest.set(request.type + (request.game ?? ""), request);
  socket.send(JSON.stringify(request));
}

/** For a click: while offline, the last one is kept. @param {Ask} request */
export function act(request) {
  if (session.online) send(request);
  else held = request;
}

/** Sends a request now, and whenever its answer may be stale. @param {Ask} request @param {AbortSignal} signal */
export function subscribe(request, signal) {
  send(request);
  on("link", () => send(request), signal);
  on("wake", () => send(request), signal);
}

/** Gives undefined on any failure. @param {string} path @returns {Promise<Answer | undefined>} */
export const get = (path) =>
  fetch(path)
    .then((response) => (response.ok ? response.json() : undefined))
    .catch(() => undefined);

/** @param {() => void} action @param {number} ms */
function schedule(action, ms) {
  timer = window.setTimeout(action, ms);
}

function hangUp() {
  clearTimeout(timer);
  session.online = false;
  if (!socket) return;
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  socket = undefined;
}

function lost() {
  hangUp();
  schedule(connect, Math.min(250 * 2 ** session.failures++, 8000) * (1 + Math.random() / 4));
  emit("link");
}

export function connect() {
  hangUp();
  socket = new WebSocket(new URL("ws", location.href).href.replace("http", "ws"));
  socket.onopen = () =>
    socket?.send(JSON.stringify({ type: "hello", token: offeredToken || session.token || null }));
  socket.onclose = lost;
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if (session.online || message.type === "welcome") clearTimeout(timer);
    if (session.online) timer = 0;
    emit(message.type, message);
    if (message.type === "welcome") emit("link");
  };
  schedule(lost, 10000);
}

// A dead socket may not close for minutes, so ask.
function probe(patienceMs = 6000) {
  if (!session.online || timer) return;
  send({ type: "ping" });
  schedule(lost, patienceMs);
}

function wake() {
  if (document.hidden) return;
  if (!socket) connect();
  probe(3000);
  emit("wake");
}

/** @param {boolean} guest a new player, for this tab alone @param {string} [token] from another device */
export function switchPlayer(guest, token = "") {
  offeredToken = token;
  if (!token) {
    session.guest = guest;
    session.token = guest ? "" : stored("token");
  }
  connect();
}

on("welcome", ({ player, token }) => {
  Object.assign(session, { player, token, online: true, failures: 0, guest: session.guest && !offeredToken });
  stored("guest", session.guest ? token : "", true);
  // An older tab must not undo an identity adopted since.
  if (!session.guest && (offeredToken || !stored("token"))) stored("token", token);
  offeredToken = "";
  timer = 0;
  if (held) send(held);
  held = undefined;
});

on("renamed", ({ player }) => {
  session.player = player;
});

on("error", ({ code, request, game, retry_ms }) => {
  const again = latest.get(request + (game ?? ""));
  if (code === "bad_token") {
    if (!offeredToken) {
      if (stored("token") === session.token) stored("token", "");
      session.token = session.guest ? "" : stored("token");
    }
    offeredToken = "";
    connect();
  } else if (!session.online) lost();
  // A seek is the lobby's to repeat, since it may have been cancelled.
  else if (again && retry_ms !== undefined && request !== "seek") setTimeout(send, retry_ms, again);
});

setInterval(probe, 15000);
document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
addEventListener("offline", () => probe(1000));
