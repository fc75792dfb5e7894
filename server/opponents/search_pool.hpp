// Finds the built-in opponents' moves on other threads, which the players' addresses share.
#pragma once

#include <atomic>
#include <vector>

#include "engine/search/searcher.hpp"
#include "server/opponents/fair_workers.hpp"
#include "server/play/ports/answer.hpp"
#include "server/play/ports/opponents.hpp"

namespace inarow {

class SearchPool final : public Opponents {
 public:
  // `searched` is called through `post`.
  SearchPool(std::size_t threads, Post post, std::function<void(const SearchResult&)> searched);
  ~SearchPool() override { stopping_ = true; }

  void think(SearchJob job) override;

 private:
  void answer(const SearchJob& job, Instant asked, search::Searcher& searcher, Instant deadline);

  Post post_;
  std::function<void(const SearchResult&)> searched_;
  std::atomic<bool> stopping_ = false;
  search::Searcher quick_searcher_;
  std::vector<search::Searcher> searchers_;  // by slot
  FairWorkers quick_thread_;                 // for what needs no search, and so never waits behind one
  FairWorkers search_threads_;
};

}  // namespace inarow
