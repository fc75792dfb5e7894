#include "server/opponents/search_pool.hpp"

#include <algorithm>

namespace inarow {
namespace {

using std::chrono::steady_clock;

constexpr std::size_t max_waiting_jobs = 2048;
constexpr Millis min_search_time(2);

constexpr Sharing search_sharing(std::size_t threads) {
  return {
      .threads = threads, .spare_threads = 3, .max_waiting = max_waiting_jobs, .turn_length = Millis(100)};
}

void act(const SearchJob& job, search::Searcher& searcher, const search::Budget& budget,
         SearchResult& result) {
  if (job.phase == Phase::choose) {
    result.choice = searcher.choose_side(job.rules, job.moves, job.level, budget, job.seed);
  } else if (job.phase == Phase::place) {
    result.move = searcher.lay(job.rules, job.moves, job.level, budget, job.seed);
  } else {
    result.move = searcher.choose(job.rules, job.moves, job.level, budget, job.seed);
  }
}

}  // namespace

SearchPool::SearchPool(std::size_t threads, Post post, std::function<void(const SearchResult&)> searched)
    : post_(std::move(post)),
      searched_(std::move(searched)),
      searchers_(search_sharing(threads).all_threads()),
      quick_thread_({.max_waiting = max_waiting_jobs}),
      search_threads_(search_sharing(threads)) {}

void SearchPool::think(SearchJob job) {
  const Instant asked = steady_clock::now();
  FairTask task{.address = job.address};
  if (!job.is_to_act || search::moves_at_once(job.rules, job.level)) {
    // Small boards first, since the largest cost a hundred times as much.
    task.rank = job.rules.size;
    task.run = [this, asked, job = std::move(job)](Turn /*turn*/) {
      answer(job, asked, quick_searcher_, Instant::max());
    };
    return quick_thread_.add(std::move(task));
  }

  const Instant due = asked + job.think;
  task.rank = due.time_since_epoch().count();
  task.run = [this, asked, due, job = std::move(job)](Turn turn) {
    const Instant now = steady_clock::now();
    const auto share = std::chrono::duration_cast<Duration>((due - now) * turn.share);
    answer(job, asked, searchers_[turn.slot], now + std::max<Duration>(min_search_time, share));
  };
  search_threads_.add(std::move(task));
}

void SearchPool::answer(const SearchJob& job, Instant asked, search::Searcher& searcher, Instant deadline) {
  if (steady_clock::now() - asked >= job.useless_after) return;
  const search::Budget budget{deadline, &stopping_};
  SearchResult result{job.game, job.ticket};
  // An offer may come while this runs, so the question is answered even if none is open.
  // While the sides are not settled, it has no view on one.
  result.accepts_draw = !job.phase && searcher.cannot_win(job.rules, job.moves, job.side, budget);
  if (job.is_to_act) act(job, searcher, budget, result);
  post_([this, result] { searched_(result); });
}

}  // namespace inarow
