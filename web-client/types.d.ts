// The shapes of the server's messages and of the page's own events. Only the type checker reads this file.

type Side = "x" | "o";
type Cell = [row: number, col: number];
type Offer = { what: "draw" | "rematch"; side: Side };
type Clock = { x: number; o: number; running: boolean };
type Rating = { rating: number; change: number; provisional: boolean };
/** A request to the server. */
type Ask = { type: string; game?: string; [field: string]: unknown };
/** A view fills the page for one address, and stops when `signal` is aborted. */
type View = (id: string, signal: AbortSignal) => void;
/** What `$` finds: the page's markup is fixed, so callers know which of these fields it has. */
type Control = HTMLInputElement & { href: string; download: string; open: boolean; content: DocumentFragment };
type Child = Node | string | false | null | undefined;
/** What a cell shows, by `row * size + col`: a side, then any of "pending", "mistake" and "hint". */
type Marks = Map<number, string>;

interface Player {
  id: string;
  name: string;
  bot: boolean;
  online?: boolean;
  grace_ms?: number;
  /** The page's own: when `grace_ms` runs out. */
  goneAt?: number;
}

interface Settings {
  size: number;
  k: number;
  rule: string;
  time: { move_ms?: number; initial_ms?: number; increment_ms?: number } | null;
  rated: boolean;
}

interface Position {
  size: number;
  moves: Cell[];
  line?: Cell[];
}

interface Game extends Settings, Position {
  game: string;
  kind: "paired" | "invited" | "computer" | "tournament";
  status: "waiting" | "playing" | "over";
  players: Record<Side, Player | null>;
  you: Side | null;
  turn: Side | null;
  clock: Clock | null;
  offers: Offer[];
  result?: Side | "draw" | "aborted";
  reason?: string;
  opening?: number;
  tournament?: string;
  rematch?: string;
  rematch_of?: string;
  score?: Record<Side, number>;
  ratings?: Record<Side, Rating>;
  /** The page's own: when `clock` was true. */
  clockAt: number;
  /** The page's own: a move sent and not yet confirmed. */
  pending?: Ask & { row: number; col: number; ply: number };
}

interface Standing {
  rank: number;
  player: Player;
  state: string;
  points: number;
  wins: number;
  draws: number;
  losses: number;
  sonneborn_berger: number;
  elo: number | null;
  elo_low: number;
  elo_high: number;
  last_error: { code: string; message: string } | null;
}

interface Tournament extends Settings {
  tournament: string;
  name: string;
  status: "open" | "running" | "paused" | "finished";
  host: Player;
  games_per_pair: number;
  games_played: number;
  games_total: number;
  paused_by?: "host" | "offline";
  live: string[];
  standings: Standing[];
}

type Outcome = { game: string; x: string; o: string; result: string; reason: string };
type Leader = Player & { rating: number; provisional: boolean };
type Verdict = { value: Side | "draw" | null; best?: Cell[]; holds?: Cell[] };
/** `ply` is the losing move, `hints` the moves to consider instead, and `legend` what is known of them. */
type Review = { text: string; ply?: number; hints?: Cell[]; legend?: string };
type Refusal = { code: string; message: string; request: string; game?: string; tournament?: string; retry_ms?: number };
type About<Fields> = Fields & { game: string };

interface GameEvents {
  moved: About<{ ply: number; side: Side; row: number; col: number; turn: Side | null; clock?: Clock }>;
  over: About<Pick<Game, "result" | "reason" | "line" | "ratings"> & { clock?: Clock }>;
  clock: About<{ clock: Clock }>;
  offered: About<Offer>;
  declined: About<Offer>;
  presence: About<{ side: Side; online: boolean; grace_ms?: number }>;
  rematch: About<{ rematch: string }>;
}

interface Events extends GameEvents {
  welcome: { player: Player; token: string; games: string[] };
  renamed: { player: Player };
  state: Game;
  cancelled: { game?: string };
  tournament: Tournament;
  error: Refusal;
  /** The page's own: the connection came or went. */
  link: void;
  /** The page's own: the tab or the network is back. */
  wake: void;
  /** The page's own: a game in `games` changed. */
  change: Game;
  /** The page's own: `lobby` changed. */
  lobby: void;
}

/** What an HTTP route gives; each has some of these. */
interface Answer {
  games: (Game & Outcome)[];
  next: number;
  players: Leader[];
  plies: Verdict[];
  openings: Cell[][];
}
