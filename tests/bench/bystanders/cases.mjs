// The table of cases: for each request and route, the costliest use of it that we know.
//
// `covers` lists request types and routes, and `what` is for the printed table. `prepare(load, targets)` runs
// while the load has the server to itself; the targets are those of ../targets.cpp. It gives the function that
// starts the load, which is passed the id of the bystanders' game.
import { challengeHard, playFlatOut, startGames } from "./games.mjs";
import { MAX_SOCKETS, nth } from "./load.mjs";
import { frameOf } from "./socket.mjs";

const framed = (request) => frameOf(JSON.stringify(request));
const LONGEST_PING = framed({ type: "ping", numbers: Array(8000).fill(0) });
const LONGEST_MISTAKE = framed({ type: "seek", ["a".repeat(16000)]: 1 });
const EMPTY_PINGS = Buffer.concat(Array(200).fill(frameOf("", 9)));
const LONGEST_OPENING = Array.from({ length: 2000 }, (_, ply) => [Math.floor(ply / 100), ply % 100]);
const LONGEST_POSITION = JSON.stringify({
  size: 100,
  moves: Array.from({ length: 9000 }, (_, ply) => [Math.floor(ply / 100), ply % 100]),
});
const LARGEST_RECORD = `(;GM[4]SZ[15]${"(;B[aa])".repeat(130_000)})`;
const QR_TEXT = "a".repeat(1000);

/** Each of `group` repeats `requestOf(targets, n, index)`. */
const repeating = (group, requestOf) => async (load, targets) => {
  const sockets = await load.logIn(targets[group]);
  return () => load.repeat(sockets, (n, index) => requestOf(targets, n, index));
};

/** All players repeat `request`, and send `replyTo(state)` for each game that it gives them. */
const openingGames = (request, replyTo) => async (load, targets) => {
  const sockets = await load.logIn(targets.players);
  for (const socket of sockets) socket.on("state", (state) => socket.send(replyTo(state)));
  return () => load.repeat(sockets, (n) => (n % 2 ? { type: "ping" } : request));
};

/** A finished game is not in memory, so even a request that is refused has it loaded. */
const onHugeGames = (type, fields) => ({
  covers: [type],
  what: "names finished games of 10,000 moves",
  prepare: repeating("players", ({ finished_games }, n, index) => ({
    type,
    game: nth(finished_games, n + index),
    ...fields,
  })),
});

const onFinishedTournaments = (type) => ({
  covers: [type],
  what: "names twenty finished tournaments of 16,256 games",
  prepare: repeating("players", ({ finished_tournaments }, n, index) => ({
    type,
    tournament: nth(finished_tournaments, n + index),
  })),
});

/** With all entrants present, each host sends `requestOf(round, targets)` for each of its tournaments. */
const hosting = (requestOf) => async (load, targets) => {
  const [hosts] = await Promise.all([load.logIn(targets.hosts), load.logIn(targets.entrants)]);
  return () =>
    load.repeat(hosts, (n, index) => {
      const { tournaments } = targets.hosts[index];
      return { tournament: nth(tournaments, n), ...requestOf(Math.floor(n / tournaments.length), targets) };
    });
};
const START = { type: "tournament_start" };

/** Each host makes a tournament. Gives their ids. */
function createEach(hosts, fields) {
  for (const host of hosts) host.send({ type: "tournament_create", name: "Cup", ...fields });
  const newest = async (host) => (await host.ask({ type: "tournament_list" }, "tournaments")).tournaments[0];
  return Promise.all(hosts.map(async (host) => (await newest(host)).tournament));
}

const route = (name, what, pathOf, options) => ({
  covers: [name],
  what,
  prepare: (load, targets) => () => load.fetch((n) => pathOf(targets, n), options),
});

const positionRoute = (path, what) =>
  route(`POST ${path}`, what, () => path, { method: "POST", body: LONGEST_POSITION });

const gameRoute = (ending, what) =>
  route(
    `GET /api/games/{id}${ending}`,
    what,
    ({ finished_games }, n) => `/api/games/${nth(finished_games, n)}${ending}`,
  );

const tournamentRoute = (ending, what) =>
  route(
    `GET /api/tournaments/{id}${ending}`,
    what,
    ({ finished_tournaments }, n) => `/api/tournaments/${nth(finished_tournaments, n)}${ending}`,
  );

