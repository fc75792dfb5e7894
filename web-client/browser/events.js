// Events that modules export for others to listen to, and timers that end with a view.

/**
 * @template T what listeners are given
 * @typedef {object} PageEvent
 * @property {(listener: (value: T) => void, signal?: AbortSignal) => void} listen until `signal` is aborted
 * @property {(value: T) => void} emit calls the listeners at once, in the order that they were added
 */

/**
 * @template [T=void]
 * @returns {PageEvent<T>}
 */
export function createEvent() {
  const target = new EventTarget();
  return {
    listen(listener, signal) {
      target.addEventListener("emit", (event) => listener(/** @type {CustomEvent} */ (event).detail), {
        signal,
      });
    },
    emit(value) {
      target.dispatchEvent(new CustomEvent("emit", { detail: value }));
    },
  };
}

/**
 * Calls `action` at intervals while the tab is visible.
 * @param {number} intervalMs
 * @param {() => void} action
 * @param {AbortSignal} signal
 */
export function repeatEvery(intervalMs, action, signal) {
  const timer = setInterval(() => {
    if (!document.hidden) action();
  }, intervalMs);
  signal.addEventListener("abort", () => clearInterval(timer));
}
