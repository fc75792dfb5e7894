// The form that makes a tournament.
import { byId, html, setVisible } from "../../browser/dom.js";
import { fetchOpenings } from "../../net/http.js";
import { sendWhenOnline } from "../../net/requests.js";
import { connectionChanged, isOnline, onMessage } from "../../net/socket.js";
import { tournaments } from "../../state/tournaments.js";
import { tournamentLink } from "../../ui/links.js";
import { showView, toast } from "../../ui/page.js";
import { addSettingsFields, readChoices } from "../../ui/settings-form.js";

const DEFAULT_NAME = "Bot battle";

const markup = html`
  <h1>Host a <mark>tournament</mark>.</h1>
  <p class="lead">Everyone plays everyone, starting in turn. Bots and people can enter.</p>
  <form id="settings">
    <div class="fields">
      <label class="wide">Tournament name<input id="name" maxlength="64"></label>
      <label>Games per pair<input
        id="games-per-pair" type="number" min="2" max="20000" step="2" value="2" required></label>
    </div>
    <div id="choices"></div>
    <p id="fair">
      <label><input id="openings" type="checkbox" checked> Start from fair openings, or X has the edge</label>
    </p>
    <button class="primary">Create tournament</button>
  </form>`;

/** @param {Settings} settings the openings were made for gomoku, and swap2 makes its own fair start */
const hasFairOpenings = ({ rows, cols, k, rule, gravity, opening_rule }) =>
  rows === 15 && cols === 15 && k === 5 && rule !== "renju" && !gravity && !opening_rule;

/** @param {Visit} visit */
export function open({ signal }) {
  showView("host narrow", markup());
  const form = byId("settings", HTMLFormElement);
  addSettingsFields(form, { storageKey: "host", defaults: { clock: "move", seconds: "2" } });
  byId("more", HTMLDetailsElement).open = true;
  byId("name", HTMLInputElement).placeholder = DEFAULT_NAME;

  const offerOpenings = () => setVisible({ fair: hasFairOpenings(readChoices(form).settings) });
  offerOpenings();
  form.addEventListener("input", offerOpenings);
  createOnSubmit(form, signal);
}

/**
 * @param {HTMLFormElement} form
 * @param {AbortSignal} signal
 */
function createOnSubmit(form, signal) {
  /**
   * Set while a request is under way. Its answer is the first tournament of that name that is not among the older.
   * @type {{name: string, olderIds: Set<string>} | undefined}
   */
  let awaited;

  function allowAnotherTry() {
    awaited = undefined;
  }

  async function create() {
    const { settings } = readChoices(form);
    // As the server will spell it.
    const name = byId("name", HTMLInputElement).value.trim().normalize() || DEFAULT_NAME;
    const games_per_pair = byId("games-per-pair", HTMLInputElement).valueAsNumber;
    const wantsOpenings = hasFairOpenings(settings) && byId("openings", HTMLInputElement).checked;
    awaited = { name, olderIds: new Set(tournaments.keys()) };

    const openings = wantsOpenings ? (await fetchOpenings())?.openings : undefined;
    if (wantsOpenings && !openings) {
      allowAnotherTry();
      toast("The openings could not be loaded. Try again.");
    } else {
      sendWhenOnline({ type: "tournament_create", name, ...settings, games_per_pair, openings });
    }
  }

  /** @param {Tournament} tournament */
  function openIfAwaited({ tournament: id, name }) {
    if (name === awaited?.name && !awaited.olderIds.has(id)) location.assign(tournamentLink(id));
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!awaited) create();
  });
  onMessage("tournament", openIfAwaited, signal);
  onMessage("error", ({ retry_ms }) => retry_ms === undefined && allowAnotherTry(), signal);
  connectionChanged.listen(() => !isOnline() && allowAnotherTry(), signal);
}
