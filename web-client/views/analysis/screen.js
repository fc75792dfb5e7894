// One study on the page: stepping through it, changing it, and drawing what the server says of it.

import { byId, onClick } from "../../browser/dom.js";
import { gameChanged } from "../../state/games.js";
import { announce, showView, toast } from "../../ui/page.js";
import { boardSwitches, describeStep, displaySwitch, onStepKeys } from "../../ui/stepping.js";
import { counted } from "../../ui/words.js";
import { createAddressBar } from "./address-bar.js";
import { drawButtons, drawEmptyNote, drawHeading, drawStatus } from "./captions.js";
import { createEvaluationCard } from "./evaluation.js";
import { lookAt, stopLooking } from "./knowledge.js";
import { markup } from "./markup.js";
import { createMoveList } from "./move-list.js";
import { answered } from "./questions.js";
import { createStudyBoard } from "./study-board.js";
import { addExportTool } from "./tools/export.js";
import { addImportTool } from "./tools/import.js";
import { addNewBoardTool } from "./tools/new-board.js";
import { addPlayOnTool } from "./tools/play-on.js";
import {
  alternativeTo,
  childAt,
  endOfLine,
  isOnMainLine,
  MOST_MOVES,
  makeMainLine,
  studyOf,
} from "./tree.js";

/** @import { MoveNode, Study } from "./tree.js" */

/**
 * @param {Study | undefined} firstStudy if none, an empty board of the game that was last chosen
 * @param {AbortSignal} signal
 */
export function showStudy(firstStudy, signal) {
  showView("analysis", markup());
  const newBoardTool = addNewBoardTool(replaceStudy);
  let study = firstStudy ?? studyOf(newBoardTool.chosenRules(), []);
  let board = createStudyBoard(byId("analysis-board"), study.rules, (cell) => play([cell]));
  let knowledge = lookAt(study);
  /** @type {Cell[]} */
  let preview = [];
  /** @type {WeakSet<MoveNode>} moves made on this board, which waits for no word from the server to take one */
  const tried = new WeakSet();
  const addressBar = createAddressBar(() => study, signal);
  const moveList = createMoveList(byId("move-list"), goTo);
  const card = createEvaluationCard({ onPlay: play, onPreview: showPreview });

  function draw() {
    const focused = document.activeElement;
    knowledge = lookAt(study);
    if (knowledge.refusal && tried.has(study.node)) return takeBackIllegalMove();
    drawStatus(study, knowledge);
    if (knowledge.evaluation) card.show(knowledge.evaluation, study);
    else card.say(knowledge.whyNoEvaluation);
    board.draw(study.node, knowledge, preview);
    drawButtons(study);
    keepFocus(focused);
  }

  function drawTree() {
    const focused = document.activeElement;
    drawEmptyNote(study);
    moveList.rebuild(study);
    moveList.markCurrent(study);
    draw();
    keepFocus(focused);
  }

  /** @param {Element | null} focused it must not vanish with a button that held it */
  function keepFocus(focused) {
    if (focused && (!focused.isConnected || focused.closest("[hidden]"))) board.focus();
  }

  /** @param {Cell[]} moves */
  function showPreview(moves) {
    preview = moves;
    board.draw(study.node, knowledge, preview);
  }

  /** @param {MoveNode} node */
  function setNode(node) {
    study.node = node;
    preview = [];
    announce(describeStep(node.ply, node.cell));
  }

  /** @param {MoveNode | undefined} node */
  function goTo(node) {
    if (!node || node === study.node) return;
    setNode(node);
    moveList.markCurrent(study);
    draw();
    addressBar.replaceSoon();
  }

  /** @param {Cell[]} moves */
  function play(moves) {
    let { node } = study;
    const sizeBefore = study.tree.size;
    for (const cell of moves) {
      const known = childAt(node, cell);
      if (!known && study.tree.size === MOST_MOVES) {
        toast(`A board holds ${MOST_MOVES} moves at most. Delete a variation first.`);
        break;
      }
      node = study.tree.add(node, cell);
      if (!known) tried.add(node);
    }
    if (study.tree.size === sizeBefore) return goTo(node);
    setNode(node);
    treeChanged();
    addressBar.replace();
  }

  function treeChanged() {
    study.isJustTheGame = false;
    drawTree();
  }

  /** @returns {number} how many moves went */
  function removeShownMove() {
    const { node, tree } = study;
    const count = tree.remove(node);
    setNode(node.parent ?? tree.root);
    treeChanged();
    return count;
  }

  function takeBackIllegalMove() {
    removeShownMove();
    addressBar.replace();
    toast("That move was taken back, since it is not legal.");
  }

  function deleteFromHere() {
    if (!study.node.parent) return;
    addressBar.undoably(() => {
      const count = removeShownMove();
      toast(`Deleted ${counted(count, "move")}. The browser’s Back button undoes that.`);
    });
  }

  function promote() {
    if (isOnMainLine(study.node)) return;
    makeMainLine(study.node);
    treeChanged();
    addressBar.replace();
    announce("This is now the main line.");
  }

  /** @param {Study} next */
  function replaceStudy(next) {
    addressBar.undoably(() => {
      study = next;
    });
    board.destroy();
    board = createStudyBoard(byId("analysis-board"), study.rules, (cell) => play([cell]));
    setNode(study.node);
    drawHeading(study);
    drawTree();
    board.focus();
  }

  const steps = {
    first: () => goTo(study.tree.root),
    back: () => goTo(study.node.parent),
    forward: () => goTo(study.node.children[0]),
    last: () => goTo(endOfLine(study.node)),
  };
  onClick({ ...steps, promote, delete: deleteFromHere });
  onStepKeys(
    {
      Home: steps.first,
      ArrowLeft: steps.back,
      ArrowRight: steps.forward,
      End: steps.last,
      ArrowUp: () => goTo(alternativeTo(study.node, -1)),
      ArrowDown: () => goTo(alternativeTo(study.node, 1)),
      Delete: deleteFromHere,
    },
    signal,
  );
  byId("switches").append(...boardSwitches(draw), displaySwitch("evaluation", "Evaluation", draw));
  addPlayOnTool(() => ({ study, knowledge }));
  addExportTool(() => study);
  addImportTool({ currentRules: () => study.rules, onOpen: replaceStudy, signal });
  answered.listen(draw, signal);
  // A game of this player's may have begun or ended.
  gameChanged.listen(draw, signal);
  signal.addEventListener("abort", () => {
    stopLooking();
    board.destroy();
  });
  drawHeading(study);
  drawTree();
}
