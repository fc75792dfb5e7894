// The protocol's messages, generated from protocol/asyncapi.json by `npm run types`. Do not edit.
// Only the type checker reads this file, where a type is named like Protocol.StateMessage.

export as namespace Protocol;

export type AnyMessage = Request | ServerMessage;
/**
 * What a client may send.
 */
export type Request =
  | HelloRequest
  | RenameRequest
  | PreferencesRequest
  | EraseRequest
  | PingRequest
  | SeekRequest
  | LobbyWatchRequest
  | LobbyUnwatchRequest
  | AcceptRequest
  | CreateRequest
  | JoinRequest
  | CancelRequest
  | WatchRequest
  | UnwatchRequest
  | MoveRequest
  | ChooseRequest
  | ResignRequest
  | OfferRequest
  | DeclineRequest
  | WithdrawRequest
  | TournamentCreateRequest
  | TournamentEnterRequest
  | TournamentLeaveRequest
  | TournamentWatchRequest
  | TournamentUnwatchRequest
  | TournamentStartRequest
  | TournamentPauseRequest
  | TournamentResumeRequest
  | TournamentCancelRequest
  | TournamentRemoveRequest
  | TournamentRenameRequest
  | TournamentNextRoundRequest
  | TournamentNewCodeRequest
  | TournamentForfeitAbsentRequest
  | TournamentListRequest;
/**
 * Trimmed, in NFC, with no control characters.
 */
export type Name = string;
/**
 * The board's side, or the longer one.
 */
export type Size = number;
/**
 * With cols, in place of size.
 */
export type Rows = number;
/**
 * With rows, in place of size.
 */
export type Cols = number;
/**
 * Marks in a row to win: at most the longer side. The default is the shorter side.
 */
export type K = number;
/**
 * Under exact, a run longer than k wins nothing. Renju needs k = 5, a square board and no gravity.
 */
export type Rule = "freestyle" | "exact" | "renju";
/**
 * A mark falls to the free cell of its column that has the highest row number.
 */
export type Gravity = boolean;
/**
 * Not with gravity.
 */
export type OpeningRule = "swap2" | null;
export type Time =
  | null
  | {
      initial_ms: number;
      increment_ms: number;
    }
  | {
      move_ms: number;
    };
export type Rated = boolean;
export type Against = "anyone" | "humans" | "bots";
/**
 * Names a player, a game, a tournament or a seek. It can't be guessed.
 */
export type Id = string;
/**
 * Counted from 0.
 */
export type Coordinate = number;
/**
 * [row, col] pairs.
 */
export type Cells = [Coordinate, Coordinate][];
export type Level = "easy" | "medium" | "club" | "expert" | "hard";
export type What = "draw" | "rematch" | "takeback" | "challenge";
export type Format = "round_robin" | "swiss";
/**
 * What the server sends.
 */
export type ServerMessage =
  | WelcomeMessage
  | RenamedMessage
  | PreferencesMessage
  | PlayerRenamedMessage
  | ErasedMessage
  | PongMessage
  | SeekingMessage
  | LobbyMessage
  | ChallengedMessage
  | CancelledMessage
  | UnwatchedMessage
  | StateMessage
  | MovedMessage
  | DuplicateMessage
  | OverMessage
  | OfferedMessage
  | DeclinedMessage
  | WithdrawnMessage
  | RematchMessage
  | PresenceMessage
  | ClockMessage
  | TournamentMessage
  | TournamentsMessage
  | ErrorMessage;
export type Count = number;
/**
 * x moves first.
 */
export type Side = "x" | "o";
/**
 * Milliseconds until an offline side loses, when that is counting.
 */
export type Grace = number;
/**
 * The seat that must act; null unless the game is being played.
 */
export type Turn = "x" | "o" | null;
/**
 * Until a swap2 opening is over: whether that seat lays the next mark or chooses.
 */
export type Phase = "place" | "choose";
/**
 * Under renju, when the next mark is an x: the cells that it may not take.
 */
export type Forbidden = [Coordinate, Coordinate][];
/**
 * Milliseconds left of the first-move or no-clock time-out that runs for the side to move.
 */
export type Deadline = number;
/**
 * Names a player, a game, a tournament or a seek. It can't be guessed.
 */
