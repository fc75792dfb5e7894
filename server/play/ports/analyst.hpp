// What the HTTP API needs of the search: a review of a finished game or a look at one position, answered
// later.
#pragma once

#include <string>
#include <vector>

#include "engine/search/searcher.hpp"
#include "protocol/messages.hpp"
#include "server/play/ports/answer.hpp"

namespace inarow {

class Analyst {
 public:
  virtual ~Analyst() = default;

  virtual void review(const message::State& finished, const std::string& address,
                      Answer<std::vector<search::Review>> answer) = 0;
  // The moves are a legal game.
  virtual void analyse(const Rules& rules, std::vector<Cell> moves, const std::string& address,
                       Answer<search::Analysis> answer) = 0;
};

}  // namespace inarow
