// What a screen reader is given to say.
import { eventually } from "../../e2e/support/waiting.mjs";

/** A browser profile that keeps each announcement until `spoken` takes it. */
export const listening = {
  prepare: (page) =>
    page.addInitScript(() => {
      window.unheard = [];
      new MutationObserver((records) => {
        for (const { target, addedNodes } of records) {
          if (target.id === "spoken") window.unheard.push(...[...addedNodes].map((node) => node.textContent));
        }
      }).observe(document, { subtree: true, childList: true });
    }),
};

/** Waits for an announcement that fits each pattern, in that order; gives them. */
export async function spoken(page, ...patterns) {
  const heard = [];
  for (const pattern of patterns) {
    const next = () =>
      page.evaluate((wanted) => {
        const index = window.unheard.findIndex((text) => wanted.test(text));
        return window.unheard.splice(0, index + 1).at(-1);
      }, pattern);
    heard.push(await eventually(`an announcement like ${pattern}`, next));
  }
  return heard;
}
