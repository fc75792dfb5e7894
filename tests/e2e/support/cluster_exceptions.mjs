// Which end-to-end tests are skipped or run differently on three nodes, and why.
import assert from "node:assert/strict";
import { basename, dirname } from "node:path";

const file = process.argv[1] ?? "";

/** Each list is of a file's name, for all its tests, or of that and the start of a test's name. */
const SKIPPED = {
  "it runs no `inarow serve`": ["judge", "match_marking", "match_programs", "match_results"],
  "it is about SQLite's files": [
    "checked-backups",
    "damage",
    "databases",
    "dormant",
    "interrupted-backups",
    "migration",
    "upgrades",
    "erasure: goes on while a backup holds the WAL",
    "erasure: reaches a name in a database of the first version",
    "operating: keeps its variables from stopping another command",
  ],
  "its fault is in the server's own disk, which a node doesn't use": [
    "stalls: costs no time to a player who",
  ],
  "it is about the system calls of one process": ["io-uring"],
  "it keeps its sockets through a stop of the server that is longer than a lease": [
    "bot_stalls",
    "stalls: takes a move that was sent in time",
    "stalls: tells both players what time is left",
    "stalls: drops nobody for its own silence",
  ],
};

/** These have all their clients on one node, which is not the leader. */
const ON_ONE_NODE = {
  "it counts what each node limits apart": [
    "addresses",
    "shares",
    "admin-token: can be guessed only slowly",
    "limits: takes 256 connections",
    "limits: limits an address's connections",
    "limits: limits connections in all",
    "limits: limits HTTP requests",
    "limits: limits the rightmost",
    "limits: believes the header",
    "limits: applies it to HTTP",
    "positions: an address may have eight large bodies",
  ],
  "it looks at one process, or needs one address for it": [
    "connections: drops a watcher who stops reading",
    "connections: frees the descriptor",
    "connections: leaves nothing behind",
    "connections: waits calmly",
    "operating: prints an address",
    "operating: closes with 1001",
  ],
};

const wanted = Boolean(process.env.INAROW_TEST_CLUSTER) && basename(dirname(file)) === "e2e";
const entriesOf = (table) =>
  Object.entries(table).flatMap(([reason, entries]) =>
    entries
      .map((entry) => entry.split(": "))
      .filter(([name]) => wanted && basename(file) === `${name}.test.mjs`)
      .map(([, start = ""]) => ({ reason, start })),
  );
const [skipped, onOneNode] = [SKIPPED, ON_ONE_NODE].map(entriesOf);
const entryFor = (entries, name) => entries.find(({ start }) => name.startsWith(start));

/** A file that is skipped whole may still start a server as it loads, and that one is on SQLite. */
export const usesCluster = wanted && !entryFor(skipped, "");

const names = [];
process.on("exit", () => {
  for (const { start } of [...skipped, ...onOneNode]) {
    assert.ok(
      names.some((name) => name.startsWith(start)),
      `no test from topic.mjs has a name that starts with "${start}"`,
    );
  }
});

export function reasonToSkip(name) {
  names.push(name);
  return entryFor(skipped, name)?.reason;
}

export const needsOneNode = (name) => Boolean(entryFor(onOneNode, name));
