// Keeps input that was meant for one control from landing on another that has just taken its place.
import { element } from "./dom.js";

/** Longer than the gap in a double click, and than it takes to notice a change. */
export const SETTLING_MS = 500;
const DOUBLE_PRESS_MS = 300;
const TYPING_PAUSE_MS = 1500;
/** How far the second of two clicks or taps may stray from the first. */
const MOUSE_STRAY_PX = 10;
const FINGER_STRAY_PX = 30;
const CONTROLS = "a, button, input, select, summary, label, [role=grid]";

/**
 * What a click there would do, or "" if nothing. Where the same words can be about different things,
 * as with "Accept" in a list, a `data-subject` on the control or around it tells them apart.
 * @param {EventTarget | null | undefined} target
 */
function meaningOf(target) {
  const control = target instanceof Element && target.closest(CONTROLS);
  if (!control) return "";
  const subject = control.closest("[data-subject]")?.getAttribute("data-subject");
  const words = control.matches("button") && (control.getAttribute("aria-label") ?? control.textContent);
  return [control.localName, control.id, control.getAttribute("href"), words, subject].join();
}

/** When a control changes under the resting mouse or the last tap, this covers that spot alone for a moment. */
const cover = element("div", { id: "cover", hidden: "" });
/** @type {{x: number, y: number, strayPx: number, meaning: string} | undefined} */
let aim;
/** @type {number | undefined} */
let uncoverTimer;

function uncover() {
  cover.hidden = true;
}

/** @param {PointerEvent} event */
function takeAim({ target, clientX, clientY, pointerType }) {
  if (target === cover) return;
  const strayPx = pointerType === "mouse" ? MOUSE_STRAY_PX : FINGER_STRAY_PX;
  aim = { x: clientX, y: clientY, strayPx, meaning: meaningOf(target) };
  uncover();
}

/** Whether a control has come or gone where the pointer is. One that went may have left another just beside it. */
function lookAgain() {
  if (!aim) return false;
  const earlier = aim.meaning;
  aim.meaning = meaningOf(document.elementsFromPoint(aim.x, aim.y).find((found) => found !== cover));
  return aim.meaning !== earlier;
}

function coverIfReplaced() {
  if (!aim || !lookAgain()) return;
  const { x, y, strayPx } = aim;
  cover.style.cssText = `left: ${x - strayPx}px; top: ${y - strayPx}px; padding: ${strayPx}px`;
  cover.hidden = false;
  clearTimeout(uncoverTimer);
  uncoverTimer = window.setTimeout(uncover, SETTLING_MS);
}

function guardPointer() {
  document.body.append(cover);
  // The focus stays where it is.
  cover.addEventListener("mousedown", (event) => event.preventDefault());
  addEventListener("pointermove", takeAim, { capture: true });
  addEventListener("pointerdown", takeAim, { capture: true });
  // What one scrolls to is no surprise.
  addEventListener("scroll", lookAgain, { capture: true });
  new MutationObserver(coverIfReplaced).observe(document.body, {
    subtree: true,
    childList: true,
    attributeFilter: ["hidden", "inert", "data-subject"],
  });
}

/** @param {KeyboardEvent} event */
const isPress = ({ key }) => key === "Enter" || key === " ";

/** A held key repeats only on the control where it went down. Neither it nor a double press plays a move. */
function guardKeys() {
  /** @type {{target: EventTarget | null, meaning: string, at: number} | undefined} the last, unless on a board */
  let pressed;

  /** @param {KeyboardEvent} event */
  function press(event) {
    const { target, repeat } = event;
    const isCell = target instanceof Element && target.matches("[role=gridcell]");
    if (!isPress(event)) pressed = undefined;
    else if (repeat) {
      if (target !== pressed?.target || meaningOf(target) !== pressed.meaning) ignore(event);
    } else if (isCell && pressed && Date.now() - pressed.at < DOUBLE_PRESS_MS) ignore(event);
    else pressed = isCell ? undefined : { target, meaning: meaningOf(target), at: Date.now() };
  }
  addEventListener("keydown", press, { capture: true });
}

/** @param {Event} event */
function ignore(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

export function guardAgainstStrayInput() {
  guardPointer();
  guardKeys();
}

/**
 * For controls that take the place of others unasked. A finger on its way can't be seen, so they let it pass.
 * @param {HTMLElement} controls
 */
export function holdOffFingers(controls) {
  controls.classList.add("settling");
  setTimeout(() => {
    controls.classList.remove("settling");
    lookAgain();
  }, SETTLING_MS);
}

/** For when the focus is moved off a control that went unasked. Any other key shows that the move was noticed. */
export function holdOffKeys() {
  const hold = new AbortController();
  /** @param {KeyboardEvent} event */
  const press = (event) => (isPress(event) ? ignore(event) : hold.abort());
  addEventListener("keydown", press, { capture: true, signal: hold.signal });
  setTimeout(() => hold.abort(), SETTLING_MS);
}

/** For when the page changes under someone who is typing. They may not be looking, so this waits for a pause. */
export function holdOffTyping() {
  if (!document.activeElement?.matches("textarea, input:not([type])")) return;
  const hold = new AbortController();
  let typedAt = Date.now();
  /** @param {KeyboardEvent} event */
  function press(event) {
    if (Date.now() - typedAt > TYPING_PAUSE_MS) return hold.abort();
    typedAt = Date.now();
    if (event.key === "Enter" || event.key === " ") ignore(event);
  }
  addEventListener("keydown", press, { capture: true, signal: hold.signal });
}
