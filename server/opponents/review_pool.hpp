// Reviews finished games, and analyses positions, on other threads, which the askers' addresses share. They
// are apart from the opponents' threads, so that a long review never costs a move.
#pragma once

#include <atomic>
#include <deque>
#include <map>
#include <memory>
#include <vector>

#include "server/opponents/fair_workers.hpp"
#include "server/play/ports/analyst.hpp"

namespace inarow {

class ReviewPool final : public Analyst {
 public:
  // By default, a review that begins after the longest wait still ends before its HTTP request times out.
  explicit ReviewPool(Post post, Duration longest_wait = std::chrono::seconds(20));
  ~ReviewPool() override { stopping_ = true; }

  // A recent review is given again at once, and those who ask for one game together share one search. A
  // backlog never shortens one: it is refused if it has waited too long.
  void review(const message::State& finished, const std::string& address,
              Answer<std::vector<search::Review>> answer) override;
  // A backlog shortens these.
  void analyse(const Rules& rules, std::vector<Cell> moves, const std::string& address,
               Answer<search::Analysis> answer) override;

 private:
  using Reviews = std::vector<search::Review>;

  // It waits in the line of every address that asked, and is searched in whichever reaches it first.
  struct WantedReview {
    GameNumber game{};
    Rules rules;
    std::vector<Cell> moves;
    std::atomic<bool> started = false;
    std::map<std::string, std::vector<Answer<Reviews>>> answers;  // by address; only for the askers' thread
  };
  using Wanted = std::shared_ptr<WantedReview>;

  struct ReviewedGame {
    GameNumber game;
    Reviews reviews;
  };

  void enqueue(const Wanted& wanted, const std::string& address);
  void add_task(const Rules& rules, FairTask task, std::function<void(search::Searcher&, Turn)> work);
  void reviewed(WantedReview& wanted, const Reviews& reviews);
  void refuse(WantedReview& wanted, const std::string& address);

  Post post_;
  Duration longest_wait_;
  std::map<GameNumber, Wanted> wanted_;
  std::deque<ReviewedGame> recent_;
  std::map<std::uint64_t, Answer<search::Analysis>> analysis_answers_;
  std::uint64_t last_ticket_ = 0;
  std::atomic<bool> stopping_ = false;
  search::Searcher quick_searcher_;
  std::vector<search::Searcher> searchers_;  // by slot
  FairWorkers quick_thread_;                 // for solved boards, which so never wait behind a search
  FairWorkers search_threads_;
};

}  // namespace inarow
