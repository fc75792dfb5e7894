// The card that lies over the board while a seat is free.
import { byId, onClick, setText, setVisible } from "../../browser/dom.js";
import { playAsGuest } from "../../net/identity.js";
import { sendWhenOnline } from "../../net/requests.js";
import { lobby } from "../../state/lobby.js";
import { gameLink, wholeAddress } from "../../ui/links.js";
import { showShareBox } from "../../ui/share.js";
import { explainRules, nameGame } from "../../ui/words.js";

/** @param {Game} firstState */
export function createInvitation(firstState) {
  const id = firstState.game;
  const join = () => sendWhenOnline({ type: "join", game: id });

  const name = nameGame(firstState);
  if (firstState.status === "waiting" && firstState.you) {
    showShareBox(byId("share"), wholeAddress(gameLink(id)), `Play ${name} with me`);
  }
  setText("welcome", explainRules(firstState));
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
      setText("greeting", you ? "Send this link to a friend" : `${host?.name} invites you to play ${name}`);
      setVisible({
        invitation: status === "waiting",
        share: you,
        cancel: you,
        join: !you,
        welcome: !you,
        // The host has opened their own link in another tab, so they want the second seat.
        guest: you && lobby.grantedGame !== id,
      });
    },
  };
}
