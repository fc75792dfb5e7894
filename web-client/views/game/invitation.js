// The card that lies over the board while a seat is free.
import { byId, onClick, setText, setVisible } from "../../browser/dom.js";
import { playAsGuest } from "../../net/identity.js";
import { sendWhenOnline } from "../../net/requests.js";
import { lobby } from "../../state/lobby.js";
import { gameLink } from "../../ui/links.js";
import { showShareBox } from "../../ui/share.js";

/** @param {Game} firstState */
export function createInvitation(firstState) {
  const id = firstState.game;
  const join = () => sendWhenOnline({ type: "join", game: id });

  if (firstState.status === "waiting" && firstState.you) showShareBox(byId("share"), gameLink(id));
  onClick({
    join,
    cancel: () => sendWhenOnline({ type: "cancel", game: id }),
    guest() {
      playAsGuest();
      join();
    },
  });

  return {
    /** @param {Game} game */
    draw({ status, you, players }) {
      const host = players.x ?? players.o;
      setText("greeting", you ? "Send this link to a friend" : `${host?.name} invites you to play`);
      setVisible({
        invitation: status === "waiting",
        share: you,
        cancel: you,
        join: !you,
        // The host has opened their own link in another tab, so they want the second seat.
        guest: you && lobby.grantedGame !== id,
      });
    },
  };
}
