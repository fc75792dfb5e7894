// The elements of the game view.
import { html } from "../../browser/dom.js";

export const markup = html`
  <div class="players">
    <h1 id="title"></h1>
    <fieldset id="offers" aria-labelledby="offer" hidden>
      <p id="offer"></p>
      <button id="accept" class="primary">Accept</button>
      <button id="decline">Decline</button>
      <button id="withdraw">Withdraw</button>
    </fieldset>
    <div id="seat-x" class="seat"></div>
    <div id="seat-o" class="seat"></div>
    <div class="news">
      <p id="status"></p>
      <p id="countdown" role="timer"></p>
      <div id="reminder" class="unseen" aria-live="polite"></div>
    </div>
  </div>
  <div class="table">
    <div id="board"></div>
    <div id="invitation" class="card" hidden>
      <h2 id="greeting"></h2>
      <p id="welcome"></p>
      <div id="share"></div>
      <button id="join" class="primary">Join game</button>
      <button id="ask-again" class="primary"></button>
      <div class="actions">
        <a id="elsewhere" href="#/">Start a new game</a>
        <button id="refuse" class="plain">Decline</button>
        <button id="guest">Play as someone else</button>
        <button id="cancel" class="plain">Cancel invitation</button>
      </div>
    </div>
  </div>
  <div class="controls">
    <fieldset id="choice" class="actions" aria-label="Choose your side" hidden>
      <button id="take-x" class="primary">Play X <span class="note">and wait</span></button>
      <button id="take-o" class="danger">Play O <span class="note">and move</span></button>
      <button id="add-two">Add two <span class="note">they choose</span></button>
    </fieldset>
    <fieldset id="actions" class="actions">
      <button id="rematch" class="primary" hidden>Rematch</button>
      <button id="again" class="primary" hidden>Find another opponent</button>
      <button id="takeback" hidden>Take back</button>
      <button id="draw" hidden>Offer draw</button>
      <button id="resign" hidden>Resign</button>
    </fieldset>
    <fieldset id="confirming" class="actions" hidden>
      <button id="confirm" class="danger">Yes, resign</button>
      <button id="keep">Keep playing</button>
    </fieldset>
    <p id="unrated" class="note"></p>
    <p id="offers-spent" class="note"></p>
    <p id="my-place" class="callout" aria-live="polite"></p>
    <section id="replay" class="card" aria-label="Replay" hidden></section>
    <p id="rules" class="note"></p>
    <p class="links">
      <a id="next" hidden>Next game</a>
      <a id="standings-link" hidden>Standings</a>
      <a id="analyse-live" hidden>Analyse</a>
      <a id="json" hidden>Download JSON</a>
      <a id="sgf" hidden>Download SGF</a>
      <a id="psq" hidden>Download .psq</a>
    </p>
  </div>`;
