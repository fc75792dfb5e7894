#include "protocol/records/verdict.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

namespace inarow {
namespace {

using Judged = std::variant<JudgedRecord, RecordError>;

std::string_view prefix_of(GivenBy given_by) { return given_by == GivenBy::flags ? "--" : ""; }

RecordError explain(const RulesError& error, const GivenRules& settled, GivenBy given_by) {
  if (error.field == "k" && settled.k > settled.rules().size) {
    const Rules rules = settled.rules();
    return {0, fmt::format("{0} in a row doesn't fit a {1}x{2} board; give {3}size or {3}k", rules.k,
                           rules.cols(), rules.rows(), prefix_of(given_by))};
  }
  return {0, fmt::format("this record's {} must {}", error.field, error.must)};
}

std::string off_board(Notation notation, const Rules& rules, GivenBy given_by) {
  if (notation == Notation::columns) {
    return fmt::format("off the board, whose columns run from 1 to {}", rules.cols());
  }
  if (notation == Notation::lettered) {
    return fmt::format("off the {}x{} board; for another, give {}size", rules.cols(), rules.rows(),
                       prefix_of(given_by));
  }
  const int first = notation == Notation::from_one ? 1 : 0;
  const int last_row = rules.rows() - 1 + first;
  if (rules.is_square())
    return fmt::format("off the board, whose rows and columns run from {} to {}", first, last_row);
  return fmt::format("off the board, whose rows run from {0} to {1} and columns from {0} to {2}", first,
                     last_row, rules.cols() - 1 + first);
}

// The row where a mark lands, as the file would name it.
int landing_row(const Record& record, std::size_t index, const Rules& rules) {
  const auto below = static_cast<int>(
      std::ranges::count(std::span(record.moves).first(index), record.moves.at(index).col, &Cell::col));
  if (record.notation == Notation::lettered) return below + 1;
  return rules.rows() - below - (record.notation == Notation::from_one ? 0 : 1);
}

std::string cause_of(const IllegalMove& illegal, const Record& record, const Rules& rules, GivenBy given_by) {
  const std::size_t index = illegal.number - 1;
  switch (illegal.cause) {
    case Illegal::off_board: return off_board(record.notation, rules, given_by);
    case Illegal::cell_taken:
      return fmt::format("the cell was already taken by move {}",
                         std::ranges::find(record.moves, record.moves.at(index)) - record.moves.begin() + 1);
    case Illegal::column_full: return "its column is full";
    case Illegal::wrong_row:
      return fmt::format("under gravity a mark in that column lands on row {}",
                         landing_row(record, index, rules));
    default: break;
  }
  return "the game was already over";
}

// Only a foul lets x's own move lose.
bool ends_in_foul(const Judgement& judgement, std::size_t played) {
  return judgement.verdict == Verdict::b && played % 2 == 1;
}

std::optional<RecordError> fault_in(const Record& record, const Rules& rules, const Judgement& judgement,
                                    GivenBy given_by) {
  const auto& illegal = judgement.illegal;
  const std::size_t played = illegal ? illegal->number - 1 : record.moves.size();
  const bool fouled = ends_in_foul(judgement, played);
  if (!illegal && !fouled) return std::nullopt;
  const std::size_t index = fouled ? played - 1 : played;
  const bool is_of_order =
      fouled || illegal->cause == Illegal::game_over || illegal->cause == Illegal::wrong_row;
  if (is_of_order && std::ranges::binary_search(record.unordered, index)) {
    return RecordError{
        record.lines.at(index),
        "this position is set up, and its stones are no legal game in the order listed; give moves"};
  }
  if (!illegal) return std::nullopt;
  const std::string cause = cause_of(*illegal, record, rules, given_by);
  return RecordError{record.lines.at(played),
                     fmt::format("move {} is illegal: {}{}", illegal->number, cause,
                                 fouled ? fmt::format(", since move {} was forbidden", played) : "")};
}

Judged replay(Record record, const GivenRules& given, SideLimits limits, GivenBy given_by) {
  const GivenRules settled = given.over(record);
  if (const auto error = settled.error(limits)) return explain(*error, settled, given_by);
  const Rules rules = settled.rules();
  const Judgement judgement = judge(record.moves, rules);
  if (auto fault = fault_in(record, rules, judgement, given_by)) return *std::move(fault);
  std::optional<Cell> foul;
  if (ends_in_foul(judgement, record.moves.size())) {
    foul = record.moves.back();
    record.moves.pop_back();
  }
  return JudgedRecord{rules, std::move(record.moves), judgement.verdict, foul, record.games};
}

// Two numbers are a row and a column too, so it takes more to suggest columns.
bool looks_like_connect_four(std::string_view bytes, std::size_t least_moves) {
  const GivenRules connect4 = rules_of(Preset::connect4);
  const Reading reading = read_record(bytes, connect4);
  const auto* record = std::get_if<Record>(&reading);
  return record != nullptr && record->notation == Notation::columns && record->moves.size() >= least_moves &&
         std::ranges::all_of(record->moves, [&](Cell cell) { return connect4.rules().contains(cell); });
}

}  // namespace

Judged judge_record(std::string_view bytes, const GivenRules& given, SideLimits limits, GivenBy given_by) {
  Reading reading = read_record(bytes, given);
  auto* record = std::get_if<Record>(&reading);
  Judged judged = record != nullptr ? replay(std::move(*record), given, limits, given_by)
                                    : std::get<RecordError>(reading);
  auto* error = std::get_if<RecordError>(&judged);
  if (error != nullptr && given.gravity != true &&
      looks_like_connect_four(bytes, record != nullptr ? 3 : 1)) {
    error->message += fmt::format(" (for the columns of Connect Four, give {})",
                                  given_by == GivenBy::flags ? "--game connect4" : "game=connect4");
  }
  return judged;
}

}  // namespace inarow
