// A game's rules as a few words, such as `exact k=6 swap2`, for formats that have only free text for them.
#pragma once

#include <string>
#include <string_view>

#include "protocol/given_rules.hpp"

namespace inarow::records {

// What .psq, SGF and lettered moves mean unless they say otherwise.
inline constexpr int gomoku_size = 15;
inline constexpr int gomoku_k = 5;

// All but the board.
std::string rule_words(const Rules& rules);

// Sets what the text names. Other words are another program's, and are skipped.
void read_rule_words(std::string_view text, GivenRules& rules);

// As in an engine's `INFO rule` and c-gomoku-cli's SGF.
int gomocup_number(Rule rule);

// Five, or as many as fit on the board that is given or else stated.
int usual_k(const GivenRules& given, const GivenRules& stated);

}  // namespace inarow::records
