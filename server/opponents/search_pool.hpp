// The low-priority threads that search for the built-in opponents' moves.
#pragma once

#include <atomic>
#include <vector>

#include "engine/search/searcher.hpp"
#include "server/play/ports/answer.hpp"
#include "server/play/ports/opponents.hpp"
#include "server/workers.hpp"

namespace inarow {

class SearchPool final : public Opponents {
 public:
  // `searched` is called through `post`.
  SearchPool(std::size_t threads, Post post, std::function<void(const SearchResult&)> searched);
  ~SearchPool() override { stopping_ = true; }

  void think(SearchJob job) override;

 private:
  SearchResult run(const SearchJob& job, Instant due, std::size_t thread, std::size_t waiting);

  Post post_;
  std::function<void(const SearchResult&)> searched_;
  std::atomic<bool> stopping_ = false;
  std::vector<search::Searcher> searchers_;  // one for each thread
  Workers threads_;
};

}  // namespace inarow
