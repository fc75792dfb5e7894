// The number under which each value of an enum is stored. A code never changes, whatever the enum does.
#pragma once

#include <array>
#include <stdexcept>

#include "protocol/terms.hpp"
#include "server/store/records/damaged.hpp"
#include "server/store/records/records.hpp"

namespace inarow::stored {

template <class Enum>
struct Coded {
  Enum value;
  Code code;
};

template <class Enum, std::size_t Count>
constexpr std::array<Coded<Enum>, Count> table(const Coded<Enum> (&rows)[Count]) {
  if constexpr (Worded<Enum>) {
    static_assert(Count == std::tuple_size_v<decltype(words_of(Enum{}))>, "every value needs a code");
  }
  return std::to_array(rows);
}

constexpr auto codes_of(Side) { return table<Side>({{Side::x, 0}, {Side::o, 1}}); }

constexpr auto codes_of(Rule) {
  return table<Rule>({{Rule::freestyle, 0}, {Rule::exact, 1}, {Rule::renju, 2}});
}

// 0 stands for none.
constexpr auto codes_of(OpeningRule) { return table<OpeningRule>({{OpeningRule::swap2, 1}}); }

constexpr auto codes_of(Choice) { return table<Choice>({{Choice::x, 0}, {Choice::o, 1}, {Choice::more, 2}}); }

constexpr auto codes_of(Status) {
  return table<Status>({{Status::waiting, 0}, {Status::playing, 1}, {Status::over, 2}});
}

constexpr auto codes_of(Result) {
  return table<Result>({{Result::x, 0}, {Result::o, 1}, {Result::draw, 2}, {Result::aborted, 3}});
}

constexpr auto codes_of(Reason) {
  return table<Reason>({{Reason::line, 0},
                        {Reason::full, 1},
                        {Reason::resign, 2},
                        {Reason::agreed, 3},
                        {Reason::time, 4},
                        {Reason::abandoned, 5},
                        {Reason::cancelled, 6}});
}

constexpr auto codes_of(Detail) {
  return table<Detail>({{Detail::no_first_move, 0},
                        {Detail::offline, 1},
                        {Detail::idle, 2},
                        {Detail::left, 3},
                        {Detail::removed, 4},
                        {Detail::forfeit, 5},
                        {Detail::tournament_ended, 6},
                        {Detail::crash, 7},
                        {Detail::hang, 8},
                        {Detail::illegal_move, 9},
                        {Detail::declined, 10},
                        {Detail::lapsed, 11}});
}

constexpr auto codes_of(GameKind) {
  return table<GameKind>(
      {{GameKind::paired, 0}, {GameKind::invited, 1}, {GameKind::computer, 2}, {GameKind::tournament, 3}});
}

constexpr auto codes_of(Proposal) {
  return table<Proposal>(
      {{Proposal::draw, 0}, {Proposal::rematch, 1}, {Proposal::takeback, 2}, {Proposal::challenge, 3}});
}

constexpr auto codes_of(TournamentStatus) {
  return table<TournamentStatus>({{TournamentStatus::open, 0},
                                  {TournamentStatus::running, 1},
                                  {TournamentStatus::paused, 2},
                                  {TournamentStatus::finished, 3}});
}

constexpr auto codes_of(PausedBy) { return table<PausedBy>({{PausedBy::host, 0}, {PausedBy::offline, 1}}); }

constexpr auto codes_of(Format) { return table<Format>({{Format::round_robin, 0}, {Format::swiss, 1}}); }

template <class Enum>
constexpr Code code_of(Enum value) {
  for (const Coded<Enum>& row : codes_of(Enum{})) {
    if (row.value == value) return row.code;
  }
  throw std::logic_error("a value has no stored code");
}

template <class Enum>
Enum from_code(std::int64_t code) {
  for (const Coded<Enum>& row : codes_of(Enum{})) {
    if (row.code == code) return row.value;
  }
  throw Damaged("a stored event is damaged: it has an unknown code");
}

}  // namespace inarow::stored
