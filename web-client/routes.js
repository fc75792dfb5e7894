// Which view each address has. A new view needs a line here and a module with `open(visit)`.
import * as home from "./views/home/home.js";

/** @type {import("./router.js").Route} */
export const GAME_ROUTE = {
  path: "/g/:id",
  load: () => import("./views/game/game.js"),
  styles: ["board/board.css", "ui/share.css", "views/game/game.css"],
};

/** @type {import("./router.js").Route[]} */
export const ROUTES = [
  // The front page comes with index.html, so that a first visit waits for nothing more.
  { path: "/", load: () => home },
  GAME_ROUTE,
  {
    path: "/t/:id",
    load: () => import("./views/tournament/tournament.js"),
    styles: ["ui/share.css", "views/tournament/tournament.css"],
  },
  { path: "/host", load: () => import("./views/host/host.js"), styles: ["views/host/host.css"] },
  { path: "/me", load: () => import("./views/profile.js"), styles: ["ui/share.css"] },
  { path: "/key/:token", load: () => import("./views/private-link.js") },
];
