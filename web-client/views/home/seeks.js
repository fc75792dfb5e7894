// Who is looking for a game, and how many are online.
import { byId, element, onClick, setText, setVisible } from "../../browser/dom.js";
import { updateList } from "../../browser/lists.js";
import { identity, isMe } from "../../net/identity.js";
import { send } from "../../net/requests.js";
import { connectionChanged, isOnline, onMessage } from "../../net/socket.js";
import { takeUp } from "../../state/lobby.js";
import { describeFailure, setNote } from "../../ui/loading.js";
import { playerName } from "../../ui/previews.js";
import { describeSettings } from "../../ui/words.js";

const FIRST_ROWS = 5;

/** @param {Protocol.OpenSeek} open */
function seekRow(open) {
  const { seek, player } = open;
  const settings = describeSettings(open);
  const play = element("button", { "aria-label": `Play ${player.name}: ${settings}` }, "Play");
  play.addEventListener("click", () => takeUp({ type: "accept", seek }));
  return element(
    "li",
    { "data-key": seek },
    element("div", {}, playerName(player), element("p", { class: "note" }, settings)),
    isMe(player) ? element("span", { class: "note" }, "Yours") : play,
  );
}

/** @param {Protocol.OpenSeek} open */
const isForMe = ({ player, against }) =>
  isMe(player) || against !== (identity.player?.bot ? "humans" : "bots");

/** @param {AbortSignal} signal */
export function showSeeks(signal) {
  /** @type {Protocol.LobbyMessage} */
  let latest;
  let isExpanded = false;

  function draw() {
    const { seeks, seek_count, online } = latest;
    const open = seeks.filter(isForMe);
    const shown = isExpanded ? open : open.slice(0, FIRST_ROWS);
    updateList(byId("seeks"), shown.map(seekRow));
    setText("online", online > 1 ? `${online} online` : "Only you online");
    setText("more-seeks", isExpanded ? "Show fewer" : `Show all ${open.length}`);
    setVisible({ "more-seeks": open.length > FIRST_ROWS || document.activeElement === byId("more-seeks") });
    const unlisted = seek_count - seeks.length;
    if (unlisted > 0) setNote("seeks-note", `${unlisted} more waiting, with no room on the list.`);
    else setNote("seeks-note", open.length > 0 ? "" : "Nobody is waiting. Quick game puts you on this list.");
  }

  function showFailure() {
    updateList(byId("seeks"), []);
    setText("online", "");
    setVisible({ "more-seeks": false });
    setNote("seeks-note", describeFailure("Who is waiting"), true);
  }

  const watch = () => send({ type: "lobby_watch" });
  watch();
  connectionChanged.listen(() => (isOnline() ? watch() : showFailure()), signal);
  onMessage("error", ({ request }) => request === "lobby_watch" && showFailure(), signal);
  onMessage(
    "lobby",
    (message) => {
      latest = message;
      draw();
    },
    signal,
  );
  onClick({
    "more-seeks"() {
      isExpanded = !isExpanded;
      draw();
    },
  });
  signal.addEventListener("abort", () => send({ type: "lobby_unwatch" }));
}
