// The card that lies over the board while a seat is free: an invitation or a challenge, open or come to nothing.
import { byId, onClick, setText, setVisible } from "../../browser/dom.js";
import { holdOffFingers } from "../../browser/stray-input.js";
import { identity, isMe, playAsGuest } from "../../net/identity.js";
import { sendWhenOnline } from "../../net/requests.js";
import { lobby, requestGame } from "../../state/lobby.js";
import { rulesOf } from "../../state/presets.js";
import { gameLink, wholeAddress } from "../../ui/links.js";
import { showShareBox } from "../../ui/share.js";
import { explainOpening, explainRules, nameGame } from "../../ui/words.js";

/** @param {Game} game */
export const hasFreeSeat = ({ players }) => !players.x || !players.o;

/** @param {Game} game one with a free seat */
const hostOf = ({ players }) => players.x ?? players.o;

/** @param {Game} game one that is waiting */
function describeOpen(game) {
  const { you, invited } = game;
  const host = hostOf(game)?.name;
  const rules = `${explainRules(game)} ${explainOpening(game)}`;
  if (!invited) {
    return you
      ? ["Send this link to a friend", identity.newcomersNeedCode ? "It admits one newcomer." : ""]
      : [`${host} invites you to play ${nameGame(game)}`, rules];
  }
  if (you)
    return [`You challenged ${invited.name}`, "They see it anywhere on this site, now or when they return."];
  if (isMe(invited)) return [`${host} challenges you to ${nameGame(game)}`, rules];
  return [
    `${host} challenged ${invited.name}`,
    "Only they can take the seat. If they do, you can watch here.",
  ];
}

/** @param {Game} game one that ended before it began. The status line says how */
function describeClosed(game) {
  const { you, invited, detail } = game;
  const host = hostOf(game)?.name;
  if (detail === "declined") return [`${isMe(invited) ? "You" : invited?.name} declined`, ""];
  const heading = `This ${invited ? "challenge" : "invitation"} is closed`;
  if (detail === "lapsed") return [heading, `${you ? "You" : host} started another game.`];
  if (!you) return [heading, `You can still ask ${host} for a game.`];
  return [heading, invited ? `${invited.name} no longer sees it.` : "Nobody can join by its link now."];
}

/**
 * Asks for the same game again: of whom it was meant for, or else of its host.
 * @param {Game} game
 */
function askAgain(game) {
  const { you, invited, time, rated, opening, moves, players } = game;
  requestGame({
    type: "create",
    ...rulesOf(game),
    time,
    rated,
    side: you ?? (players.x ? "o" : "x"),
    invite: (you ? invited : hostOf(game))?.id,
    moves: opening ? moves : undefined,
  });
}

/** @param {() => Game} currentGame */
export function createInvitation(currentGame) {
  const firstState = currentGame();
  const id = firstState.game;
  let wasOpen = false;
  const join = () => sendWhenOnline({ type: "join", game: id });

  if (firstState.status === "waiting" && firstState.you && !firstState.invited) {
    showShareBox(byId("share"), wholeAddress(gameLink(id)), `Play ${nameGame(firstState)} with me`);
  }
  onClick({
    join,
    refuse: () => sendWhenOnline({ type: "decline", game: id, what: "challenge" }),
    cancel: () => sendWhenOnline({ type: "cancel", game: id }),
    "ask-again": () => askAgain(currentGame()),
    guest() {
      playAsGuest();
      join();
    },
  });

  return {
    draw() {
      const game = currentGame();
      const { status, you, invited } = game;
      setVisible({ invitation: hasFreeSeat(game) });
      if (!hasFreeSeat(game)) return;

      const isOpen = status === "waiting";
      // Other buttons take the place of those that were there.
      if (wasOpen && !isOpen) holdOffFingers(byId("invitation"));
      wasOpen = isOpen;
      const [heading, text] = isOpen ? describeOpen(game) : describeClosed(game);
      setText("greeting", heading);
      setText("welcome", text);
      setText("join", invited ? "Accept challenge" : "Join game");
      setText("cancel", invited ? "Withdraw challenge" : "Cancel invitation");
      setText("ask-again", you ? `${invited ? "Challenge" : "Invite"} again` : "Challenge them");
      setVisible({
        share: isOpen && you && !invited,
        cancel: isOpen && you,
        join: isOpen && !you && (!invited || isMe(invited)),
        refuse: isOpen && isMe(invited),
        // The host has opened their own link in another tab, so they want the second seat.
        guest: isOpen && you && !invited && lobby.grantedGame !== id,
        "ask-again": !isOpen && !(you ? invited : hostOf(game))?.erased,
        elsewhere: !isOpen,
      });
    },
  };
}
