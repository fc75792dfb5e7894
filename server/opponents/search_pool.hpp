// The low-priority threads that search: for the built-in opponents' moves, and for reviews.
#pragma once

#include <atomic>
#include <deque>
#include <map>
#include <vector>

#include "server/play/ports/analyst.hpp"
#include "server/play/ports/opponents.hpp"
#include "server/workers.hpp"

namespace inarow {

class SearchPool final : public Opponents, public Analyst {
 public:
  // `searched` is called through `post`.
  SearchPool(std::size_t threads, Post post, std::function<void(const SearchResult&)> searched);
  ~SearchPool() override { stopping_ = true; }

  void think(SearchJob job) override;
  void review(const message::State& finished, Answer<std::vector<search::Review>> answer) override;

 private:
  using Reviews = std::vector<search::Review>;

  SearchResult run(const SearchJob& job, std::size_t worker, std::size_t waiting);
  void reviewed(GameNumber game, const Reviews& reviews);

  Post post_;
  std::function<void(const SearchResult&)> searched_;
  std::map<GameNumber, std::vector<Answer<Reviews>>> awaiting_review_;
  std::deque<std::pair<GameNumber, Reviews>> recent_reviews_;

  std::atomic<bool> stopping_ = false;
  std::vector<search::Searcher> searchers_;
  search::Searcher reviewer_;
  Workers players_;
  // Apart from the players, so that a long review never costs a move.
  Workers reviewers_;
};

}  // namespace inarow
