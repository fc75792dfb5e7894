#include "server/opponents/review_pool.hpp"

#include <algorithm>
#include <utility>

namespace inarow {
namespace {

using std::chrono::steady_clock;

constexpr std::size_t max_waiting_games = 256;
constexpr std::size_t max_recent_games = 64;
constexpr Duration min_analysis_time = Millis(20);
constexpr Duration full_analysis_time = Millis(900);
constexpr Duration usual_review_time = std::chrono::seconds(2);

constexpr Sharing review_sharing{
    .threads = 1, .spare_threads = 1, .max_waiting = max_waiting_games, .turn_length = usual_review_time};

}  // namespace

ReviewPool::ReviewPool(Post post, Duration longest_wait)
    : post_(std::move(post)),
      longest_wait_(longest_wait),
      searchers_(review_sharing.all_threads()),
      quick_thread_({.max_waiting = max_waiting_games}),
      search_threads_(review_sharing) {}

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

void ReviewPool::analyse(const Rules& rules, std::vector<Cell> moves, const std::string& address,
                         Answer<search::Analysis> answer) {
  // The answer holds a connection, so it never leaves the askers' thread.
  const std::uint64_t ticket = ++last_ticket_;
  analysis_answers_.emplace(ticket, std::move(answer));
  const auto reply = [this, ticket](const std::optional<search::Analysis>& analysis) {
    analysis_answers_.extract(ticket).mapped()(analysis);
  };
  const Instant due = steady_clock::now() + longest_wait_;
  add_task(rules, {.address = address, .dropped = [reply] { reply(std::nullopt); }},
           [this, rules, moves = std::move(moves), due, reply](search::Searcher& searcher, Turn turn) {
             const Instant now = steady_clock::now();
             const auto share = std::chrono::duration_cast<Duration>((due - now) * turn.share);
             const search::Budget budget{now + std::clamp(share, min_analysis_time, full_analysis_time),
                                         &stopping_};
             post_([reply, analysis = searcher.analyse(rules, moves, budget)] { reply(analysis); });
           });
}

void ReviewPool::enqueue(const Wanted& wanted, const std::string& address) {
  const auto give_up = [this, wanted, address] { refuse(*wanted, address); };
  const Instant due = steady_clock::now() + longest_wait_;
  add_task(wanted->rules, {.address = address, .dropped = give_up},
           [this, wanted, due, give_up](search::Searcher& searcher, Turn /*turn*/) {
             if (steady_clock::now() > due) return post_(give_up);
             if (wanted->started.exchange(true)) return;
             post_([this, wanted, reviews = searcher.review(wanted->rules, wanted->moves, &stopping_)] {
               reviewed(*wanted, reviews);
             });
           });
}

void ReviewPool::add_task(const Rules& rules, FairTask task,
                          std::function<void(search::Searcher&, Turn)> work) {
  const bool is_quick = search::is_solved(rules);
  task.run = [this, is_quick, work = std::move(work)](Turn turn) {
    work(is_quick ? quick_searcher_ : searchers_[turn.slot], turn);
  };
  (is_quick ? quick_thread_ : search_threads_).add(std::move(task));
}

void ReviewPool::reviewed(WantedReview& wanted, const Reviews& reviews) {
  if (!search::is_solved(wanted.rules)) {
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
