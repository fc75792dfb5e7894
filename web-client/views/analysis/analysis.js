// The analysis board's view: finds the study that the address names, or says why there is none.
import { onClick, setText, setVisible } from "../../browser/dom.js";
import { ask, describeFailure } from "../../net/study.js";
import { rulesOf } from "../../state/presets.js";
import { setTabTitle, showLoading, showView } from "../../ui/page.js";
import { BadLink, readLink } from "./link.js";
import { problemMarkup } from "./markup.js";
import { showStudy } from "./screen.js";
import { studyOf } from "./tree.js";

/** @param {Visit} visit */
export function open(visit) {
  const { params, signal } = visit;
  setTabTitle({ view: "Analysis" });
  // After "g" come a game's id and a ply, in the places of a link's moves and its move on the board.
  if (params.rules === "g") return openGame(params.moves, params.shown, visit);
  try {
    showStudy(params.rules ? readLink(params) : undefined, signal);
  } catch (error) {
    if (!(error instanceof BadLink)) throw error;
    showProblem("This link is damaged", error.message);
  }
}

/**
 * @param {string} id
 * @param {string} ply
 * @param {Visit} visit
 */
async function openGame(id, ply, visit) {
  if (!/^\w+$/.test(id)) return visit.notFound();
  showLoading();
  /** @type {import("../../net/study.js").Answer<Protocol.StateMessage>} */
  const { value: game, failure } = await ask(`api/games/${id}`);
  if (visit.signal.aborted) return;
  if (failure && !failure.mayPass) return visit.notFound();
  if (failure) {
    return showProblem("The game could not be loaded", describeFailure(failure), () =>
      openGame(id, ply, visit),
    );
  }
  const study = studyOf(rulesOf(game), game.moves, /^\d+$/.test(ply) ? Number(ply) : undefined);
  showStudy({ ...study, game: game.game, isJustTheGame: true }, visit.signal);
}

/**
 * @param {string} title
 * @param {string} text
 * @param {() => void} [retry]
 */
function showProblem(title, text, retry) {
  showView("narrow", problemMarkup());
  setText("problem-title", title);
  setText("status", text);
  setVisible({ "problem-retry": retry });
  onClick({
    "problem-retry"() {
      setVisible({ "problem-retry": false });
      retry?.();
    },
  });
}
