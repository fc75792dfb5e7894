// What `play` needs of storage: whole batches, committed one at a time and in order.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "protocol/tournament_messages.hpp"
#include "server/play/addresses/ip_address.hpp"
#include "server/play/events/game_events.hpp"
#include "server/play/events/name_change.hpp"
#include "server/play/events/tournament_events.hpp"
#include "server/play/ports/stored_player.hpp"

namespace inarow {

// A page of the tournaments that a player hosts or has entered.
struct TournamentListQuery {
  PlayerNumber player{};
  std::optional<TournamentNumber> before;

  friend auto operator<=>(const TournamentListQuery&, const TournamentListQuery&) = default;
};

// What to read once a batch's changes are committed, and before any later batch's are.
struct Wanted {
  std::vector<std::string> logins;  // tokens: each brings its player's unfinished games and standing offers
  std::vector<PlayerId> players;    // each brings their standing offers
  std::vector<PlayerId> players_with_games;  // each brings all that their login would
  std::vector<GameId> games;
  std::vector<TournamentId> tournaments;
  std::vector<TournamentListQuery> tournament_lists;
  // These two each bring one small page of the games that no walking-away rule can end.
  std::optional<std::int64_t> idle_before_unix_ms;  // unfinished, and untouched since then
  std::optional<GameNumber> timed_games_after;      // being played with a clock, in order of number

  [[nodiscard]] bool empty() const {
    return logins.empty() && players.empty() && players_with_games.empty() && games.empty() &&
           tournaments.empty() && tournament_lists.empty() && !idle_before_unix_ms && !timed_games_after;
  }
};

// One more event for a log. `sequence` is its place there, counted from 0 with no gaps.
template <class Number, class Event>
struct LogChange {
  Number number{};
  int sequence = 0;
  Event event;
};

using GameChange = LogChange<GameNumber, GameEvent>;
using TournamentChange = LogChange<TournamentNumber, TournamentEvent>;

struct PlayerChange {
  StoredPlayer player;               // replaces all but the ratings that it leaves out
  std::optional<std::string> token;  // for a new player; to be stored hashed
  bool changes_rankings = false;     // their ratings leave the leaderboards, or come back
};

struct AddressBan {
  AddressRange range;
  bool banned = true;
};

// Finished games and tournaments from before a date are to be deleted, some time soon.
struct Retention {
  std::int64_t from_unix_ms = 0;
  std::int64_t now_unix_ms = 0;
};

struct Batch {
  std::vector<PlayerChange> players;
  std::vector<GameChange> games;
  std::vector<TournamentChange> tournaments;
  std::vector<NameChange> names;  // these come after all of `tournaments`
  std::vector<AddressBan> address_bans;
  Wanted wanted;
  std::optional<Retention> retention;

  void add(GameChange change) { games.push_back(std::move(change)); }
  void add(TournamentChange change) { tournaments.push_back(std::move(change)); }
  void want(GameId id) { wanted.games.push_back(id); }
  void want(TournamentId id) { wanted.tournaments.push_back(id); }

  [[nodiscard]] bool has_changes() const {
    return !players.empty() || !games.empty() || !tournaments.empty() || !names.empty() ||
           !address_bans.empty();
  }
};

// What was found of `Wanted`, with every player that the logs name. Each log is whole and replays.
struct Loaded {
  std::map<std::string, PlayerNumber> logins;
  std::map<PlayerNumber, StoredPlayer> players;
  std::map<GameNumber, GameLog> games;
  std::map<TournamentNumber, TournamentLog> tournaments;
  // Of a tournament's status, these tell only whether it is finished.
  std::map<TournamentListQuery, message::TournamentList> tournament_lists;

  // What could not be read, whether or not it exists. Asking again may help.
  Wanted failed;
  bool more_idle_games = false;
  // The `timed_games_after` for the next page, unless this was the last.
  std::optional<GameNumber> more_timed_games_after;
};

// What a server starts from.
struct Recovered {
  Loaded unfinished;  // every such tournament, and the games that a walking-away rule can end
  PlayerNumber last_player{};
  GameNumber last_game{};
  TournamentNumber last_tournament{};
  std::vector<AddressRange> banned_addresses;
};

// What a store reports, on the thread that owns the `Service`.
struct StoreListener {
  std::function<void(const Loaded&)> committed;
  std::function<void(bool works)> storage_changed;
  std::function<void()> deposed;  // another node leads, so nothing more will be committed
};

class Store {
 public:
  virtual ~Store() = default;

  // Tries until it succeeds, then reports it `committed`, never from inside this call. The batch stays
  // valid and unchanged until then.
  virtual void commit(const Batch& batch) = 0;
};

}  // namespace inarow
