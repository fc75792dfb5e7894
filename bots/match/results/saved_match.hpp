// What a match must remember besides its server's database, so that the same command can go on with it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bots/match/relay/server_link.hpp"
#include "server/play/statistics/sprt.hpp"

namespace inarow::match {

// One thing that the results depend on, such as {"--games", "10"}.
struct Term {
  std::string name;
  std::string value;

  friend bool operator==(const Term&, const Term&) = default;
};

struct ExplainedFault {
  Fault fault = Fault::crash;
  std::string why;
};

struct SavedEntrant {
  Identity identity;
  std::vector<ExplainedFault> faults;  // the first few different ones of each kind
  std::optional<std::string> failure;  // why it was withdrawn

  // Whether that added anything.
  bool add_fault(Fault fault, const std::string& why);
};

struct SavedMatch {
  std::vector<Term> terms;
  std::int64_t began_at = 0;  // Unix time in seconds
  Identity host;
  std::string tournament;  // empty until all have entered
  std::vector<SavedEntrant> entrants;
  int copies = 1;  // the most games that an entrant can have under way
  std::optional<Hypothesis> verdict;
};

std::string encode_saved(const SavedMatch& saved);

// Nothing if the text is not such a file.
std::optional<SavedMatch> decode_saved(std::string_view text);

// A sentence on the first difference, if there is one.
std::optional<std::string> difference_between(const std::vector<Term>& saved, const std::vector<Term>& asked);

inline std::string_view word_for(Hypothesis hypothesis) { return hypothesis == Hypothesis::h0 ? "H0" : "H1"; }

}  // namespace inarow::match