export const cases = {
  ping: { covers: ["ping"], what: "pings", prepare: repeating("players", () => ({ type: "ping" })) },
  "ping-long": {
    covers: ["ping"],
    what: "sends 16 KB of JSON in each",
    prepare: repeating("players", () => LONGEST_PING),
  },
  "ping-frames": {
    covers: [],
    what: "sends WebSocket pings, which no rate limits",
    prepare: repeating("players", () => EMPTY_PINGS),
  },
  "hello-games": {
    covers: ["hello"],
    what: "logs in again and again, with twenty games of 9,999 moves",
    prepare: (load, targets) => () => load.reconnect(targets.hoarders),
  },
  "hello-tournaments": {
    covers: ["hello"],
    what: "the same, as 128 entrants of 190 tournaments",
    prepare: (load, targets) => () => load.reconnect(targets.entrants),
  },
  "hello-unknown": {
    covers: ["hello"],
    what: "tries unknown tokens",
    async prepare(load) {
      const sockets = Array.from({ length: MAX_SOCKETS }, () => load.connect());
      await Promise.all(sockets.map((socket) => socket.next("open")));
      return () => load.repeat(sockets, (n, index) => ({ type: "hello", token: `${index}-${n}` }));
    },
  },
  rename: {
    covers: ["rename"],
    what: "renames 128 entrants of 190 tournaments",
    prepare: repeating("entrants", (_, n) => ({ type: "rename", name: String(n).padStart(32, "é") })),
  },
  refused: {
    covers: [],
    what: "has those entrants' requests of 16 KB refused",
    prepare: repeating("entrants", () => LONGEST_MISTAKE),
  },
  seek: {
    covers: ["seek", "resign"],
    what: "seeks rated games on 100×100, and resigns them",
    prepare: openingGames({ type: "seek", size: 100, k: 5, rated: true }, ({ game }) => ({
      type: "resign",
      game,
    })),
  },
  create: {
    covers: ["create", "cancel"],
    what: "creates games on 100×100, and cancels them",
    prepare: openingGames({ type: "create", size: 100, k: 5 }, ({ game }) => ({ type: "cancel", game })),
  },
  challenge: {
    covers: ["create", "withdraw"],
    what: "challenges absent players from positions of 1,500 moves, and withdraws",
    prepare(load, targets) {
      const request = {
        type: "create",
        size: 100,
        invite: targets.entrants[0].id,
        moves: LONGEST_OPENING.slice(0, 1500),
      };
      return openingGames(request, ({ game }) => ({ type: "withdraw", game, what: "challenge" }))(
        load,
        targets,
      );
    },
  },
  lobby: {
    covers: ["lobby_watch", "lobby_unwatch", "accept"],
    what: "keeps changing 256 seeks, and asking for the lobby",
    prepare: repeating("players", (_, n, index) =>
      nth(
        [
          { type: "seek", time: { move_ms: 1000 + index } },
          { type: "lobby_watch" },
          { type: "accept", seek: "00000000011" },
          { type: "lobby_unwatch" },
          { type: "lobby_watch" },
        ],
        n,
      ),
    ),
  },
  preferences: {
    covers: ["preferences"],
    what: "turns challenges on and off",
    prepare: repeating("players", (_, n) => ({ type: "preferences", challenges: n % 2 === 1 })),
  },
  erase: {
    covers: ["erase"],
    what: "erases 128 entrants of 190 tournaments, among 100,000 players",
    async prepare(load, { entrants }) {
      const sockets = await load.logIn(entrants);
      return () => load.oneByOne(sockets, { type: "erase" });
    },
  },
  "create-hard": {
    covers: ["create"],
    what: "plays a thousand games of gomoku against `hard`",
    async prepare(load, { players }) {
      const sockets = await load.logIn(players.slice(0, 50));
      return () => {
        for (const socket of sockets) challengeHard(socket, 20);
      };
    },
  },
  "move-legal": {
    covers: ["move"],
    what: "plays 896 games as fast as it can",
    async prepare(load, { players }) {
      const sockets = await load.logIn(players);
      const pairs = Array.from({ length: sockets.length / 2 }, () => sockets.splice(0, 2));
      const games = await Promise.all(pairs.map(([x, o]) => startGames(x, o, 7)));
      return () => {
        for (const [index, [x, o]] of pairs.entries()) playFlatOut(x, o, games[index]);
      };
    },
  },
  "move-watched": {
    covers: ["move"],
    what: "plays twenty games as fast as it can, before 254 watchers",
    async prepare(load, { players }) {
      const [x, o, ...watchers] = await load.logIn(players);
      const games = await startGames(x, o, 20);
      for (const game of games) {
        await Promise.all(watchers.map((watcher) => watcher.ask({ type: "watch", game }, "state")));
      }
      return () => playFlatOut(x, o, games);
    },
  },
  "watch-bystanders": {
    covers: ["watch"],
    what: "watches the bystanders' own game, and keeps asking for it",
    async prepare(load, { players }) {
      const sockets = await load.logIn(players);
      return (game) => load.repeat(sockets, () => ({ type: "watch", game }));
    },
  },
  "watch-playing": {
    covers: ["watch"],
    what: "watches games of 9,999 moves that are in memory",
    async prepare(load, { players, hoarders: [hoarder] }) {
      const sockets = await load.logIn([hoarder, ...players.slice(1)]);
      return () => load.repeat(sockets, (n) => ({ type: "watch", game: nth(hoarder.games, n) }));
    },
  },
  watch: onHugeGames("watch"),
  unwatch: onHugeGames("unwatch"),
  join: onHugeGames("join"),
  cancel: onHugeGames("cancel"),
  move: onHugeGames("move", { row: 0, col: 0 }),
  choose: onHugeGames("choose", { choice: "x" }),
  resign: onHugeGames("resign"),
  offer: onHugeGames("offer", { what: "rematch" }),
  withdraw: onHugeGames("withdraw", { what: "rematch" }),
  decline: onHugeGames("decline", { what: "rematch" }),

  tournament_create: {
    covers: ["tournament_create"],
    what: "sends an opening of 2,000 moves with each",
    prepare(load, targets) {
      const request = framed({
        type: "tournament_create",
        name: "Cup",
        size: 100,
        openings: [LONGEST_OPENING],
      });
      return repeating("players", () => request)(load, targets);
    },
  },
  tournament_enter: {
    covers: ["tournament_enter", "tournament_leave"],
    what: "has 128 entrants leave and enter 190 tournaments",
    prepare: repeating("entrants", ({ hosts }, n, index) => ({
      type: n % 2 ? "tournament_enter" : "tournament_leave",
      tournament: nth(nth(hosts, index + (n >> 1)).tournaments, n >> 1),
    })),
  },
  tournament_watch: onFinishedTournaments("tournament_watch"),
  tournament_unwatch: onFinishedTournaments("tournament_unwatch"),
  tournament_start: {
    covers: ["tournament_start"],
    what: "starts 190 tournaments of 128 entrants",
    prepare: hosting(() => START),
  },
  tournament_pause: {
    covers: ["tournament_pause", "tournament_resume"],
    what: "starts them, then pauses and resumes them",
    prepare: hosting((round) =>
      round === 0 ? START : { type: round % 2 ? "tournament_pause" : "tournament_resume" },
    ),
  },
  tournament_remove: {
    covers: ["tournament_remove"],
    what: "starts them, then removes their entrants",
    prepare: hosting((round, { entrants }) =>
      round === 0 ? START : { type: "tournament_remove", player: nth(entrants, round).id },
    ),
  },
  tournament_rename: {
    covers: ["tournament_rename"],
    what: "renames their entrants",
    prepare: hosting((round, { entrants }) => ({
      type: "tournament_rename",
      player: nth(entrants, round).id,
      name: String(round).padStart(32, "é"),
    })),
  },
  tournament_forfeit_absent: {
    covers: ["tournament_forfeit_absent"],
    what: "starts them, and asks to go on without the absent",
    prepare: hosting((round) => (round === 0 ? START : { type: "tournament_forfeit_absent" })),
  },
  tournament_new_code: {
    covers: ["tournament_new_code"],
    what: "replaces all the codes of rosters of 128",
    async prepare(load, targets) {
      const hosts = await load.logIn(targets.players.slice(0, 5));
      const roster = Array.from({ length: 128 }, (_, line) => String(line).padStart(32, "é"));
      const ids = await createEach(hosts, { roster });
      return () =>
        load.repeat(hosts, (_, index) => ({ type: "tournament_new_code", tournament: ids[index] }));
    },
  },
  tournament_next_round: {
    covers: ["tournament_next_round"],
    what: "has round after round of Swisses of 128 paired and forfeited",
    async prepare(load, targets) {
      const [hosts, entrants] = await Promise.all([
        load.logIn(targets.players.slice(0, 5)),
        load.logIn(targets.entrants),
      ]);
      const ids = await createEach(hosts, { format: "swiss", rounds: 50, auto_rounds: false });
      for (const entrant of entrants) {
        for (const tournament of ids) entrant.send({ type: "tournament_enter", tournament });
        await entrant.ask({ type: "ping" }, "pong");
      }
      for (const entrant of entrants) entrant.close();
      const steps = ["tournament_start", "tournament_forfeit_absent", "tournament_next_round"];
      return () => load.repeat(hosts, (n, index) => ({ type: nth(steps, n), tournament: ids[index] }));
    },
  },
  tournament_list: {
    covers: ["tournament_list"],
    what: "lists the tournaments of 128 entrants of 190",
    prepare: repeating("entrants", () => ({ type: "tournament_list" })),
  },
  tournament_cancel: {
    covers: ["tournament_cancel"],
    what: "starts them, then cancels them",
    prepare: hosting((round) => (round === 0 ? START : { type: "tournament_cancel" })),
  },

  "http-games": route("GET /api/games", "lists 100 games of 10,000 moves", () => "/api/games?limit=100"),
  "http-live": route("GET /api/games", "asks for 100 live games", () => "/api/games?status=live&limit=100"),
  "http-game": gameRoute("", "fetches games of 10,000 moves"),
  "http-psq": gameRoute(".psq", "fetches their records"),
  "http-sgf": gameRoute(".sgf", "asks for them as SGF"),
  "http-analysis": gameRoute("/analysis", "has them analysed"),
  "http-position": positionRoute("/api/analysis", "posts positions of 9,000 moves"),
  "http-position-judged": positionRoute("/api/position", "has them judged"),
  "http-position-psq": positionRoute("/api/position.psq", "asks for them as .psq"),
  "http-position-sgf": positionRoute("/api/position.sgf", "asks for them as SGF"),
  "http-import": route("POST /api/import", "posts SGF trees of 1 MB", () => "/api/import", {
    method: "POST",
    body: LARGEST_RECORD,
  }),
  "http-leaderboard": route(
    "GET /api/leaderboard",
    "asks for the bots, and for the humans, among 100,000 rated bots",
    (_, n) => `/api/leaderboard?limit=100&who=${n % 2 ? "humans" : "bots"}`,
  ),
  "http-ranks": route(
    "GET /api/leaderboard",
    "asks for pages from the middle of those bots",
    (_, n) => `/api/leaderboard?limit=100&cursor=e1_${1500 + (n % 100)}`,
  ),
  "http-player": route(
    "GET /api/players/{id}",
    "fetches players' pages",
    ({ entrants }, n) => `/api/players/${nth(entrants, n).id}`,
  ),
  "http-token": route("GET /api/identity/token", "asks for its cookie", () => "/api/identity/token"),
  "http-token-put": route("PUT /api/identity/token", "has it set", () => "/api/identity/token", {
    method: "PUT",
    body: "a".repeat(128),
  }),
  "http-tournament": tournamentRoute("", "fetches twenty finished tournaments of 16,256 games"),
  "http-csv": tournamentRoute(".csv", "fetches their standings"),
  "http-ndjson": tournamentRoute(".ndjson", "fetches all their games"),
  "http-results": tournamentRoute("/games", "fetches 2,000 of their results at a time"),
  "http-qr": route("GET /api/qr", "asks for QR codes of 1,000 bytes", () => `/api/qr?text=${QR_TEXT}`),
  "http-qr-post": route("POST /api/qr", "posts the same", () => "/api/qr", { method: "POST", body: QR_TEXT }),
  "http-admin": {
    ...route("", "guesses the admin token", () => "/api/admin/find", {
      method: "POST",
      headers: { Authorization: `Bearer ${"a".repeat(15_000)}` },
    }),
    covers: ["POST /api/admin/{id}", "POST /api/admin/*"],
  },
  "http-unknown": route("GET /api/*", "sends a query of 15 KB", () => `/api/none?${"a=b&".repeat(3800)}`),
  "http-healthz": route("GET /healthz", "checks the server's health", () => "/healthz"),
  "http-readyz": route("GET /readyz", "checks the server's readiness", () => "/readyz"),
  "http-metrics": route("GET /metrics", "reads the metrics", () => "/metrics"),
  "http-ws": route("GET /ws", "asks for `/ws` without a handshake", () => "/ws"),
  "http-files": route("GET /*", "fetches the largest file, uncompressed", () => "/asyncapi.json"),
};
