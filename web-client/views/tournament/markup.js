// The elements of the tournament view.
import { html } from "../../browser/dom.js";

export const markup = html`
  <div id="heading" class="wide">
    <div class="bar">
      <div>
        <h1 id="title" dir="auto"></h1>
        <p id="terms" class="lead"></p>
        <p id="rules" class="note"></p>
      </div>
      <fieldset id="buttons" class="actions">
        <button id="start" class="primary">Start</button>
        <button id="next-round" class="primary">Next round</button>
        <button id="resume">Resume</button>
        <button id="pause">Pause</button>
        <button id="enter">Enter as a player</button>
        <button id="leave">Leave</button>
        <button id="cancel">End now</button>
        <button id="again" class="primary">Run again</button>
      </fieldset>
    </div>
    <div class="bar">
      <p id="status"></p>
      <a id="big-screen">Big screen</a>
    </div>
    <div id="progress" role="progressbar" aria-label="Games"><div id="played"></div><div id="forfeited"></div></div>
    <p id="my-place" class="callout" aria-live="polite"></p>
    <div id="waiting" class="callout">
      <p><strong id="waiting-for" aria-live="polite"></strong> <span id="wait-left" role="timer"></span></p>
      <p id="way-out" class="note"></p>
      <button id="forfeit-absent" class="primary">Go on without them</button>
    </div>
    <p id="missing" class="note"></p>
    <form id="code-form" class="card">
      <div class="fields">
        <label>Your code<input id="code" required maxlength="40"
          autocomplete="off" autocapitalize="none" spellcheck="false" aria-describedby="code-error"></label>
        <button id="use-code" class="primary"></button>
      </div>
      <p id="code-error" class="warning" aria-live="polite"></p>
      <p id="code-note" class="note">The button is for playing yourself, in this browser. A bot takes the code in its command, below.</p>
    </form>
  </div>
  <div id="main-column">
    <div id="cards-before" class="cards"></div>
    <section id="results" class="card">
      <div class="bar">
        <h2 id="results-title"></h2>
        <p class="links">
          <a id="csv" download>Download CSV</a>
          <a id="all-games" download>Download all games</a>
        </p>
      </div>
      <p id="gap" class="callout"></p>
      <table id="table">
        <thead>
          <tr>
            <th>#</th><th>Player</th><th>Points</th><th class="extra">W–D–L</th>
            <th id="buchholz">Buchholz</th>
            <th class="extra"><abbr title="Sonneborn-Berger">Tie-break</abbr></th>
            <th id="elo" class="extra">Elo (95%)</th>
          </tr>
        </thead>
        <tbody id="standings"></tbody>
      </table>
      <p id="nobody" class="note">Entrants appear here as they connect.</p>
      <p id="not-entered" class="note"></p>
      <p id="table-notes" class="note"></p>
      <p id="repeats" class="note"></p>
    </section>
  </div>
  <div id="side-column">
    <section id="round" class="card">
      <h2 id="round-title"></h2>
      <ol id="pairings" class="rows"></ol>
      <p id="bye" class="note"></p>
    </section>
    <section id="playing" class="live">
      <h2>Live games</h2>
      <div id="live" class="gallery"></div>
      <p id="live-note" class="note"></p>
    </section>
    <section id="invite" class="card">
      <h2 id="invite-title"></h2>
      <div id="share"></div>
    </section>
  </div>
  <section id="cross" class="card wide">
    <h2>Crosstable</h2>
    <div class="scroll"><table id="crosstable"></table></div>
    <p id="cross-note" class="note"></p>
    <ul id="result-legend" class="note" aria-label="Legend"></ul>
  </section>
  <div id="cards-after" class="cards">
    <section id="codes" class="card">
      <h2>Entry codes</h2>
      <p class="note">A code enters its name, and gets them back in from any device. Keep them off the projector.</p>
      <p id="slip-note" class="note">Slips carry the bot’s command for the language and system chosen below.</p>
      <div class="actions">
        <button id="print-slips">Print slips</button>
        <button id="download-codes">Download codes</button>
        <button id="show-codes" aria-controls="code-list"></button>
      </div>
      <div id="code-list" hidden>
        <table>
          <thead><tr><th>Name</th><th>Code</th><th>Lost or leaked</th></tr></thead>
          <tbody id="code-rows"></tbody>
        </table>
        <button id="new-codes">New codes for all</button>
      </div>
    </section>
    <section id="how" class="card">
      <div class="bar">
        <h2 id="how-title"></h2>
        <div class="actions">
          <select id="language" aria-label="Language">
            <option value="py">Python</option>
            <option value="mjs">JavaScript</option>
          </select>
          <select id="system" aria-label="System">
            <option value="debian">Debian or Ubuntu</option>
            <option value="macos">macOS</option>
            <option value="windows">Windows</option>
          </select>
        </div>
      </div>
      <pre id="command"></pre>
      <p class="note" id="needs"></p>
      <p class="note">To practise in quick games, put <code id="practice"></code> in place of the tournament.</p>
      <button id="copy-command">Copy command</button>
    </section>
  </div>
  <p id="host-links" class="links wide">
    <a href="#/host">My tournaments</a>
    <a id="carry-rights">Host from another device or address</a>
  </p>`;
