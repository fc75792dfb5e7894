// Groups tests that run side by side. Each has a server of its own, and most of their time is waiting.
import { describe } from "node:test";

export { it } from "node:test";

export const topic = (name, tests) => describe(name, { concurrency: 4 }, tests);
