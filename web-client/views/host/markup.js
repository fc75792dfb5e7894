// The elements of the view that makes a tournament and lists the player's own.
import { html } from "../../browser/dom.js";

export const markup = html`
  <div class="wide">
    <h1>Host a <mark>tournament</mark>.</h1>
    <p class="lead">For a class’s bots or a club’s evening. Everyone plays everyone, or a few Swiss rounds.</p>
  </div>
  <section id="my-tournaments" class="card" hidden>
    <h2>My tournaments</h2>
    <ul id="tournament-list" class="rows"></ul>
    <p id="tournaments-note" class="note"></p>
    <button id="more-tournaments">Show more</button>
  </section>
  <form id="settings">
    <p id="copied" class="callout"></p>
    <div class="fields">
      <label class="wide">Tournament name<input id="name"></label>
      <label>Who plays<select id="who-plays">
        <option value="bots">Bots</option>
        <option value="people">People</option>
      </select></label>
    </div>
    <div id="choices"></div>
    <div class="fields">
      <label>Format<select id="format">
        <option value="round_robin">Round robin</option>
        <option value="swiss">Swiss</option>
      </select></label>
      <label>Games per pair<input id="games-per-pair" type="number" min="1" max="20000" value="2" required></label>
      <label id="rounds-field">Rounds<input id="rounds" type="number" min="1" max="50" value="5" required></label>
      <label id="round-start-field">Each round starts<select id="round-start">
        <option value="auto">By itself</option>
        <option value="host">By hand</option>
      </select></label>
      <label>Seconds for a first move<input
        id="first-move" type="number" min="0.1" max="86400" step="any" required></label>
    </div>
    <p id="format-note" class="note" aria-live="polite"></p>
    <p id="fair">
      <label><input id="openings" type="checkbox" checked> <span id="openings-label"></span></label>
    </p>
    <div class="fields">
      <label class="whole">Roster (optional)<textarea id="roster" rows="4" spellcheck="false"
        aria-describedby="roster-note" placeholder="One name a line, or paste from a spreadsheet"></textarea></label>
    </div>
    <p id="roster-note" class="note" aria-live="polite"></p>
    <ul id="roster-names" aria-label="Names as they were read"></ul>
    <button class="primary">Create tournament</button>
  </form>`;
