// How a tournament's format, progress and troubles are put to people.
import { isStillIn, offlineRows, rowOf } from "../state/entrants.js";
import { counted, describeSettings, dotted, formatMinutes } from "./words.js";

const NAMES_IN_A_SENTENCE = 8;
const LIST_FORMAT = new Intl.ListFormat("en-GB");

/** @type {Record<string, string | undefined>} by a row's `last_fault` */
const FAULTS = {
  time: "ran out of time",
  crash: "crashed",
  hang: "hung",
  illegal_move: "tried an illegal move",
  no_first_move: "made no first move",
  offline: "went offline",
  idle: "stopped moving",
};

/** @type {(name: string) => string} keeps a right-to-left name from reordering the sentence around it */
export const isolated = (name) =>
  /[\u0590-\u08ff\ufb1d-\ufefc\u200f]/.test(name) ? `\u2068${name}\u2069` : name;

/** @param {string[]} names a long list is cut short */
export function listNames(names) {
  const listed = names.slice(0, NAMES_IN_A_SENTENCE).map(isolated);
  const others = names.length - listed.length;
  return LIST_FORMAT.format(others > 0 ? [...listed, counted(others, "other")] : listed);
}

/** @type {(tournament: Tournament, id: string | undefined) => string} */
export const entrantName = (tournament, id) => isolated(rowOf(tournament, id)?.player.name ?? "an entrant");

/** @param {Standing} row */
export const describeFault = ({ last_fault }) => FAULTS[last_fault ?? ""] ?? "";

/** @param {Tournament} tournament */
function describeFormat({ format, rounds = 0, games_per_pair }) {
  if (format === "swiss") {
    return dotted([
      `Swiss, ${counted(rounds, "round")}`,
      games_per_pair > 1 && `${games_per_pair} games per pair`,
    ]);
  }
  return `round robin, ${counted(games_per_pair, "game")} per pair`;
}

/** @param {Tournament} tournament */
export const describeTerms = (tournament) =>
  dotted([describeSettings(tournament), describeFormat(tournament)]);

/**
 * Where the tournament stands, in words that change seldom.
 * @param {Tournament} tournament
 */
export function describeStage({ status, standings, paused_by, roster, round, rounds, awaits_next_round }) {
  const inRound = rounds ? ` in round ${round} of ${rounds}` : "";
  if (status === "open") {
    const ready = standings.filter(({ state }) => state === "ready");
    const entered = roster ? `${standings.length} of ${roster.length}` : standings.length;
    return `Open for entries: ${entered} entered, ${ready.length} ready`;
  }
  if (status === "finished") return round && round !== rounds ? `Finished${inRound}` : "Finished";
  if (status === "paused")
    return paused_by === "offline" ? "Paused while most entrants are offline" : `Paused${inRound}`;
  if (!rounds) return "Running";
  return `Round ${round} of ${rounds}${awaits_next_round ? " is over" : ""}`;
}

/**
 * How many games are done, to follow the stage.
 * @param {Tournament} tournament
 */
export function describeCount({ status, games_played, games_forfeited, games_total }) {
  if (status === "open") return "";
  const forfeits = games_forfeited > 0 ? `, ${games_forfeited} forfeited` : "";
  return `: ${games_played - games_forfeited} of ${counted(games_total, "game")} played${forfeits}`;
}

/**
 * Whom play waits for, or "".
 * @param {Tournament} tournament
 */
export function describeWait(tournament) {
  const { waiting_for = [], standings, paused_by } = tournament;
  if (waiting_for.length === 0) return "";
  const absent = standings.filter(({ player }) => waiting_for.includes(player.id));
  const names = listNames(absent.map(({ player }) => player.name));
  return `Waiting for ${names}.${paused_by === "offline" ? " Play goes on by itself once all are back." : ""}`;
}

/**
 * What happens when the wait is over, and when, or "".
 * @param {Tournament} tournament
 * @param {number} receivedAt when its message came, by `Date.now()`
 */
export function describeWaitLeft(tournament, receivedAt) {
  const { forfeit_in_ms, standings } = tournament;
  if (forfeit_in_ms === undefined) return "";
  const time = formatMinutes(Math.ceil(Math.max(0, receivedAt + forfeit_in_ms - Date.now()) / 1000));
  const areMostOffline = 2 * offlineRows(tournament).length > standings.filter(isStillIn).length;
  return areMostOffline
    ? `Most entrants are offline, so play pauses in ${time}.`
    : `They forfeit in ${time}.`;
}
