// The button that makes this browser one of its earlier players again.
import { element } from "../browser/dom.js";
import { privateLink } from "./links.js";

/** @param {import("../state/former-players.js").FormerPlayer} player */
export function formerPlayerButton({ token, name }) {
  const button = element("button", { value: token }, "Be ", element("bdi", {}, name), " again");
  button.addEventListener("click", () => location.assign(privateLink(token)));
  return button;
}
