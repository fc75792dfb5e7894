#include "server/store/threaded_history.hpp"

#include <fmt/core.h>

#include <chrono>
#include <memory>
#include <utility>

#include "server/play/time/time.hpp"

namespace inarow {
namespace {

constexpr std::size_t max_waiting_queries = 1024;

std::int64_t unix_ms_now() {
  return std::chrono::duration_cast<Millis>(std::chrono::system_clock::now().time_since_epoch()).count();
}

}  // namespace

ThreadedHistory::ThreadedHistory(Queries& database, Post post)
    : database_(database), post_(std::move(post)), reader_(max_waiting_queries, 0) {}

template <class Value>
void ThreadedHistory::ask(std::function<Value()> query, Answer<Value> answer) {
  // The answer holds the asker's objects, so it is only ever touched, and let go of, on their thread.
  const std::uint64_t ticket = ++last_ticket_;
  auto value = std::make_shared<std::optional<Value>>();
  answers_[ticket] = [value, answer = std::move(answer)] { answer(std::move(*value)); };
  const auto reply = [this, ticket] { post_([this, ticket] { answers_.extract(ticket).mapped()(); }); };
  if (answers_.size() > max_waiting_queries) {
    reply();
    return;
  }

  const Worker::Job job = [this, query = std::move(query), value, reply] {
    try {
      *value = query();
    } catch (const std::exception& error) {
      failures_.report(fmt::format("a history query failed: {}", error.what()));
    }
    reply();
  };
  if (!reader_.add(job)) reply();
}

void ThreadedHistory::games(const GameQuery& query, Answer<GamePage> answer) {
  ask<GamePage>([this, query] { return database_.games(query); }, std::move(answer));
}

void ThreadedHistory::leaderboard(const LeaderboardQuery& query, Answer<LeaderPage> answer) {
  ask<LeaderPage>([this, query] { return database_.leaderboard(query, unix_ms_now()); }, std::move(answer));
}

void ThreadedHistory::profile(PlayerId player, Answer<Profile> answer) {
  ask<Profile>([this, player] { return database_.profile(player, unix_ms_now()); }, std::move(answer));
}

void ThreadedHistory::players(const PlayerQuery& query, Answer<PlayerPage> answer) {
  ask<PlayerPage>([this, query] { return database_.players(query); }, std::move(answer));
}

void ThreadedHistory::results(TournamentId tournament, std::int64_t after, Answer<ResultPage> answer) {
  ask<ResultPage>([=, this] { return database_.results(tournament, after); }, std::move(answer));
}

void ThreadedHistory::export_games(TournamentId tournament, std::int64_t after, Answer<ExportPage> answer) {
  ask<ExportPage>([=, this] { return database_.export_games(tournament, after); }, std::move(answer));
}

}  // namespace inarow
