// The elements of the tournament view.
import { html } from "../../browser/dom.js";

export const markup = html`
  <div class="wide">
    <div class="bar">
      <div>
        <h1 id="title"></h1>
        <p id="terms" class="lead"></p>
        <p id="rules" class="note"></p>
      </div>
      <div class="actions">
        <button id="start" class="primary">Start</button>
        <button id="resume" class="primary">Resume</button>
        <button id="pause">Pause</button>
        <button id="enter">Enter as a player</button>
        <button id="leave">Leave</button>
        <button id="cancel">End now</button>
      </div>
    </div>
    <p id="status"></p>
    <progress id="progress" aria-label="Games played"></progress>
  </div>
  <section id="results" class="card">
    <div class="bar">
      <h2>Standings</h2>
      <p class="links">
        <a id="csv" download>Download CSV</a>
        <button id="big-screen" class="plain">Big screen</button>
      </p>
    </div>
    <table id="table">
      <thead>
        <tr>
          <th>#</th><th>Player</th><th>Points</th>
          <th class="extra">W–D–L</th><th class="extra">Tie-break</th><th class="extra">Elo (95%)</th>
        </tr>
      </thead>
      <tbody id="standings"></tbody>
    </table>
    <p id="busy" class="note">Whoever is busy in a timed game elsewhere is passed over until it ends.</p>
    <p id="nobody" class="note">Entrants appear here as they connect.</p>
  </section>
  <section id="playing" class="live">
    <h2>Live games</h2>
    <div id="live" class="gallery"></div>
  </section>
  <section id="cross" class="card wide">
    <h2>Crosstable</h2>
    <div class="scroll"><table id="crosstable"></table></div>
  </section>
  <section id="how" class="card">
    <div class="bar">
      <h2>Enter your bot</h2>
      <select id="language" aria-label="Language">
        <option value="py">Python</option>
        <option value="mjs">JavaScript</option>
      </select>
    </div>
    <pre id="command"></pre>
    <p class="note" id="needs"></p>
    <p class="note">To practise in quick games, put <code id="practice"></code> in place of the tournament.</p>
    <button id="copy-command">Copy command</button>
  </section>
  <div id="share" class="card"></div>`;
