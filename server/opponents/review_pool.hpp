// The low-priority thread that reviews finished games. It is apart from the opponents' threads, so that a
// long review never costs a move.
#pragma once

#include <atomic>
#include <deque>
#include <map>
#include <vector>

#include "server/play/ports/analyst.hpp"
#include "server/workers.hpp"

namespace inarow {

class ReviewPool final : public Analyst {
 public:
  explicit ReviewPool(Post post);
  ~ReviewPool() override { stopping_ = true; }

  // A recent review is given again at once, and those who ask for one game together share one search.
  void review(const message::State& finished, const std::string& address,
              Answer<std::vector<search::Review>> answer) override;

 private:
  using Reviews = std::vector<search::Review>;

  struct ReviewedGame {
    GameNumber game;
    Reviews reviews;
  };

  void reviewed(GameNumber game, const Reviews& reviews);

  Post post_;
  std::map<GameNumber, std::vector<Answer<Reviews>>> waiting_answers_;
  std::deque<ReviewedGame> recent_;
  std::atomic<bool> stopping_ = false;
  search::Searcher searcher_;
  Workers thread_;
};

}  // namespace inarow
