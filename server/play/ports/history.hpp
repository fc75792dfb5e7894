// What the HTTP API needs of the past: committed games, ratings and results, all answered later.
#pragma once

#include <cstdint>
#include <optional>
#include <tuple>
#include <vector>

#include "protocol/tournament_messages.hpp"
#include "server/play/ports/answer.hpp"
#include "server/play/ports/stored_player.hpp"

namespace inarow {

// Both are newest first. A list by end holds only games that are over.
enum class GameOrder : std::uint8_t { started, ended };

enum class PlayerResult : std::uint8_t { won, lost, drew };

// A list holds the started games that pass every filter given.
struct GameQuery {
  // A page ends once it has looked at this many games, so it may be short, or empty, and still have a `next`.
  static constexpr int max_games_examined = 5000;

  std::optional<GameId> game;  // just this one, started or not
  std::optional<Status> status;
  std::optional<PlayerId> player;
  std::optional<GameNumber> cursor;  // the `next` of the page before
  int limit = 1;
  GameOrder order = GameOrder::started;
  std::optional<Rules> variant;
  std::optional<bool> rated;
  std::optional<PlayerResult> result;  // `player`'s
  std::vector<GameId> among;           // if there are any: just these, in this order and on one page
};

struct GamePage {
  std::vector<message::State> games;
  std::optional<GameNumber> next;
};

// Where a rating stands on its leaderboard: the established before the provisional, then best first, then the
// older player first.
struct Place {
  bool provisional = false;
  double rating = 0;
  PlayerNumber player{};

  // Whether it ranks first.
  bool operator<(const Place& other) const {
    return std::tuple(provisional, -rating, player) <
           std::tuple(other.provisional, -other.rating, other.player);
  }
};

struct LeaderboardQuery {
  Rules rules;
  std::optional<bool> bots;
  int limit = 1;
  std::optional<Place> after;      // the `next` of the page before
  std::optional<PlayerId> player;  // whose row is wanted, wherever it is
};

struct Leader {
  message::PlayerCard player;
  Rating rating;
  std::int64_t rank = 0;
};

struct LeaderPage {
  std::vector<Leader> leaders;
  std::optional<Place> next;
  std::optional<Leader> player;
};

// Of a player's finished games, without the aborted and those that were never started.
struct ResultCounts {
  std::int64_t won = 0;
  std::int64_t lost = 0;
  std::int64_t drawn = 0;
};

struct RankedRating {
  Rules variant;
  Rating rating;
  std::optional<std::int64_t> rank;  // unless the player is banned
};

struct Profile {
  static constexpr int max_ratings = 50;

  bool found = false;
  message::PlayerCard player;
  bool takes_challenges = true;
  bool banned = false;
  ResultCounts results;
  std::vector<RankedRating> ratings;  // the most played first
};

// For the owner. An id finds its player alone; other text finds the names that hold it.
struct PlayerQuery {
  static constexpr std::size_t max_players = 200;

  std::string text;
  bool only_banned = false;
};

struct PlayerPage {
  std::vector<StoredPlayer> players;  // without ratings; exact names first, then the newest
  bool more = false;
};

struct ResultPage {
  bool found = false;
  std::vector<message::TournamentGame> games;
  std::int64_t next = 0;  // a sequence number in the tournament's log
};

// A tournament's finished games in full, in the order of its results.
struct ExportPage {
  bool found = false;
  std::vector<message::State> games;
  std::optional<std::int64_t> next;  // unset on the last page
};

class History {
 public:
  virtual ~History() = default;

  virtual void games(const GameQuery& query, Answer<GamePage> answer) = 0;
  virtual void leaderboard(const LeaderboardQuery& query, Answer<LeaderPage> answer) = 0;
  virtual void profile(PlayerId player, Answer<Profile> answer) = 0;
  virtual void players(const PlayerQuery& query, Answer<PlayerPage> answer) = 0;
  virtual void results(TournamentId tournament, std::int64_t after, Answer<ResultPage> answer) = 0;
  virtual void export_games(TournamentId tournament, std::int64_t after, Answer<ExportPage> answer) = 0;
};

}  // namespace inarow
