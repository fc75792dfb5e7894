// The form that makes a tournament.
import { act, get, on, session } from "../state/connection.js";
import { tournaments } from "../state/lobby.js";
import { $, mount, show, toast } from "../ui/dom.js";
import { settingsForm } from "../ui/settings.js";

/** @type {View} */
export function host(_, signal) {
  mount("host");
  const { form, read } = settingsForm("host", { clock: "move", seconds: 2 }, ({ size, k }) =>
    show({ fair: size === 15 && k === 5 }),
  );
  /** @type {Set<string> | undefined} */
  let earlier;
  let name = "";
  $("more").open = true;
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (earlier) return;
    const request = { type: "tournament_create", ...read(), games_per_pair: +$("rounds").value };
    const fair = !$("fair").hidden && $("openings").checked;
    name = $("name").value.trim().normalize() || "Bot battle";
    earlier = new Set(tournaments.keys());
    const openings = fair ? (await get("openings.json"))?.openings : undefined;
    if (openings || !fair) return act({ ...request, name, openings });
    earlier = undefined;
    toast("The openings could not be loaded. Try again.");
  };
  const allowRetry = () => {
    earlier = undefined;
  };
  on("error", ({ retry_ms }) => retry_ms === undefined && allowRetry(), signal);
  on("link", () => session.online || allowRetry(), signal);
  on(
    "tournament",
    (made) => {
      if (earlier?.has(made.tournament) === false && made.name === name)
        location.hash = `#/t/${made.tournament}`;
    },
    signal,
  );
}