export type Id1 = string;
/**
 * 1 for a win and 0.5 for a draw.
 */
export type Points = number;
export type Result = "x" | "o" | "draw" | "aborted";
export type Reason = "line" | "full" | "resign" | "agreed" | "time" | "abandoned" | "cancelled";
/**
 * Narrows the reason.
 */
export type Detail =
  | "no_first_move"
  | "offline"
  | "idle"
  | "left"
  | "removed"
  | "forfeit"
  | "tournament_ended"
  | "declined"
  | "lapsed"
  | "crash"
  | "hang"
  | "illegal_move";
/**
 * On a scale whose average is 0; null before any game that counts.
 */
export type Elo = number | null;
export type Code =
  | "bad_json"
  | "unknown_type"
  | "bad_field"
  | "hello_first"
  | "hello_twice"
  | "bad_token"
  | "unknown_game"
  | "not_a_player"
  | "not_started"
  | "game_over"
  | "stale_ply"
  | "not_your_turn"
  | "off_board"
  | "cell_taken"
  | "column_full"
  | "wrong_row"
  | "forbidden_move"
  | "choice_needed"
  | "seat_taken"
  | "not_over"
  | "unknown_seek"
  | "unknown_player"
  | "challenges_off"
  | "banned"
  | "name_locked"
  | "unknown_tournament"
  | "not_host"
  | "bad_code"
  | "wrong_status"
  | "too_many"
  | "rate_limited"
  | "unavailable";

/**
 * Become a new player, or with a token an old one. Answered with welcome, then a state for each unfinished game.
 */
export interface HelloRequest {
  type: "hello";
  name?: Name;
  /**
   * Fixed when the player is made.
   */
  bot?: boolean;
  token?: string;
  /**
   * For a new player on a closed server: its join code, or the id of an unused invitation.
   */
  code?: string;
  /**
   * Without it, a bot is kept out of rectangles, gravity, renju and swap2.
   */
  variants?: boolean;
}
/**
 * Change your name. Answered with renamed.
 */
export interface RenameRequest {
  type: "rename";
  name: Name;
}
/**
 * Whether others may challenge you. The server answers with the same message, on all your connections.
 */
export interface PreferencesRequest {
  type: "preferences";
  challenges: boolean;
}
/**
 * Erase yourself for good: your token, name and ratings. Answered with erased.
 */
export interface EraseRequest {
  type: "erase";
}
/**
 * Answered with pong, even before hello.
 */
export interface PingRequest {
  type: "ping";
}
/**
 * Ask for an opponent with the same settings. Answered with seeking, or with state if someone waits.
 */
export interface SeekRequest {
  type: "seek";
  size?: Size;
  rows?: Rows;
  cols?: Cols;
  k?: K;
  rule?: Rule;
  gravity?: Gravity;
  opening_rule?: OpeningRule;
  time?: Time;
  rated?: Rated;
  against?: Against;
}
/**
 * Follow the open seeks. Answered with lobby.
 */
export interface LobbyWatchRequest {
  type: "lobby_watch";
}
/**
 * Answered with unwatched.
 */
export interface LobbyUnwatchRequest {
  type: "lobby_unwatch";
}
/**
 * Take a seek from the lobby. Answered with state.
 */
export interface AcceptRequest {
  type: "accept";
  seek: Id;
}
/**
 * Make an invitation, a challenge, or a game against a built-in opponent. Answered with state.
 */
export interface CreateRequest {
  type: "create";
  size?: Size;
  rows?: Rows;
  cols?: Cols;
  k?: K;
  rule?: Rule;
  gravity?: Gravity;
  opening_rule?: OpeningRule;
  time?: Time;
  rated?: Rated;
  side?: "x" | "o" | "random";
  invite?: Id;
  moves?: Cells;
  opponent?: Level;
}
/**
 * Take the free seat of an invitation. Answered with state.
 */
export interface JoinRequest {
  type: "join";
  game: Id;
}
/**
 * Withdraw your seek, or your waiting game. Answered with cancelled.
 */
export interface CancelRequest {
  type: "cancel";
  game?: Id;
}
/**
 * Follow a game. Answered with state.
 */
