#include "server/opponents/review_pool.hpp"

#include <algorithm>
#include <utility>

namespace inarow {
namespace {

using std::chrono::steady_clock;

constexpr std::size_t max_waiting_games = 256;
constexpr std::size_t max_recent_games = 64;
constexpr Duration min_review_time = Millis(20);
constexpr Duration full_review_time = std::chrono::seconds(2);
// Reviews are shortened to end by then. It is half of the time that an HTTP response may take.
constexpr Duration longest_wait = std::chrono::seconds(15);

constexpr Sharing search_sharing{
    .threads = 1, .spare_threads = 1, .max_waiting = max_waiting_games, .turn_length = full_review_time};

}  // namespace

ReviewPool::ReviewPool(Post post)
    : post_(std::move(post)),
      searchers_(search_sharing.all_threads()),
      quick_thread_({.max_waiting = max_waiting_games}),
      search_threads_(search_sharing) {}

void ReviewPool::review(const message::State& finished, const std::string& address, Answer<Reviews> answer) {
  const GameNumber game = finished.game.number;
  const auto recent = std::ranges::find(recent_, game, &ReviewedGame::game);
  if (recent != recent_.end()) return answer(recent->reviews);

  Wanted& entry = wanted_[game];
  if (!entry) {
    entry = std::make_shared<WantedReview>();
    entry->game = game;
    entry->rules = finished.settings.rules;
    entry->moves = finished.moves;
  }
  const Wanted wanted = entry;  // a full queue may erase the entry
  auto& answers = wanted->answers[address];
  answers.push_back(std::move(answer));
  if (answers.size() == 1 && !wanted->started) enqueue(wanted, address);
}

void ReviewPool::enqueue(const Wanted& wanted, const std::string& address) {
  FairTask task{.address = address, .dropped = [this, wanted, address] { refuse(*wanted, address); }};
  if (search::is_solved(wanted->rules)) {
    task.run = [this, wanted](Turn /*turn*/) { run(wanted, quick_searcher_, full_review_time); };
    return quick_thread_.add(std::move(task));
  }
  task.run = [this, wanted, due = steady_clock::now() + longest_wait](Turn turn) {
    const auto share = std::chrono::duration_cast<Duration>((due - steady_clock::now()) * turn.share);
    run(wanted, searchers_[turn.slot], std::clamp(share, min_review_time, full_review_time));
  };
  search_threads_.add(std::move(task));
}

void ReviewPool::run(const Wanted& wanted, search::Searcher& searcher, Duration time) {
  if (wanted->started.exchange(true)) return;
  const search::Budget budget{steady_clock::now() + time, &stopping_};
  Reviews reviews = searcher.review(wanted->rules, wanted->moves, budget);
  // One that a backlog cut short must not stand in for the full review that a later asker could have.
  const bool cut_short = time < full_review_time && steady_clock::now() >= budget.deadline;
  const bool worth_keeping = !cut_short && !search::is_solved(wanted->rules);
  post_([this, wanted, reviews = std::move(reviews), worth_keeping] {
    reviewed(*wanted, reviews, worth_keeping);
  });
}

void ReviewPool::reviewed(WantedReview& wanted, const Reviews& reviews, bool worth_keeping) {
  if (worth_keeping) {
    if (recent_.size() == max_recent_games) recent_.pop_front();
    recent_.push_back({wanted.game, reviews});
  }
  wanted_.erase(wanted.game);
  for (const auto& [address, answers] : std::exchange(wanted.answers, {})) {
    for (const auto& answer : answers) answer(reviews);
  }
}

void ReviewPool::refuse(WantedReview& wanted, const std::string& address) {
  // Another address's turn has come, and its search answers everyone.
  if (wanted.started) return;
  const auto refused = wanted.answers.extract(address);
  if (wanted.answers.empty()) wanted_.erase(wanted.game);
  for (const auto& answer : refused.mapped()) answer(std::nullopt);
}

}  // namespace inarow
