// Name, sound, and carrying one's identity between devices.
import { act, on, session, switchPlayer } from "../state/connection.js";
import { stored } from "../state/storage.js";
import { $, clicks, mount, show, toast } from "../ui/dom.js";
import { share } from "../ui/share.js";
import { chime } from "../ui/sound.js";

/** @type {View} */
export function profile(_, signal) {
  mount("profile");
  const draw = () => {
    $("name").defaultValue = session.player?.name ?? "";
    show({ return: session.guest, share: false, reveal: session.player });
  };
  $("rename").onsubmit = (event) => {
    event.preventDefault();
    act({ type: "rename", name: $("name").value });
  };
  $("sound").checked = !!stored("sound");
  clicks({
    sound() {
      stored("sound", $("sound").checked ? "on" : "");
      chime(520);
    },
    reveal() {
      // Browsers never send a fragment to the server.
      share(`#/key/${session.token}`);
      show({ share: true, reveal: false });
      $("copy").focus();
    },
    guest: () => switchPlayer(true),
    return: () => switchPlayer(false),
  });
  on("welcome", draw, signal);
  on("renamed", () => toast("Saved."), signal);
  draw();
}

/** @type {View} */
export function arrival(token, signal) {
  history.replaceState(null, "", "#/me");
  mount("arrival");
  clicks({ adopt: () => switchPlayer(false, token) });
  const refused = "That link’s player is not known here, so you stay as you were.";
  on("error", ({ code }) => code === "bad_token" && toast(refused), signal);
  on("welcome", (welcome) => welcome.token === token && location.replace("#/"), signal);
}