export interface WatchRequest {
  type: "watch";
  game: Id;
}
/**
 * Answered with unwatched.
 */
export interface UnwatchRequest {
  type: "unwatch";
  game: Id;
}
/**
 * Answered with moved, or with duplicate for a repeat. Only under gravity may row be left out.
 */
export interface MoveRequest {
  type: "move";
  game: Id;
  row?: Coordinate;
  col: Coordinate;
  /**
   * The number this move will have. It makes a retry safe.
   */
  ply?: number;
}
/**
 * Under swap2: take a side or, at three marks, lay two more. Answered with state, to everyone.
 */
export interface ChooseRequest {
  type: "choose";
  game: Id;
  choice: "x" | "o" | "more";
}
/**
 * Answered with over.
 */
export interface ResignRequest {
  type: "resign";
  game: Id;
  /**
   * Why a bot gives up.
   */
  cause?: "crash" | "hang" | "illegal_move";
}
/**
 * Offer or accept. Answered with offered; when both sides have offered, with over or the new state.
 */
export interface OfferRequest {
  type: "offer";
  game: Id;
  what: "draw" | "rematch" | "takeback";
}
/**
 * Answered with declined.
 */
export interface DeclineRequest {
  type: "decline";
  game: Id;
  what: What;
}
/**
 * Take back an offer or a challenge of yours. Answered with withdrawn.
 */
export interface WithdrawRequest {
  type: "withdraw";
  game: Id;
  what: What;
}
/**
 * Host a round robin or a Swiss. Answered with tournament.
 */
export interface TournamentCreateRequest {
  type: "tournament_create";
  name: string;
  size?: Size;
  rows?: Rows;
  cols?: Cols;
  k?: K;
  rule?: Rule;
  gravity?: Gravity;
  opening_rule?: OpeningRule;
  time?: Time;
  rated?: Rated;
  /**
   * 1, or even. The default is 2, and for a Swiss 1.
   */
  games_per_pair?: number;
  /**
   * Each is played with both colours.
   */
  openings?: Cells[];
  format?: Format;
  rounds?: number;
  /**
   * If false, the host starts each later round of a Swiss.
   */
  auto_rounds?: boolean;
  /**
   * The time for each side's first move, in place of the server's.
   */
  first_move_ms?: number;
  /**
   * Only these may enter, each with a code.
   *
   * @minItems 1
   * @maxItems 128
   */
  roster?: [Name, ...Name[]];
}
/**
 * Enter, or with a roster's code take over that entry. Answered with tournament.
 */
export interface TournamentEnterRequest {
  type: "tournament_enter";
  tournament: Id;
  /**
   * Needed if there is a roster.
   */
  code?: string;
}
/**
 * Leave, forfeiting what is left. Answered with tournament.
 */
export interface TournamentLeaveRequest {
  type: "tournament_leave";
  tournament: Id;
}
/**
 * Follow a tournament. Answered with tournament.
 */
export interface TournamentWatchRequest {
  type: "tournament_watch";
  tournament: Id;
}
/**
 * Answered with unwatched.
 */
export interface TournamentUnwatchRequest {
  type: "tournament_unwatch";
  tournament: Id;
}
/**
 * Host only. Answered with tournament.
 */
export interface TournamentStartRequest {
  type: "tournament_start";
  tournament: Id;
}
/**
 * Host only: start no more games. Answered with tournament.
 */
export interface TournamentPauseRequest {
  type: "tournament_pause";
  tournament: Id;
}
/**
 * Host only. Answered with tournament.
 */
export interface TournamentResumeRequest {
  type: "tournament_resume";
  tournament: Id;
}
/**
 * Host only: finish it where it stands. Answered with tournament.
 */
export interface TournamentCancelRequest {
  type: "tournament_cancel";
  tournament: Id;
}
/**
 * Host only: put an entrant out for good. Answered with tournament.
 */
export interface TournamentRemoveRequest {
  type: "tournament_remove";
  tournament: Id;
  player: Id;
}
/**
 * Host only: rename an entrant in this tournament. Answered with tournament.
 */
export interface TournamentRenameRequest {
  type: "tournament_rename";
  tournament: Id;
  player: Id;
  name: Name;
}
/**
 * Host only: start the round that awaits it. Answered with tournament.
 */
