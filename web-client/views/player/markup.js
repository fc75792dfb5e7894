// The elements of a player's page.
import { html } from "../../browser/dom.js";

export const waitingMarkup = html`
  <h1>A <mark>player</mark>’s page.</h1>
  <p id="player-note" class="lead"></p>
  <a href="#/">Start a new game</a>`;

export const markup = html`
  <div id="portrait" class="wide">
    <div>
      <h1><bdi id="player-name"></bdi></h1>
      <p id="player-state" class="lead"></p>
    </div>
    <ul id="tally" aria-label="Results"></ul>
    <button id="challenge" class="primary" aria-expanded="false" aria-controls="challenge-card">Challenge</button>
    <p id="no-challenges" class="note">Takes no challenges.</p>
    <a id="own-settings" href="#/me">Name and settings</a>
    <p id="player-note" class="note"></p>
  </div>
  <section id="challenge-card" class="card" aria-label="Your challenge" hidden>
    <form id="settings">
      <div id="choices"></div>
      <p id="challenge-note" class="note"></p>
      <div class="actions"><button id="send" class="primary"></button></div>
    </form>
  </section>
  <section id="rated" class="card">
    <h2>Ratings</h2>
    <ul id="ratings" class="rows ruled"></ul>
    <p id="ratings-note" class="note"></p>
    <figure id="history">
      <div id="graph"></div>
      <figcaption id="graph-note" class="note"></figcaption>
    </figure>
    <details id="figures">
      <summary class="note">The graph as a table</summary>
      <div tabindex="0" role="group" aria-label="Rating after each game">
        <table>
          <thead><tr><th>Game ended</th><th>Change</th><th>Rating</th></tr></thead>
          <tbody id="figure-rows"></tbody>
        </table>
      </div>
    </details>
  </section>
  <div id="player-games">
    <section id="in-play" class="card">
      <h2>Playing now</h2>
      <ul id="current" class="rows ruled"></ul>
      <p id="current-note" class="note"></p>
    </section>
    <section class="card">
      <h2>Games</h2>
      <form id="filters" class="fields" aria-label="Filters">
        <label>Game<select name="game"><option value="">All</option></select></label>
        <label>Result<select name="result">
          <option value="">Any</option>
          <option value="won">Won</option>
          <option value="drawn">Drawn</option>
          <option value="lost">Lost</option>
          <option value="playing">Still playing</option>
        </select></label>
        <label>Kind<select name="rated">
          <option value="">Any</option>
          <option value="true">Rated</option>
          <option value="false">Casual</option>
        </select></label>
      </form>
      <ul id="games" class="rows ruled"></ul>
      <p id="games-note" class="note"></p>
      <div id="pages" class="bar" hidden>
        <button id="previous"></button><span id="page" class="note"></span><button id="next">Next</button>
      </div>
    </section>
  </div>`;
