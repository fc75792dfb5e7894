// The front page: start a game, or find one to return to or watch.
import { byId, html } from "../../browser/dom.js";
import { showView } from "../../ui/page.js";
import { addSettingsFields } from "../../ui/settings-form.js";
import { showLeaderboard, showLiveGames, showMyGames } from "./lists.js";
import { showSeeks } from "./seeks.js";
import { showStartButtons } from "./start.js";

const markup = html`
  <section class="hero">
    <h1>Get <mark id="goal"></mark> in a row.</h1>
    <p class="lead">Pick a game and play. No sign-up.</p>
    <form id="settings"><div id="choices"></div></form>
    <div class="start" id="start">
      <button class="primary" id="quick" aria-describedby="company">Quick game<small aria-hidden="true" id="company"></small></button>
      <button id="invite">Invite a friend<small aria-hidden="true">by link or QR code</small></button>
      <button id="computer" aria-describedby="strength">Play the computer<small aria-hidden="true" id="strength"></small></button>
    </div>
    <div id="seeking">
      <p id="status"></p>
      <button id="cancel">Cancel</button>
      <p id="alone">Nobody else is looking for this game just now. Keep waiting, or:</p>
    </div>
    <p id="other-tab" hidden>Your other tab is looking too, and it is also you.
      <button id="guest">Play as someone else</button></p>
  </section>
  <div class="side">
    <section class="card">
      <div class="bar"><h2>Waiting to play</h2><p id="online" class="note"></p></div>
      <ul id="seeks" class="rows"></ul>
      <p id="seeks-note" class="note">Loading…</p>
      <button id="more-seeks" hidden></button>
    </section>
    <section id="my-games" class="card">
      <div class="bar"><h2>My games</h2><a id="all-mine" class="note">All my games</a></div>
      <ul id="mine" class="rows"></ul>
      <p id="mine-note" class="note"></p>
    </section>
    <section class="card">
      <div class="bar">
        <h2>Leaderboard</h2>
        <select id="who" aria-label="Show">
          <option value="">Everyone</option>
          <option value="humans">Humans</option>
          <option value="bots">Bots</option>
        </select>
      </div>
      <ol id="leaders" class="rows"></ol>
      <p id="leaders-note" class="note"></p>
      <p><a id="all-leaders" class="note">The whole leaderboard</a></p>
    </section>
  </div>
  <div class="further">
    <section class="live">
      <h2>Live games</h2>
      <div id="live" class="gallery"></div>
      <p id="live-note" class="note"></p>
    </section>
    <section class="card">
      <h2>Study a position</h2>
      <p class="note">Try moves on the <a href="#/analysis">analysis board</a>, or drop a record on it, and see the
        best move and who stands better.</p>
    </section>
    <section class="card">
      <h2>Bots welcome</h2>
      <p class="note">Run the <a href="examples/inarow_bot.py" download>Python</a> or
        <a href="examples/inarow_bot.mjs" download>JavaScript</a> example, and edit the one function that it writes
        for you. Teaching a class? <a href="#/host">Host a tournament</a>.</p>
    </section>
  </div>`;

/** @param {Visit} visit */
export function open({ signal }) {
  showView("home columns", markup());
  const form = byId("settings", HTMLFormElement);
  addSettingsFields(form, { storageKey: "settings" });
  showStartButtons(form, signal);
  showSeeks(signal);
  showLeaderboard(form, signal);
  showLiveGames(signal);
  showMyGames(signal);
}