export interface TournamentNextRoundRequest {
  type: "tournament_next_round";
  tournament: Id;
}
/**
 * Host only: replace the code of one name on the roster, or of all. Answered with tournament.
 */
export interface TournamentNewCodeRequest {
  type: "tournament_new_code";
  tournament: Id;
  name?: Name;
}
/**
 * Host only: those in waiting_for forfeit now, and play goes on. Answered with tournament.
 */
export interface TournamentForfeitAbsentRequest {
  type: "tournament_forfeit_absent";
  tournament: Id;
}
/**
 * List the tournaments that you host or entered. Answered with tournaments.
 */
export interface TournamentListRequest {
  type: "tournament_list";
  /**
   * The next of the page before.
   */
  cursor?: string;
}
/**
 * Who you are. Keep the token: it is the only credential.
 */
export interface WelcomeMessage {
  type: "welcome";
  protocol: 1;
  player: Player;
  token: string;
  /**
   * Whether others may challenge you.
   */
  challenges: boolean;
  /**
   * The server's owner chose your name, and you cannot change it.
   */
  name_locked?: boolean;
  /**
   * Newcomers need a code or an invitation.
   */
  needs_join_code?: boolean;
  /**
   * The open ones, by you or to you.
   */
  rematch_offers?: {
    game: Id;
    by: Player;
    to: Player;
  }[];
  /**
   * Your unfinished games, waiting ones too.
   */
  games: Id[];
}
export interface Player {
  id: Id;
  name: Name;
  bot: boolean;
  /**
   * The player is gone, and the name stands in for theirs.
   */
  erased?: boolean;
}
/**
 * Sent to all of the player's connections.
 */
export interface RenamedMessage {
  type: "renamed";
  player: Player;
  /**
   * The server's owner chose your name, and you cannot change it.
   */
  name_locked?: boolean;
}
/**
 * Whether others may challenge you. The server answers with the same message, on all your connections.
 */
export interface PreferencesMessage {
  type: "preferences";
  challenges: boolean;
}
/**
 * Someone whom you play, watch or have just played has a new name.
 */
export interface PlayerRenamedMessage {
  type: "player_renamed";
  player: Player;
}
/**
 * You or the server's owner erased your player. Each of its connections gets this, and is closed.
 */
export interface ErasedMessage {
  type: "erased";
}
/**
 * Comes after all earlier output, unless storage is down.
 */
export interface PongMessage {
  type: "pong";
}
/**
 * Your seek waits for an opponent.
 */
export interface SeekingMessage {
  type: "seeking";
  seek: Id;
  size: Size;
  rows: Rows;
  cols: Cols;
  k: K;
  rule: Rule;
  gravity: Gravity;
  opening_rule: OpeningRule;
  time: Time;
  rated: Rated;
  against: Against;
}
/**
 * The open seeks, and how many players are online.
 */
export interface LobbyMessage {
  type: "lobby";
  /**
   * @maxItems 50
   */
  seeks: OpenSeek[];
  seek_count: Count;
  online: Count;
}
export interface OpenSeek {
  seek: Id;
  player: Player;
  size: Size;
  rows: Rows;
  cols: Cols;
  k: K;
  rule: Rule;
  gravity: Gravity;
  opening_rule: OpeningRule;
  time: Time;
  rated: Rated;
  against: Against;
}
/**
 * A player challenges you. Answer with join or decline. It comes again after each welcome.
 */
export interface ChallengedMessage {
  type: "challenged";
  game: Id;
  player: Player;
  size: Size;
  rows: Rows;
  cols: Cols;
  k: K;
  rule: Rule;
  gravity: Gravity;
  opening_rule: OpeningRule;
  time: Time;
  rated: Rated;
  side: Side;
  moves?: Cells;
}
/**
 * The seek, or the named game, is withdrawn.
 */
export interface CancelledMessage {
  type: "cancelled";
  game?: Id;
}
/**
 * You no longer follow the game, the tournament or, with neither, the lobby.
 */
export interface UnwatchedMessage {
  type: "unwatched";
  game?: Id;
  tournament?: Id;
}
/**
 * Everything about a game. It replaces what you held.
 */
