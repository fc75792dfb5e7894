// Leads players and watchers through a swap2 opening, and has the buttons that choose a side.
import { byId, onClick, setVisible } from "../../browser/dom.js";
import { holdOffFingers } from "../../browser/stray-input.js";
import { isOnline } from "../../net/socket.js";
import { chooseSide, isMyTurn } from "../../state/games.js";
import { FIRST_CHOICE_PLY, nextMark, otherSide } from "../../state/rules.js";

/** The guide has two lines, and must not push the board down. */
const LONGEST_NAME = 16;

function shorten(name = "") {
  const letters = [...name];
  return letters.length > LONGEST_NAME + 1 ? `${letters.slice(0, LONGEST_NAME).join("")}…` : name;
}

/**
 * What is happening in a swap2 game that is being played. After the opening there is no headline.
 * @param {Game} game
 * @returns {{headline?: string, guide?: string}}
 */
export function describeSwap2(game) {
  const { opening_rule, turn, phase, you, players, ply } = game;
  if (!opening_rule || !turn) return {};
  /** @type {(side: Side, verb: string) => string} */
  const who = (side, verb) => (side === you ? `You ${verb}` : `${shorten(players[side]?.name)} ${verb}s`);
  if (!phase) return { guide: `${who("x", "play")} X. ${who("o", "play")} O.` };

  if (phase === "choose") {
    const canAdd = ply === FIRST_CHOICE_PLY;
    if (turn === you) {
      const rest = canAdd ? ", or add two marks and let them pick" : ". O moves next";
      return { headline: "Choose your side", guide: `Pick the side that looks stronger${rest}.` };
    }
    const rest = canAdd ? ", or adds two marks and passes the choice back" : "";
    return { headline: "Waiting for a choice", guide: `${who(turn, "pick")} X or O${rest}.` };
  }
  const isFirstPart = ply < FIRST_CHOICE_PLY;
  const count = isFirstPart ? `${ply + 1} of 3` : `${ply + 1 - FIRST_CHOICE_PLY} of 2`;
  const lays = isFirstPart ? `${who(turn, "lay")} X, O and X` : `${who(turn, "add")} O and X`;
  const guide = `${lays}. ${who(otherSide(turn), "then pick")} a side`;
  return turn === you
    ? { headline: `Place an ${nextMark(game).toUpperCase()} (${count})`, guide: `${guide}, so keep it even.` }
    : { headline: `Waiting for mark ${count}`, guide: `${guide}.` };
}

/** @param {() => Game} currentGame */
export function createChoiceButtons(currentGame) {
  onClick({
    "take-x": () => chooseSide(currentGame(), "x"),
    "take-o": () => chooseSide(currentGame(), "o"),
    "add-two": () => chooseSide(currentGame(), "more"),
  });
  return {
    draw() {
      const game = currentGame();
      byId("choice", HTMLFieldSetElement).disabled = !isOnline();
      const choice = game.phase === "choose" && isMyTurn(game);
      if (choice && byId("choice").hidden) holdOffFingers(byId("choice"));
      setVisible({ choice, "add-two": game.ply === FIRST_CHOICE_PLY });
    },
  };
}
