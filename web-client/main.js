// Picks the view for the address, and keeps the header, title and notices true.
import { connect, on, session } from "./state/connection.js";
import { games, myTurn } from "./state/games.js";
import { $, mount, toast, write } from "./ui/dom.js";
import { gameView } from "./views/game.js";
import { home } from "./views/home.js";
import { host } from "./views/host.js";
import { arrival, profile } from "./views/profile.js";
import { tournamentView } from "./views/tournament.js";

/** @type {Map<string, View>} */
const VIEWS = new Map(
  Object.entries({ "": home, g: gameView, t: tournamentView, host, me: profile, key: arrival }),
);
// The server's other sentences suit people as they are.
/** @type {Record<string, string>} */
const SENTENCES = {
  seat_taken: "Someone else took the seat, so you are watching.",
  stale_ply: "The game moved on before your move arrived.",
  rate_limited: "That was a lot at once. Trying again in a moment…",
  unavailable: "The server can’t save just now. Trying again…",
  bad_token: "The server no longer knows you, so you are a new player.",
};
let leaving = new AbortController();

function drawTitle() {
  const current = games.get(location.hash.slice(4));
  document.title = (current ? [current] : [...games.values()]).some(myTurn)
    ? "● Your turn · inarow"
    : "inarow";
}

/** @param {Event} [event] */
function route(event) {
  const [, name = "", id = ""] = location.hash.split("/");
  leaving.abort();
  leaving = new AbortController();
  if (event) $("view").focus({ preventScroll: true });
  delete $("view").dataset.status;
  scrollTo(0, 0);
  toast("");
  const view = VIEWS.get(name);
  if (view) view(id, leaving.signal);
  else mount("missing");
  drawTitle();
}

const drawName = () => write("me", session.player?.name ?? "Settings");

on("error", ({ code, message, request }) => {
  if (/watch$/.test(request) && /^unknown|^bad_field/.test(code)) {
    if (/unwatch/.test(request)) return;
    leaving.abort();
    mount("missing");
  } else toast(SENTENCES[code] ?? message);
});
on("link", () => {
  write("trouble", session.online ? "" : "Connection lost. Reconnecting…");
  drawName();
});
on("renamed", drawName);
on("change", drawTitle);
addEventListener("hashchange", route);
connect();
route();
