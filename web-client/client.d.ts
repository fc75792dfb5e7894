// The types that the client adds to the protocol's, which are in types.d.ts. Only the type checker reads this file.

/** tsconfig.json allows ES2022, which the oldest browsers that we serve have. They also have this. */
interface Array<T> {
  findLast(predicate: (value: T, index: number) => unknown): T | undefined;
}

type Side = Protocol.Side;
/** Counted from 0. */
type Cell = [row: number, col: number];
/** Which game is played. Each has ratings of its own. */
type Rules = Pick<Protocol.StateMessage, "rows" | "cols" | "k" | "rule" | "gravity" | "opening_rule">;
/** What two players must agree on to play. */
type Settings = Rules & Pick<Protocol.StateMessage, "time" | "rated">;
type Tournament = Protocol.TournamentMessage;
type Standing = Protocol.Standing;
/** The server's message of one type. */
type MessageOf<Type> = Extract<Protocol.ServerMessage, { type: Type }>;

/** A game's `state`, kept current by the messages that follow it. Times are those of `Date.now()`. */
interface Game extends Protocol.StateMessage {
  /** When `clock` was true. */
  clockReadAt: number;
  /** When the server last told of the times. */
  heardAt: number;
  /** When it was asked for them, until it answers. */
  askedAt?: number;
  /** When it was lost or said that it is unwell, until it tells of the times again. */
  stoppedAt?: number;
  /** When a side that is offline loses, or 0. */
  graceEndsAt: Record<Side, number>;
  /** When the first-move or no-clock time-out ends for the side to move, if one runs. */
  deadlineAt?: number;
  /** A move that was sent and is not yet confirmed. */
  pendingMove?: Required<Protocol.MoveRequest>;
  /** A swap2 choice was sent and is not yet answered. */
  hasPendingChoice?: boolean;
}

/** What the router gives a view. */
interface Visit {
  /** The parts of the address that the route names, such as `id` for "/g/:id". */
  params: Record<string, string>;
  /** Aborted when the visitor leaves. Every listener and timer of the view ends with it. */
  signal: AbortSignal;
  /** Ends the view, and says that the address leads nowhere. */
  notFound(): void;
}

/** A module that fills the page for one kind of address. */
interface View {
  open(visit: Visit): void;
}

// The answers of the HTTP routes, as docs/protocol.md gives them.

type GamesQuery = Partial<Rules> & {
  status?: "playing" | "live";
  order?: "ended";
  player?: string;
  result?: string;
  rated?: string;
  cursor?: string;
  limit: number;
};
type GameList = { games: Protocol.StateMessage[]; next: string | null };
type Rating = { rating: number; provisional: boolean; games: number; rank: number };
type Leader = Protocol.Player & Rating;
type LeaderboardQuery = Rules & { who: string; player?: string; cursor?: string; limit: number };
type Leaderboard = { players: Leader[]; next: string | null; player?: Leader | null };
type PlayerRecord = Protocol.Player & {
  level?: Protocol.Level;
  online: boolean;
  challenges: boolean;
  results: { won: number; lost: number; drawn: number };
  banned?: boolean;
  /** A banned player has no ranks. */
  ratings: (Rules & Omit<Rating, "rank"> & { rank?: number })[];
};
type AnalysedPosition = { value: Side | "draw" | null; best?: Cell[]; holds?: Cell[] };
type Analysis = { plies: AnalysedPosition[] };
type TournamentResult = {
  game: Protocol.Id;
  x: Protocol.Id;
  o: Protocol.Id;
  result: Protocol.Result;
  reason: Protocol.Reason;
  detail?: Protocol.Detail;
  /** Only in a Swiss. */
  round?: number;
};
type TournamentResults = { games: TournamentResult[]; next: number };
type Openings = { openings: Cell[][] };
