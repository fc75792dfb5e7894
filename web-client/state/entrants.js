// What a tournament's message says about its entrants.
import { isMe } from "../net/identity.js";

/** @param {Standing} row */
export const isStillIn = ({ state }) => state !== "left" && state !== "removed";

/** @param {Tournament} tournament */
export const myRow = ({ standings }) => standings.find(({ player }) => isMe(player));

/**
 * Every player who has held the entry, since a roster's code passes it on.
 * @param {Standing} row
 */
export const idsOf = ({ player, former_ids = [] }) => [player.id, ...former_ids];

/**
 * @param {Tournament} tournament
 * @param {string | undefined} id a player's, who holds the entry or once did
 */
export function rowOf({ standings }, id) {
  return (
    standings.find((row) => row.player.id === id) ??
    standings.find((row) => idsOf(row).some((held) => held === id))
  );
}

/** @param {Tournament} tournament */
export const offlineRows = ({ standings }) => standings.filter(({ state }) => state === "offline");

/**
 * Whether someone new can still enter.
 * @param {Tournament} tournament
 */
export function takesEntries({ status, format, round = 0, rounds = 0 }) {
  return status === "open" || (status !== "finished" && format === "swiss" && round < rounds);
}
