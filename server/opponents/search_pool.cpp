#include "server/opponents/search_pool.hpp"

#include <algorithm>

namespace inarow {
namespace {

using std::chrono::steady_clock;

constexpr std::size_t max_waiting_moves = 2048;
constexpr std::size_t max_waiting_reviews = 8;
constexpr std::size_t reviews_kept = 64;
constexpr int niceness = 10;
constexpr Millis review_time(2000);
constexpr Millis glance(2);

}  // namespace

SearchPool::SearchPool(std::size_t threads, Post post, std::function<void(const SearchResult&)> searched)
    : post_(std::move(post)),
      searched_(std::move(searched)),
      searchers_(threads),
      players_(threads, max_waiting_moves, niceness),
      reviewers_(1, max_waiting_reviews, niceness) {}

void SearchPool::think(SearchJob job) {
  const Instant due = job.deadline;
  players_.add(due, [this, job = std::move(job)](std::size_t worker, std::size_t waiting) {
    if (steady_clock::now() >= job.useless_after) return;
    post_([this, result = run(job, worker, waiting)] { searched_(result); });
  });
}

SearchResult SearchPool::run(const SearchJob& job, std::size_t worker, std::size_t waiting) {
  search::Searcher& searcher = searchers_[worker];
  // The time left is shared with those who wait, so under load everyone thinks less and nobody is late.
  const auto sharers = static_cast<Duration::rep>(1 + (waiting + searchers_.size() - 1) / searchers_.size());
  const Instant now = steady_clock::now();
  const search::Budget budget{now + std::max<Duration>(glance, (job.deadline - now) / sharers), &stopping_};

  SearchResult result{job.game, job.ticket};
  // An offer may come while this runs, so the question always gets a glance.
  const search::Budget for_draw = job.draw_offered ? budget : search::Budget{now + glance, &stopping_};
  result.accepts_draw = searcher.cannot_win(job.rules, job.moves, job.side, for_draw);
  if (side_after(static_cast<int>(job.moves.size())) == job.side) {
    result.move = searcher.choose(job.rules, job.moves, job.level, budget, job.seed);
  }
  return result;
}

void SearchPool::review(const message::State& finished, Answer<Reviews> answer) {
  const GameNumber game = finished.game.number;
  const auto recent = std::ranges::find(recent_reviews_, game, &std::pair<GameNumber, Reviews>::first);
  if (recent != recent_reviews_.end()) {
    answer(recent->second);
    return;
  }
  const auto job = [this, game, rules = finished.settings.rules, moves = finished.moves](std::size_t,
                                                                                         std::size_t) {
    const search::Budget budget{steady_clock::now() + review_time, &stopping_};
    post_([this, game, reviews = reviewer_.review(rules, moves, budget)] { reviewed(game, reviews); });
  };
  if (awaiting_review_.contains(game) || reviewers_.add(steady_clock::now(), job)) {
    awaiting_review_[game].push_back(std::move(answer));
  } else {
    answer(std::nullopt);
  }
}

void SearchPool::reviewed(GameNumber game, const Reviews& reviews) {
  if (recent_reviews_.size() == reviews_kept) recent_reviews_.pop_front();
  recent_reviews_.emplace_back(game, reviews);
  const auto waiting = awaiting_review_.extract(game);
  for (const auto& answer : waiting.mapped()) answer(reviews);
}

}  // namespace inarow
