// What the HTTP API needs of the past: committed games, ratings and reviews, all answered later.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "engine/search/searcher.hpp"
#include "protocol/tournament_messages.hpp"
#include "server/play/store.hpp"

namespace inarow {

// Called on the thread that asked; with nothing if the answer cannot be had right now.
template <class Value>
using Answer = std::function<void(std::optional<Value>)>;

struct GameQuery {
  std::optional<GameId> game;  // just this one, started or not
  std::optional<Status> status;
  std::optional<PlayerId> player;
  std::optional<Number> cursor;
  int limit = 1;
};

struct GamePage {
  std::vector<message::State> games;
  std::optional<Number> next;
};

struct LeaderboardQuery {
  Rules rules;
  std::optional<bool> bots;
  int limit = 1;
};

struct Leader {
  message::PlayerCard player;
  Rating rating;
};

struct ResultPage {
  bool found = false;
  std::vector<message::TournamentGame> games;
  Number next = 0;
};

class History {
 public:
  virtual ~History() = default;

  virtual void games(const GameQuery& query, Answer<GamePage> answer) = 0;
  virtual void leaderboard(const LeaderboardQuery& query, Answer<std::vector<Leader>> answer) = 0;
  virtual void results(TournamentId tournament, Number after, Answer<ResultPage> answer) = 0;
};

class Analyst {
 public:
  virtual ~Analyst() = default;

  virtual void review(const message::State& finished, Answer<std::vector<search::Review>> answer) = 0;
};

// Runs a task on the thread that owns the `Hall`. Any thread may call it.
using Post = std::function<void(std::function<void()>)>;

}  // namespace inarow