export interface StateMessage {
  type: "state";
  game: Id;
  size: Size;
  rows: Rows;
  cols: Cols;
  k: K;
  rule: Rule;
  gravity: Gravity;
  opening_rule: OpeningRule;
  time: Time;
  rated: Rated;
  kind: "paired" | "invited" | "computer" | "tournament";
  /**
   * Unix time in milliseconds.
   */
  created_at: number;
  /**
   * Unix time in milliseconds, once it is over.
   */
  ended_at?: number;
  status: "waiting" | "playing" | "over";
  players: {
    x: Seat | null;
    o: Seat | null;
  };
  invited?: Player;
  /**
   * null for a watcher.
   */
  you: "x" | "o" | null;
  moves: Cells;
  ply: Count;
  turn: Turn;
  phase?: Phase;
  forbidden?: Forbidden;
  clock: Clock | null;
  deadline_ms?: Deadline;
  offers: {
    what: What;
    side: Side;
  }[];
  takebacks?: Count;
  /**
   * How many of the moves were given.
   */
  opening?: number;
  tournament?: Id;
  rematch?: Id;
  rematch_of?: Id;
  opener?: Id1;
  /**
   * How long each move took. Only /api/games/ID gives it.
   */
  times_ms?: Count[];
  /**
   * Points from the earlier games of a rematch series.
   */
  score?: {
    x: Points;
    o: Points;
  };
  result?: Result;
  reason?: Reason;
  detail?: Detail;
  line?: Cells;
  ratings?: Ratings;
}
/**
 * A player with presence. Only a built-in opponent has a level.
 */
export interface Seat {
  id: Id;
  name: Name;
  bot: boolean;
  /**
   * The player is gone, and the name stands in for theirs.
   */
  erased?: boolean;
  online: boolean;
  level?: Level;
  grace_ms?: Grace;
}
/**
 * Milliseconds left, as of sending.
 */
export interface Clock {
  x: Count;
  o: Count;
  running: boolean;
}
export interface Ratings {
  x: Rating;
  o: Rating;
}
/**
 * Glicko-2, after this game.
 */
export interface Rating {
  rating: number;
  change: number;
  deviation: number;
  provisional: boolean;
}
/**
 * A move, already on disk.
 */
export interface MovedMessage {
  type: "moved";
  game: Id;
  ply: number;
  side: Side;
  row: Coordinate;
  col: Coordinate;
  turn: Turn;
  phase?: Phase;
  forbidden?: Forbidden;
  clock?: Clock;
  deadline_ms?: Deadline;
}
/**
 * You had already made this move.
 */
export interface DuplicateMessage {
  type: "duplicate";
  game: Id;
  ply: number;
}
/**
 * The game has ended. line is the whole winning run.
 */
export interface OverMessage {
  type: "over";
  game: Id;
  result: Result;
  reason: Reason;
  detail?: Detail;
  line?: Cells;
  clock?: Clock;
  ratings?: Ratings;
}
/**
 * A side offers a draw or a rematch, or asks to take back a move.
 */
export interface OfferedMessage {
  type: "offered";
  game: Id;
  what: What;
  player?: Player;
  side: Side;
}
/**
 * A side turns the offer down.
 */
export interface DeclinedMessage {
  type: "declined";
  game: Id;
  what: What;
  side: Side;
}
/**
 * An offer or a challenge no longer stands.
 */
export interface WithdrawnMessage {
  type: "withdrawn";
  game: Id;
  what: What;
  side: Side;
  /**
   * Its maker started another game.
   */
  lapsed?: true;
}
/**
 * Tells a game's watchers that its rematch has started.
 */
export interface RematchMessage {
  type: "rematch";
  game: Id;
  rematch: Id;
}
/**
 * A side's first connection opened, or its last one closed.
 */
export interface PresenceMessage {
  type: "presence";
  game: Id;
  side: Side;
  online: boolean;
  grace_ms?: Grace;
  deadline_ms?: Deadline;
}
/**
 * Because of downtime, the clocks stopped, started or were set back.
 */
export interface ClockMessage {
  type: "clock";
  game: Id;
  clock: Clock;
  deadline_ms?: Deadline;
}
/**
 * Everything about a tournament. It replaces what you held.
 */
