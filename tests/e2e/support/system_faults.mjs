// A server whose machine misbehaves: it is stopped, its disk hangs, or its date is set forward.
import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { root, startServer, tempFolder } from "./server.mjs";

let library;

/** The environment in which the program obeys the files that system_faults.cpp names. */
export function faultyEnvironment() {
  if (!library) {
    library = join(tempFolder(), "system_faults.so");
    execFileSync("g++", [
      "-shared",
      "-fPIC",
      "-o",
      library,
      join(root, "tests/e2e/support/system_faults.cpp"),
    ]);
  }
  return { LD_PRELOAD: library };
}

/** As `startServer`, for `holdSyncs` and `setDateAhead`. */
export const startFaultyServer = (t, flags) => startServer(t, flags, { env: faultyEnvironment() });

/** Every sync hangs while `work` runs. */
export async function holdSyncs(server, work) {
  const file = join(server.folder, "hold-syncs");
  writeFileSync(file, "");
  try {
    await work();
  } finally {
    rmSync(file);
  }
}

export const setDateAhead = (server, days) =>
  writeFileSync(join(server.folder, "days-ahead"), "+".repeat(days));

/** Stops the process for at least `ms`, calling `meanwhile` at the start. */
export async function stall(server, ms, meanwhile = () => {}) {
  server.signal("SIGSTOP");
  try {
    meanwhile();
    await sleep(ms);
  } finally {
    server.signal("SIGCONT");
  }
}
