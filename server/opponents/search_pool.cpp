#include "server/opponents/search_pool.hpp"

#include <algorithm>

#include "server/opponents/priority.hpp"

namespace inarow {
namespace {

using std::chrono::steady_clock;

constexpr std::size_t max_waiting_jobs = 2048;
constexpr Millis min_search_time(2);

}  // namespace

SearchPool::SearchPool(std::size_t threads, Post post, std::function<void(const SearchResult&)> searched)
    : post_(std::move(post)),
      searched_(std::move(searched)),
      searchers_(threads),
      threads_(threads, max_waiting_jobs, search_niceness) {}

void SearchPool::think(SearchJob job) {
  const Instant due = steady_clock::now() + job.think;
  const Instant useless_at = steady_clock::now() + job.useless_after;
  threads_.add(due, [this, due, useless_at, job = std::move(job)](std::size_t thread, std::size_t waiting) {
    if (steady_clock::now() >= useless_at) return;
    post_([this, result = run(job, due, thread, waiting)] { searched_(result); });
  });
}

SearchResult SearchPool::run(const SearchJob& job, Instant due, std::size_t thread, std::size_t waiting) {
  search::Searcher& searcher = searchers_[thread];
  // The time left is shared with those who wait, so under load everyone thinks less and nobody is late.
  const auto sharers = static_cast<Duration::rep>(1 + (waiting + searchers_.size() - 1) / searchers_.size());
  const Instant now = steady_clock::now();
  const search::Budget budget{now + std::max<Duration>(min_search_time, (due - now) / sharers), &stopping_};

  SearchResult result{job.game, job.ticket};
  // An offer may come while this runs, so the question always gets a short search.
  const search::Budget for_draw =
      job.draw_offered ? budget : search::Budget{now + min_search_time, &stopping_};
  result.accepts_draw = searcher.cannot_win(job.rules, job.moves, job.side, for_draw);
  if (side_after(static_cast<int>(job.moves.size())) == job.side) {
    result.move = searcher.choose(job.rules, job.moves, job.level, budget, job.seed);
  }
  return result;
}

}  // namespace inarow
