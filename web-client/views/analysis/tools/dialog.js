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

  function show() {
    onShow?.();
    if (!dialog.open) dialog.showModal();
  }

  onClick({ [`show-${name}`]: show });
  close.addEventListener("click", () => dialog.close());
  return { show, close: () => dialog.close() };
}