export interface TournamentMessage {
  type: "tournament";
  tournament: Id;
  name: string;
  size: Size;
  rows: Rows;
  cols: Cols;
  k: K;
  rule: Rule;
  gravity: Gravity;
  opening_rule: OpeningRule;
  time: Time;
  rated: Rated;
  status: "open" | "running" | "paused" | "finished";
  paused_by?: "host" | "offline";
  host: {
    id: Id;
    name: Name;
  };
  games_per_pair: number;
  openings: Cells[];
  games_played: Count;
  games_total: Count;
  /**
   * The games now running.
   */
  live: Id[];
  /**
   * Best first.
   */
  standings: Standing[];
  format: Format;
  /**
   * If false, the host starts each later round of a Swiss.
   */
  auto_rounds: boolean;
  rounds?: number;
  /**
   * A Swiss's present round; 0 before the start.
   */
  round?: number;
  /**
   * The present round's, with the sides of each pair's first game.
   */
  pairings?: {
    x: Id;
    o: Id;
  }[];
  bye?: Id;
  /**
   * The round is over, and the host must start the next.
   */
  awaits_next_round?: true;
  /**
   * The time for each side's first move, in place of the server's.
   */
  first_move_ms?: number;
  /**
   * Of games_played, those that were abandoned or never started.
   */
  games_forfeited: number;
  /**
   * Of games_played, those that count in Elo.
   */
  distinct_games: number;
  /**
   * Of games_played, those with the players, sides, moves and result of an earlier one.
   */
  repeated_games: number;
  /**
   * With two entrants: how far player leads the other.
   */
  head_to_head?: {
    player: Id;
    elo: number;
    elo_low: number;
    elo_high: number;
    /**
     * Pairs of games, by the half points that player scored: 0 to 4.
     */
    pairs: Count[];
    /**
     * Unpaired games, by half points: 0 to 2.
     */
    singles: Count[];
  };
  /**
   * The absent entrants that play waits for.
   */
  waiting_for?: Id[];
  /**
   * How much longer they are waited for.
   */
  forfeit_in_ms?: number;
  roster?: Name[];
  /**
   * The roster's names that have no row.
   */
  not_entered?: Name[];
  /**
   * Only the host gets these.
   */
  codes?: {
    name: Name;
    code: string;
  }[];
}
export interface Standing {
  rank: number;
  player: Seat;
  state: "ready" | "playing" | "offline" | "stalled" | "left" | "removed";
  points: Points;
  wins: Count;
  draws: Count;
  losses: Count;
  sonneborn_berger: number;
  elo: Elo;
  elo_low: Elo;
  elo_high: Elo;
  /**
   * The entrant is playing a game from outside this tournament.
   */
  busy?: true;
  last_error: {
    code: Code;
    message: string;
  } | null;
  forfeit_wins: Count;
  forfeit_losses: Count;
  /**
   * Of wins, those that the opponent lost in one of the ways in lost_by.
   */
  fault_wins: number;
  /**
   * Of losses, those with these causes.
   */
  lost_by: {
    time: Count;
    crash: Count;
    hang: Count;
    illegal_move: Count;
  };
  byes: Count;
  /**
   * The sum of its opponents' points.
   */
  buchholz: number;
  /**
   * Why it last lost off the board, until it plays a game through.
   */
  last_fault?: "time" | "crash" | "hang" | "illegal_move" | "no_first_move" | "offline" | "idle";
  /**
   * The players that held this entry before.
   */
  former_ids?: Id[];
}
/**
 * Up to 50 of your tournaments, newest first.
 */
export interface TournamentsMessage {
  type: "tournaments";
  tournaments: {
    tournament: Id;
    name: string;
    status: "open" | "running" | "paused" | "finished";
    hosted: boolean;
    /**
     * Unix time in milliseconds.
     */
    created_at: number;
  }[];
  next: string | null;
}
/**
 * The request changed nothing, and the connection stays open.
 */
export interface ErrorMessage {
  type: "error";
  code: Code;
  /**
   * A sentence for people.
   */
  message: string;
  /**
   * The type of the request.
   */
  request?: string;
  /**
   * The field at fault.
   */
  field?: string;
  game?: string;
  tournament?: string;
  /**
   * Send the request again after this long.
   */
  retry_ms?: number;
}
