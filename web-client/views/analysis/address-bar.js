// Keeps the browser's address on the study, so that a reload or a copied address loses nothing.
import { writeLink } from "./link.js";

/** Safari allows a page 100 changes of its address in 30 s, and a held arrow key would make more. */
const PAUSE_MS = 350;

/**
 * @param {() => import("./tree.js").Study} currentStudy
 * @param {AbortSignal} signal
 */
export function createAddressBar(currentStudy, signal) {
  let written = location.hash;
  /** @type {number | undefined} */
  let timer;

  /** @param {"replaceState" | "pushState"} method */
  function write(method) {
    clearTimeout(timer);
    timer = undefined;
    const link = writeLink(currentStudy());
    // The visitor may have left a moment ago, before the router has heard of it.
    if (signal.aborted || location.hash !== written || link === written) return;
    history[method](null, "", link);
    written = location.hash;
  }

  return {
    replace: () => write("replaceState"),
    /** For a mere step, which would be no great loss. */
    replaceSoon() {
      timer ??= window.setTimeout(() => write("replaceState"), PAUSE_MS);
    },
    /** @param {() => void} change one that the Back button should undo */
    undoably(change) {
      write("replaceState");
      change();
      write("pushState");
    },
  };
}
