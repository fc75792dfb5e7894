// Waiting for something to happen, with a deadline that only a hang reaches, even on a loaded machine.
import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE_MS = 60_000;

/** `promise`, or a failure that names `what` (a string, or a function that gives one). */
export function inTime(promise, what, patienceMs = PATIENCE_MS) {
  const error = new Error();
  let timer;
  const deadline = new Promise((_, fail) => {
    timer = setTimeout(() => {
      const message = `gave up waiting for ${typeof what === "function" ? what() : what}`;
      fail(Object.assign(error, { message, stack: `${message}\n${error.stack}` }));
    }, patienceMs);
  });
  return Promise.race([promise, deadline]).finally(() => clearTimeout(timer));
}

/** Polls `probe` until it gives something truthy, and gives that. */
export async function eventually(what, probe, patienceMs = PATIENCE_MS) {
  const deadline = performance.now() + patienceMs;
  for (let pauseMs = 2; ; pauseMs = Math.min(pauseMs * 1.5, 100)) {
    const found = await probe();
    if (found) return found;
    if (performance.now() > deadline) throw new Error(`gave up waiting for ${what}`);
    await sleep(pauseMs);
  }
}
