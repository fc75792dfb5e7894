// The ways into a tournament and out of it, each offered only while it can work.
import { byId, onClick, setText, setVisible } from "../../../browser/dom.js";
import { isMe } from "../../../net/identity.js";
import { sendWhenOnline } from "../../../net/requests.js";
import { onMessage } from "../../../net/socket.js";
import { isStillIn, myRow, takesEntries } from "../../../state/entrants.js";
import { isMeantForPeople } from "../../../state/pace.js";
import { tournamentLink, wholeAddress } from "../../../ui/links.js";
import { noteLeaving } from "../../../ui/my-place.js";
import { toast } from "../../../ui/page.js";
import { isLoopback, showShareBox } from "../../../ui/share.js";
import { nameGame } from "../../../ui/words.js";
import { showBotCommand } from "./bot-command.js";

/**
 * @param {() => Tournament} current
 * @param {string} linkedCode what follows the tournament's id in the address
 * @param {AbortSignal} signal
 */
export function createEntering(current, linkedCode, signal) {
  const { tournament: id, name } = current();
  const codeField = byId("code", HTMLInputElement);
  let hostWantsToPlay = false;

  /** @param {string} [code] */
  function enter(code) {
    noteLeaving("");
    setText("code-error", "");
    sendWhenOnline({ type: "tournament_enter", tournament: id, code });
  }

  function enterOrAskForCode() {
    if (!current().roster) return enter();
    hostWantsToPlay = true;
    draw(current());
    codeField.focus();
  }

  function leave() {
    if (current().status !== "open" && !confirm("Leave, and forfeit your remaining games?")) return;
    noteLeaving(id);
    sendWhenOnline({ type: "tournament_leave", tournament: id });
  }

  /** @param {Protocol.ErrorMessage} error */
  function explainRefusal({ request, message }) {
    if (request !== "tournament_enter" || byId("code-form").hidden) return;
    // It stays beside the field, in place of the passing notice.
    toast("");
    setText("code-error", message);
  }

  /** @param {Tournament} tournament */
  function draw(tournament) {
    const { status, roster, host, standings } = tournament;
    const row = myRow(tournament);
    const isIn = row !== undefined && isStillIn(row);
    const isOver = status === "finished";
    const isOpen = takesEntries(tournament);
    const mayEnter = !isIn && row?.state !== "removed";
    const asksForCode = roster && mayEnter && !isOver && (!isMe(host) || hostWantsToPlay);
    const hasBots = standings.some(({ player }) => player.bot);
    setVisible({
      enter: mayEnter && isOpen && !asksForCode,
      leave: isIn && !isOver,
      "code-form": asksForCode,
      how: !isIn && (isOpen || (roster && hasBots && !isOver)),
      // Nobody else could watch by a localhost link, such as that of `inarow match`.
      invite: isOpen || (!isOver && !isLoopback(location.href)),
    });
    setText("how-title", isOpen ? "Enter your bot" : "Bring your bot back");
    setText("invite-title", isOpen ? "Link to enter" : "Link to watch");
    setText("use-code", isOpen ? "Enter as a player" : "Get back in");
    setVisible({ "code-note": !byId("how").hidden && !isMeantForPeople(tournament) });
  }

  codeField.value = linkedCode;
  showBotCommand(current());
  showShareBox(
    byId("share"),
    wholeAddress(tournamentLink(id)),
    `${name}: a tournament of ${nameGame(current())}`,
  );
  onClick({ enter: enterOrAskForCode, leave });
  byId("code-form").addEventListener("submit", (event) => {
    event.preventDefault();
    enter(codeField.value.trim());
  });
  onMessage("error", explainRefusal, signal);
  return { draw };
}
