// The elements of the analysis board. Each of the tools fills a dialog of its own.
import { html } from "../../browser/dom.js";

export const markup = html`
  <div class="analysis-heading">
    <h1 id="title"></h1>
    <div class="bar">
      <p id="status"></p>
      <a id="source-game" class="note" hidden>Back to the game</a>
    </div>
  </div>
  <div id="analysis-board"></div>
  <div class="analysis-side">
    <fieldset id="steps" aria-label="Step through the moves">
      <button id="first" aria-label="Empty board">⇤</button>
      <button id="back" aria-label="Previous move">←</button>
      <button id="forward" aria-label="Next move">→</button>
      <button id="last" aria-label="End of the line">⇥</button>
    </fieldset>
    <section id="evaluation" class="card" aria-label="Evaluation">
      <div id="balance" aria-hidden="true"></div>
      <p class="outlook" aria-live="polite" aria-atomic="true"><b id="basis"></b> <span id="standing"></span></p>
      <div id="advice" hidden>
        <span id="best-heading" class="note"></span>
        <fieldset id="best" aria-labelledby="best-heading"></fieldset>
        <span id="line-heading" class="note">Expected line</span>
        <fieldset id="line" aria-labelledby="line-heading"></fieldset>
      </div>
    </section>
    <section id="moves-card" class="card" aria-label="Moves">
      <div id="no-moves">
        <p class="note">Try a move on the board, drop a record on this page, or pick another game.</p>
        <p id="other-games" class="links"></p>
      </div>
      <div id="move-list"></div>
      <div id="edits" class="bar">
        <button id="promote" class="plain">Make main line</button>
        <button id="delete" class="plain">Delete from here</button>
      </div>
    </section>
    <div id="tools">
      <button id="show-play-on" class="primary">Play on</button>
      <button id="show-export">Share</button>
      <button id="show-import">Open a record</button>
      <button id="show-new-board">New board</button>
    </div>
    <div id="switches" class="links"></div>
    <p id="key-help" class="note">← → step, ↑ ↓ change variation. Shift and the arrows move about the board, and
      Enter plays.</p>
  </div>`;

export const problemMarkup = html`
  <h1 id="problem-title"></h1>
  <p id="status"></p>
  <p class="actions">
    <button id="problem-retry" class="primary" hidden>Try again</button>
    <a href="#/analysis">Start with an empty board</a>
  </p>`;
