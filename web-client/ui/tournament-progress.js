// How far a tournament is, and whom it waits for: the same on its page and on the big screen.
import { byId, element, setAttributes, setText, setVisible, updateChildren } from "../browser/dom.js";
import { repeatEvery } from "../browser/events.js";
import { isOnline } from "../net/socket.js";
import { describeCount, describeStage, describeWait, describeWaitLeft } from "./tournament-words.js";

const COUNTDOWN_TICK_MS = 250;

/** @param {Tournament} tournament */
function drawBar({ status, games_played, games_forfeited, games_total }) {
  const played = games_played - games_forfeited;
  setVisible({ progress: status !== "open" });
  setAttributes(byId("progress"), {
    "aria-valuemax": games_total,
    "aria-valuenow": games_played,
    "aria-valuetext": `${played} played and ${games_forfeited} forfeited, of ${games_total}`,
  });
  byId("played").style.width = `${(100 * played) / (games_total || 1)}%`;
  byId("forfeited").style.width = `${(100 * games_forfeited) / (games_total || 1)}%`;
}

/** @param {AbortSignal} signal */
export function createProgress(signal) {
  /** @type {Tournament | undefined} */
  let latest;
  let receivedAt = 0;

  function drawCountdown() {
    // With no connection, the wait may be long over.
    setText("wait-left", latest && isOnline() ? describeWaitLeft(latest, receivedAt) : "");
  }

  repeatEvery(COUNTDOWN_TICK_MS, drawCountdown, signal);

  return {
    /** @param {Tournament} tournament one that has just arrived */
    draw(tournament) {
      latest = tournament;
      receivedAt = Date.now();
      updateChildren(byId("status"), [
        element("span", {}, describeStage(tournament)),
        // The count changes too fast to be read aloud; the progress bar has it.
        element("span", { "aria-hidden": "true" }, describeCount(tournament)),
      ]);
      drawBar(tournament);
      const wait = describeWait(tournament);
      setVisible({ waiting: wait });
      setText("waiting-for", wait);
      drawCountdown();
    },
  };
}
