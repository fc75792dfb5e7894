// The buttons with which the host runs a tournament, and what to know before pressing them.
import { byId, onClick, setText, setVisible } from "../../browser/dom.js";
import { isMe } from "../../net/identity.js";
import { sendWhenOnline } from "../../net/requests.js";
import { connectionChanged, isOnline } from "../../net/socket.js";
import { offlineRows } from "../../state/entrants.js";
import { runAgainLink } from "../../ui/links.js";
import { listNames } from "../../ui/tournament-words.js";

const WAYS_OUT =
  "Go on without them forfeits their games. Resume plays what it can, and then waits again. End now stops here.";

/**
 * Who would miss the start, in a sentence for each kind.
 * @param {Tournament} tournament
 */
function describeMissing(tournament) {
  const { not_entered = [], format } = tournament;
  const offline = offlineRows(tournament).map(({ player }) => player.name);
  const afterStart =
    format === "swiss" ? "They can join a later round." : "They can’t enter after the start.";
  return [
    offline.length > 0 && `Offline: ${listNames(offline)}. They forfeit unless they come back.`,
    not_entered.length > 0 && `Not entered: ${listNames(not_entered)}. ${afterStart}`,
  ].filter(Boolean);
}

/** @param {Tournament} tournament */
function draw(tournament) {
  const { host, status, standings, paused_by, awaits_next_round } = tournament;
  const isHosting = isMe(host) && status !== "finished";
  byId("start", HTMLButtonElement).disabled = standings.length < 2;
  byId("resume").classList.toggle("primary", paused_by !== "offline");
  setVisible({
    start: isHosting && status === "open",
    "next-round": isHosting && status === "running" && awaits_next_round,
    pause: isHosting && status === "running",
    resume: isHosting && status === "paused",
    cancel: isHosting,
    "forfeit-absent": isHosting,
    again: isMe(host) && status === "finished",
  });
  setText("way-out", isHosting && paused_by === "offline" ? WAYS_OUT : "");
  const isAboutToStart = isHosting && status === "open" && standings.length >= 2;
  setText("missing", isAboutToStart ? describeMissing(tournament).join(" ") : "");
}

/**
 * @param {() => Tournament} current
 * @param {AbortSignal} signal
 */
export function createHostControls(current, signal) {
  const { tournament } = current();

  onClick({
    start() {
      const missing = describeMissing(current());
      if (missing.length > 0 && !confirm([...missing, "Start anyway?"].join("\n\n"))) return;
      sendWhenOnline({ type: "tournament_start", tournament });
    },
    "next-round": () => sendWhenOnline({ type: "tournament_next_round", tournament }),
    pause: () => sendWhenOnline({ type: "tournament_pause", tournament }),
    resume: () => sendWhenOnline({ type: "tournament_resume", tournament }),
    "forfeit-absent"() {
      if (!confirm(`${byId("waiting-for").textContent}\n\nGo on without them? They forfeit these games.`))
        return;
      sendWhenOnline({ type: "tournament_forfeit_absent", tournament });
    },
    cancel() {
      if (confirm("End the tournament where it stands?"))
        sendWhenOnline({ type: "tournament_cancel", tournament });
    },
    again: () => location.assign(runAgainLink(tournament)),
  });

  // What the page shows may be out of date, so a click must not be kept for later.
  function disableWhileOffline() {
    byId("buttons", HTMLFieldSetElement).disabled = !isOnline();
    byId("forfeit-absent", HTMLButtonElement).disabled = !isOnline();
  }
  connectionChanged.listen(disableWhileOffline, signal);
  return { draw };
}
