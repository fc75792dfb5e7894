// A match's results: the server's standings, with why each entrant lost games off the board.
#pragma once

#include <string>

#include "bots/match/results/saved_match.hpp"
#include "protocol/tournament_messages.hpp"

namespace inarow::match {

class Report {
 public:
  Report(message::Tournament tournament, const SavedMatch& saved, std::optional<Sprt> sprt);

  [[nodiscard]] std::string table() const;
  [[nodiscard]] std::string csv() const;
  [[nodiscard]] std::string json() const;

  // The lines that go below the table: what was counted, and what that shows.
  [[nodiscard]] std::string remarks() const;

 private:
  [[nodiscard]] std::string sprt_remark() const;

  message::Tournament tournament_;
  std::vector<std::string> why_;  // for each row; empty if it lost only on the board
  std::optional<Sprt> sprt_;
  std::optional<Hypothesis> verdict_;
};

// The first entrant's results against the second; nothing but zeros unless there are exactly two.
Tally tally_in(const message::Tournament& tournament);

// Precondition: it has a `head_to_head`.
std::string describe_lead(const message::Tournament& tournament);

std::string describe_ratio(const Sprt& sprt, const message::Tournament& tournament);

}  // namespace inarow::match
