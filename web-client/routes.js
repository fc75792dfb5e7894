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
    path: "/analysis/:rules/:moves/:shown/:game",
    load: () => import("./views/analysis/analysis.js"),
    styles: ["board/board.css", "views/analysis/analysis.css"],
  },
  {
    path: "/t/:id/:code",
    load: () => import("./views/tournament/tournament.js"),
    styles: [
      "ui/share.css",
      "ui/tournament-progress.css",
      "views/tournament/tournament.css",
      "views/tournament/results/standings.css",
      "views/tournament/results/crosstable.css",
      "views/tournament/entry/entry.css",
    ],
  },
  {
    path: "/screen/:id",
    load: () => import("./views/big-screen/big-screen.js"),
    styles: ["ui/tournament-progress.css", "views/big-screen/big-screen.css"],
  },
  {
    path: "/p/:id/:filters",
    load: () => import("./views/player/player.js"),
    styles: ["ui/paged-list.css", "views/player/player.css"],
  },
  {
    path: "/leaderboard/:filters",
    load: () => import("./views/leaderboard/leaderboard.js"),
    styles: ["ui/paged-list.css", "views/leaderboard/leaderboard.css"],
  },
  { path: "/host/:again", load: () => import("./views/host/host.js"), styles: ["views/host/host.css"] },
  { path: "/me/:tournament", load: () => import("./views/profile/profile.js"), styles: ["ui/share.css"] },
  { path: "/key/:token/:tournament", load: () => import("./views/private-link.js") },
];
