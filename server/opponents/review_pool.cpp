#include "server/opponents/review_pool.hpp"

#include <algorithm>

#include "server/opponents/priority.hpp"

namespace inarow {
namespace {

using std::chrono::steady_clock;

constexpr std::size_t max_waiting_games = 8;
constexpr std::size_t max_recent_games = 64;
constexpr Millis review_time(2000);

}  // namespace

ReviewPool::ReviewPool(Post post) : post_(std::move(post)), thread_(1, max_waiting_games, search_niceness) {}

void ReviewPool::review(const message::State& finished, const std::string& /*address*/,
                        Answer<Reviews> answer) {
  const GameNumber game = finished.game.number;
  const auto recent = std::ranges::find(recent_, game, &ReviewedGame::game);
  if (recent != recent_.end()) return answer(recent->reviews);

  const Rules rules = finished.settings.rules;
  const auto job = [this, game, rules, moves = finished.moves](auto /*thread*/, auto /*waiting*/) {
    const search::Budget budget{steady_clock::now() + review_time, &stopping_};
    post_([this, game, reviews = searcher_.review(rules, moves, budget)] { reviewed(game, reviews); });
  };
  if (waiting_answers_.contains(game) || thread_.add(steady_clock::now(), job)) {
    waiting_answers_[game].push_back(std::move(answer));
  } else {
    answer(std::nullopt);
  }
}

void ReviewPool::reviewed(GameNumber game, const Reviews& reviews) {
  if (recent_.size() == max_recent_games) recent_.pop_front();
  recent_.push_back({game, reviews});
  const auto waiting = waiting_answers_.extract(game);
  for (const auto& answer : waiting.mapped()) answer(reviews);
}

}  // namespace inarow
