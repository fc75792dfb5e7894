// Asking for a game, and going to it when it comes.
import { emit, on, send, session, switchPlayer } from "./connection.js";
import { games } from "./games.js";

export const lobby = { wish: /** @type {Ask | null} */ (null), since: 0, twin: false, created: "" };
/** @type {Map<string, Tournament>} */
export const tournaments = new Map();
/** @type {Map<string, string>} */
const seen = new Map();
// Tabs share one player, and so one seek.
const tabs = new BroadcastChannel("inarow");
let sent = false;

export const seeking = () => lobby.wish?.type === "seek";

function repeat() {
  if (lobby.wish) send(lobby.wish);
  sent = session.online;
}

/** @param {Ask | null} wish */
function settle(wish) {
  Object.assign(lobby, { wish, since: Date.now(), twin: false });
  emit("lobby");
}

/** @param {Ask | null} wish a seek, a create, or nothing */
export function ask(wish) {
  if (seeking()) send({ type: "cancel" });
  else if (lobby.wish && wish) return;
  settle(wish);
  repeat();
  if (seeking()) tabs.postMessage(["seeking", session.player?.id]);
}

export function seekAsGuest() {
  tabs.postMessage(["gone", session.player?.id]);
  lobby.twin = sent = false;
  switchPlayer(true);
  emit("lobby");
}

tabs.addEventListener("message", ({ data: [news, id] }) => {
  if (!seeking() || id !== session.player?.id) return;
  lobby.twin = news !== "gone";
  if (news === "seeking") tabs.postMessage(["also", id]);
  if (news === "gone") repeat();
  emit("lobby");
});
addEventListener("pagehide", () => seeking() && tabs.postMessage(["gone", session.player?.id]));
on("cancelled", () => seeking() || tabs.postMessage(["gone", session.player?.id]));

on("welcome", (welcome) => {
  tournaments.clear();
  // A wish granted just as the connection broke is among these games.
  if (lobby.wish && sent && welcome.games.some((id) => !seen.has(id))) return;
  for (const id of welcome.games) if (!seen.has(id)) seen.set(id, "");
  repeat();
});

on("tournament", (event) => tournaments.set(event.tournament, event));

on("error", ({ request, retry_ms }) => {
  if (request !== lobby.wish?.type) return;
  if (retry_ms === undefined) settle(null);
  else if (seeking()) setTimeout(repeat, retry_ms);
});

on("state", ({ game: id, you, status, tournament, rematch_of }) => {
  if (!you) return;
  const fresh = status !== "over" && (!seen.has(id) || (seen.get(id) === "waiting" && status === "playing"));
  const current = games.get(location.hash.slice(4));
  const go = () => location.assign(`#/g/${id}`);
  seen.set(id, status);
  if (!fresh) return;
  if (lobby.wish) {
    lobby.created = id;
    settle(null);
    go();
  } else if (current && current.game === rematch_of) go();
  // Leave a moment to see how the last game ended.
  else if (tournament && !(current?.you && current.turn)) setTimeout(go, current ? 1500 : 0);
});
