// What a person does and sees on the page, in whichever browser.
import { eventually } from "../../e2e/support/waiting.mjs";

/**
 * @typedef {object} Driver one tab of a fresh browser profile
 * @property {string} host a name under which it reaches this machine
 * @property {string} version
 * @property {(url: string) => Promise<unknown>} open
 * @property {() => Promise<unknown>} reload
 * @property {(action: Function, argument?: unknown) => Promise<any>} run calls `action` in the page
 * @property {(x: number, y: number) => Promise<unknown>} clickAt with the mouse
 * @property {() => Promise<string[]>} scriptErrors those that nothing caught, so far
 * @property {() => Promise<unknown>} close
 */

/** Runs in the page. The middle of the first match that shows `text`, if a click there would reach it. */
function clickablePoint({ selector, text }) {
  const target = [...document.querySelectorAll(selector)].find(
    (found) => found.checkVisibility() && !found.disabled && found.textContent.includes(text),
  );
  if (!target) return null;
  target.scrollIntoView({ block: "nearest" });
  const { left, top, width, height } = target.getBoundingClientRect();
  const [x, y] = [left + width / 2, top + height / 2].map(Math.round);
  return target.contains(document.elementFromPoint(x, y)) ? { x, y } : null;
}

export class Visitor {
  /** @param {Driver} driver */
  constructor(driver) {
    this.driver = driver;
  }

  /** The text of the first match, or null. */
  textOf(selector) {
    return this.driver.run((wanted) => document.querySelector(wanted)?.textContent ?? null, selector);
  }

  async sees(text, selector) {
    try {
      await eventually(text, async () => (await this.textOf(selector))?.includes(text));
    } catch (cause) {
      throw new Error(`${selector} says "${await this.textOf(selector)}", not "${text}"`, { cause });
    }
  }

  async click(selector, text = "") {
    const { x, y } = await eventually(`${selector} ${text}`, () =>
      this.driver.run(clickablePoint, { selector, text }),
    );
    await this.driver.clickAt(x, y);
  }

  press(name) {
    return this.click("button", name);
  }

  linkToShare() {
    return eventually("a link", () => this.driver.run(() => document.querySelector("#link")?.value));
  }

  /** `cell` is a name, such as "b2". */
  async play(cell) {
    const emptyCell = `[aria-description="${cell}"][aria-label$=", empty"]`;
    await this.sees("Your turn", "#status");
    await this.click(emptyCell);
    await eventually("the move", async () => (await this.textOf(emptyCell)) === null);
  }

  /** The labels of the cells that hold a mark, from the top left. */
  marks() {
    return this.driver.run(() =>
      [...document.querySelectorAll('[role=gridcell]:not([aria-label*="empty"])')].map(
        (cell) => cell.ariaLabel,
      ),
    );
  }
}
