// The frame of a tool: a dialog that one of the buttons beside the board opens.
import { byId, element, onClick } from "../../../browser/dom.js";

/**
 * @param {object} options
 * @param {string} options.name its button is `#show-NAME`
 * @param {string} options.title
 * @param {Node} options.content
 * @param {() => void} [options.onShow]
 */
export function addDialog({ name, title, content, onShow }) {
  const close = element("button", { class: "plain" }, "Close");
  const heading = element("div", { class: "bar" }, element("h2", { id: `${name}-title` }, title), close);
  const card = element("div", { class: "card" }, heading, content);
  const dialog = element("dialog", { class: "tool", "aria-labelledby": `${name}-title` }, card);
  byId("view").append(dialog);

  let hasBeenClicked = false;

  /** @param {MouseEvent} event the second of a double click on the button would land on whatever came up under it */
  function dropStrayClick(event) {
    hasBeenClicked ||= event.detail <= 1;
    if (hasBeenClicked) return;
    event.preventDefault();
    event.stopPropagation();
  }

  function show() {
    hasBeenClicked = false;
    onShow?.();
    if (!dialog.open) dialog.showModal();
  }

  onClick({ [`show-${name}`]: show });
  dialog.addEventListener("click", dropStrayClick, { capture: true });
  close.addEventListener("click", () => dialog.close());
  return { show, close: () => dialog.close() };
}
