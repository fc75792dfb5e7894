// The form that challenges a player.
import { byId, onClick, setAttributes, setText, setVisible } from "../../browser/dom.js";
import { isMe } from "../../net/identity.js";
import { currentSeek, requestGame } from "../../state/lobby.js";
import { addSettingsFields, readChoices } from "../../ui/settings-form.js";

/** @param {PlayerRecord} player */
function describeProspect({ level, online }) {
  if (level) return "A game against the computer starts at once, and is never rated.";
  const absence = online ? "" : "They are offline, and will see your challenge when they return. ";
  return currentSeek() ? `${absence}Sending it ends your search for a quick game.` : absence;
}

/** @param {PlayerRecord} first */
export function createChallenge({ id, level }) {
  const form = byId("settings", HTMLFormElement);
  addSettingsFields(form, { storageKey: "settings" });
  for (const name of ["level", "against"]) form[name].closest("label").hidden = true;
  setVisible({ exceptions: false });
  setText("send", level ? "Start the game" : "Send the challenge");

  /** @param {boolean} isOpen */
  function setOpen(isOpen) {
    setVisible({ "challenge-card": isOpen });
    setAttributes(byId("challenge"), { "aria-expanded": `${isOpen}` });
    byId("challenge").classList.toggle("primary", !isOpen);
  }

  onClick({ challenge: () => setOpen(byId("challenge-card").hidden) });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const { settings, side } = readChoices(form);
    requestGame({ type: "create", ...settings, rated: settings.rated && !level, side, invite: id });
  });

  /** @param {PlayerRecord} player */
  function draw(player) {
    const isPossible = player.challenges && !player.banned && !isMe(player);
    setVisible({ challenge: isPossible, "no-challenges": !isPossible && !isMe(player) });
    if (!isPossible) setOpen(false);
    setText("challenge-note", describeProspect(player));
  }

  return { draw };
}
