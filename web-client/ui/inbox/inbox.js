// The button in the header, and the list under it, that show on every page what waits for an answer.
import { byId, element, html, onClick, setAttributes, setText, setVisible } from "../../browser/dom.js";
import { settle, updateList } from "../../browser/lists.js";
import { connectionChanged, isOnline, onMessage } from "../../net/socket.js";
import { gameChanged } from "../../state/games.js";
import { inboxChanged } from "../../state/inbox.js";
import { lobbyChanged } from "../../state/lobby.js";
import { announce, toast } from "../page.js";
import { playerName } from "../previews.js";
import { listEntries } from "./entries.js";

/** @typedef {import("./entries.js").Entry} Entry */

const MERGE_MS = 100;

const markup = html`
  <div id="inbox" hidden>
    <button id="inbox-button" aria-expanded="false" aria-controls="inbox-panel"><svg viewBox="0 0 1 1"
      aria-hidden="true"><path d="M.08 .2h.84v.62H.08zM.08 .24.5 .56.92 .24"/></svg>
      <span id="inbox-kind"></span> <b id="inbox-count"></b></button>
    <section id="inbox-panel" class="card" aria-label="Inbox" hidden>
      <ul id="inbox-list" class="rows"></ul>
      <button id="inbox-close" class="plain">Later</button>
    </section>
  </div>`;

/** @param {Entry} entry */
const keyOf = ({ kind, game }) => `${kind} ${game}`;
/** @param {Entry} entry */
const nameIn = ({ game, player }) => player?.name ?? (game ? "Your opponent" : "");
/** @param {Entry} entry */
const sentenceOf = (entry) => `${nameIn(entry)} ${entry.text}`.trim();

/** @param {Entry} entry */
function entryRow(entry) {
  const { player, text, terms, isNews, actions } = entry;
  const buttons = Object.entries(actions).map(([label, action], index) => {
    const look = isNews && index === 0 ? "primary" : "";
    const button = element("button", { class: look, "aria-label": `${label}: ${sentenceOf(entry)}` }, label);
    button.addEventListener("click", () =>
      isOnline() || !entry.game ? action() : toast("You are offline."),
    );
    return button;
  });
  return element(
    "li",
    { "data-key": keyOf(entry) },
    element(
      "div",
      {},
      element("p", {}, player ? playerName(player) : nameIn(entry), ` ${text}`),
      element("p", { class: "note" }, terms),
    ),
    element("span", { class: "actions" }, ...buttons),
  );
}

/** @param {boolean} isOpen */
function setOpen(isOpen) {
  const panel = byId("inbox-panel");
  if (isOpen && panel.hidden) settle(byId("inbox-list"));
  if (!isOpen && panel.contains(document.activeElement)) byId("inbox-button").focus();
  panel.hidden = !isOpen;
  setAttributes(byId("inbox-button"), { "aria-expanded": `${isOpen}` });
}

/**
 * @param {object} screen
 * @param {() => string | undefined} screen.gameId of the game on the screen, which shows its own offers
 * @param {() => boolean} screen.isHome the front page shows the seek itself
 * @param {() => boolean} screen.hasBoard the list never opens by itself over a board
 */
export function startInbox({ gameId, isHome, hasBoard }) {
  /** @type {Set<string>} the keys of the news that has been told, so that a reconnection repeats none */
  const told = new Set();
  /** @type {Entry[]} */
  let shown = [];
  let isDrawDue = false;

  function draw() {
    isDrawDue = false;
    const id = gameId();
    shown = listEntries().filter(({ game }) => (game ? game !== id : !isHome()));
    const untold = shown.filter((entry) => entry.isNews && !told.has(keyOf(entry)));
    told.clear();
    for (const entry of shown) told.add(keyOf(entry));

    updateList(byId("inbox-list"), shown.map(entryRow));
    if (shown.length === 0) {
      setOpen(false);
      if (byId("inbox").contains(document.activeElement)) byId("view").focus({ preventScroll: true });
    } else {
      setText("inbox-kind", shown.length === 1 ? shown[0].kind : "Inbox");
      setText("inbox-count", `${shown.length}`);
      byId("inbox-button").classList.toggle("has-news", Boolean(shown[0].isNews));
    }
    setVisible({ inbox: shown.length > 0 });
    if (untold.length === 0) return;
    announce(`${untold.map(sentenceOf).join(". ")}. Answer at the top of the page.`);
    if (!hasBoard()) setOpen(true);
  }

  /** Waits for the messages that come together, and for the change of address that they may cause. */
  function drawSoon() {
    if (!isDrawDue) setTimeout(draw, MERGE_MS);
    isDrawDue = true;
  }

  /** @param {{game: string, what: Protocol.What}} message */
  function tellOfRefusal({ game, what }) {
    const mine = shown.find((entry) => entry.game === game && !entry.isNews);
    if (mine) toast(`${nameIn(mine)} declined your ${what}.`);
  }

  document.querySelector("header nav")?.prepend(markup());
  draw();
  for (const event of [inboxChanged, lobbyChanged, gameChanged, connectionChanged]) event.listen(drawSoon);
  onMessage("declined", tellOfRefusal);
  onClick({ "inbox-button": () => setOpen(byId("inbox-panel").hidden), "inbox-close": () => setOpen(false) });
  addEventListener("keydown", ({ key }) => key === "Escape" && setOpen(false));
  addEventListener("click", (event) => event.composedPath().includes(byId("inbox")) || setOpen(false));
  addEventListener("hashchange", () => {
    setOpen(false);
    draw();
  });
}
