// Groups tests that run side by side. Each has a server of its own, and most of their time is waiting.
import { describe, it as nodeIt } from "node:test";
import { reasonToSkip } from "./cluster_exceptions.mjs";

/** Node's `it`, which on a cluster skips what can't apply there. */
export function it(name, ...rest) {
  const skip = reasonToSkip(name);
  return skip ? nodeIt(name, { skip }) : nodeIt(name, ...rest);
}

export const topic = (name, tests) => describe(name, { concurrency: 4 }, tests);
