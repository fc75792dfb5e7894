// The card with which a player erases themselves. Once the server has done it, ui/admission/ takes over.
import { byId, html, onClick, setText, setVisible } from "../../browser/dom.js";
import { identity } from "../../net/identity.js";
import { send, stopRepeating } from "../../net/requests.js";
import { connectionChanged, isOnline, onMessage, socketOpened } from "../../net/socket.js";
import { noteErasureAsked, wasErasureAsked } from "../../state/erasure.js";

const markup = html`
  <section class="card">
    <h2>Erase this player</h2>
    <p id="erase-note" class="note">Takes your name and ratings off this server, for good.</p>
    <button id="erase">Erase me…</button>
    <div id="erase-question" class="live" role="group" aria-labelledby="erase-title" hidden>
      <p id="erase-title"><strong>Erase <bdi id="erase-name"></bdi>? This can’t be undone.</strong></p>
      <p id="erase-goes"><strong>What goes:</strong> your name, your ratings, your private link and your rights as a
        host, on every device. Games that you are playing are resigned.</p>
      <p id="erase-stays"><strong>What stays:</strong> your games and tournament results, as those of “Erased player”.
        Backups and downloads that were made before now keep your name.</p>
      <div class="actions">
        <button id="erase-keep" aria-describedby="erase-goes erase-stays">Keep my player</button>
        <button id="erase-confirm" class="danger">Yes, erase me</button>
      </div>
    </div>
    <p id="erase-problem" class="note warning" role="alert"></p>
  </section>`;

/** @param {boolean} isAsking */
function setAsking(isAsking) {
  setVisible({ erase: !isAsking, "erase-note": !isAsking, "erase-question": isAsking });
}

function draw() {
  setText("erase-name", identity.player?.name ?? "");
  // It is never kept for later, when this tab might be someone else.
  for (const id of ["erase", "erase-confirm"]) byId(id, HTMLButtonElement).disabled = !isOnline();
}

/** The tab may be another player now, whom the question was not about. */
function startOver() {
  setAsking(false);
  if (!wasErasureAsked()) return;
  setText("erase-problem", "That did not reach the server, so you are not erased.");
  noteErasureAsked(false);
}

// A request that the server put off must not be repeated as whoever comes next.
socketOpened.listen(() => stopRepeating("erase"));

/** @param {AbortSignal} signal */
export function showErasing(signal) {
  byId("status").before(markup());
  draw();
  onClick({
    erase() {
      setAsking(true);
      setText("erase-problem", "");
      byId("erase-keep").focus();
    },
    "erase-keep"() {
      stopRepeating("erase");
      setAsking(false);
      byId("erase").focus();
    },
    "erase-confirm"() {
      noteErasureAsked(true);
      send({ type: "erase" });
    },
  });
  connectionChanged.listen(draw, signal);
  onMessage("renamed", draw, signal);
  onMessage("welcome", startOver, signal);
}
