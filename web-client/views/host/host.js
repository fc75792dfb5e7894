// The form that makes a tournament, afresh or after an earlier one.
import { byId, setText } from "../../browser/dom.js";
import { sendWhenOnline } from "../../net/requests.js";
import { connectionChanged, isOnline, onMessage } from "../../net/socket.js";
import { fetchTournament } from "../../net/tournament-http.js";
import { rulesOf } from "../../state/presets.js";
import { tournaments } from "../../state/tournaments.js";
import { tournamentLink } from "../../ui/links.js";
import { problemWithName } from "../../ui/names.js";
import { setTabTitle, showView, toast } from "../../ui/page.js";
import { addSettingsFields, readChoices } from "../../ui/settings-form.js";
import { isolated } from "../../ui/tournament-words.js";
import { createFormatFields } from "./format-fields.js";
import { markup } from "./markup.js";
import { showMyTournaments } from "./my-tournaments.js";
import { createOpeningsField } from "./openings-field.js";
import { createPaceFields, DEFAULT_CLOCK } from "./pace-fields.js";
import { createRosterField } from "./roster-field.js";

const LONGEST_TOURNAMENT_NAME = 64;

/** @param {Visit} visit */
export async function open({ params: { again }, signal }) {
  // Loaded before the form shows, so that nothing typed is overwritten.
  const earlier = again ? await fetchTournament(again) : undefined;
  if (signal.aborted) return;
  if (again && !earlier) toast("That tournament could not be loaded, so this form starts afresh.");

  showView("host columns", markup());
  setTabTitle({ view: "Tournaments" });
  showMyTournaments(signal);
  const form = byId("settings", HTMLFormElement);
  addSettingsFields(form, { storageKey: "host", defaults: DEFAULT_CLOCK });
  byId("more", HTMLDetailsElement).open = true;
  const name = byId("name", HTMLInputElement);
  const pace = createPaceFields(form);
  const format = createFormatFields();
  const openings = createOpeningsField();
  const roster = createRosterField();

  function draw() {
    name.setCustomValidity(name.value.trim() && problemWithName(name.value, LONGEST_TOURNAMENT_NAME));
    pace.draw();
    format.draw(roster.size());
    openings.draw(readChoices(form).settings);
  }

  /** @returns {Promise<Protocol.TournamentCreateRequest | undefined>} */
  async function readRequest() {
    const { settings } = readChoices(form);
    const request = {
      // As the server will spell it.
      name: name.value.trim().normalize() || name.placeholder,
      ...settings,
      ...format.read(),
      ...pace.read(),
      roster: roster.read(),
    };
    const chosen = await openings.read(settings);
    return (
      chosen && { type: "tournament_create", ...request, openings: chosen.length > 0 ? chosen : undefined }
    );
  }

  draw();
  form.addEventListener("input", draw);
  createOnSubmit(form, readRequest, signal);
  if (!earlier) return;

  name.value = earlier.name;
  fillSettings(form, earlier);
  for (const fields of [pace, format, openings]) fields.fill(earlier);
  roster.fill(earlier.roster ?? []);
  form.dispatchEvent(new Event("input"));
  const codes = earlier.roster ? " Its roster gets new codes." : "";
  setText("copied", `These are the settings of ${isolated(earlier.name)}.${codes}`);
}

/**
 * @param {HTMLFormElement} form
 * @param {Settings} settings
 */
function fillSettings(form, settings) {
  const { time, rated } = settings;
  const values = { ...rulesOf(settings), rated: rated && "rated", clock: "" };
  if (time && "move_ms" in time) Object.assign(values, { clock: "move", seconds: time.move_ms / 1000 });
  else if (time) {
    Object.assign(values, {
      clock: "game",
      minutes: time.initial_ms / 60_000,
      increment: `${time.increment_ms / 1000}`,
    });
  }
  for (const [name, value] of Object.entries(values)) form[name].value = value || "";
}

/**
 * @param {HTMLFormElement} form
 * @param {() => Promise<Protocol.TournamentCreateRequest | undefined>} readRequest
 * @param {AbortSignal} signal
 */
function createOnSubmit(form, readRequest, signal) {
  /**
   * Set while a request is under way. Its answer is the first tournament of that name that is not among the older.
   * @type {{name?: string, olderIds: Set<string>} | undefined}
   */
  let awaited;

  function allowAnotherTry() {
    awaited = undefined;
  }

  async function create() {
    const olderIds = new Set(tournaments.keys());
    awaited = { olderIds };
    const request = await readRequest();
    if (request) {
      awaited = { name: request.name, olderIds };
      sendWhenOnline(request);
    } else {
      allowAnotherTry();
      toast("The openings could not be loaded. Try again.");
    }
  }

  /** @param {Tournament} tournament */
  function openIfAwaited({ tournament: id, name, status }) {
    const isNew = status === "open" && !awaited?.olderIds.has(id);
    if (name === awaited?.name && isNew) location.assign(tournamentLink(id));
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!awaited) create();
  });
  onMessage("tournament", openIfAwaited, signal);
  onMessage("error", ({ retry_ms }) => retry_ms === undefined && allowAnotherTry(), signal);
  connectionChanged.listen(() => !isOnline() && allowAnotherTry(), signal);
}
