#include "protocol/records/exports.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <algorithm>

#include "protocol/records/fields.hpp"
#include "protocol/records/rule_words.hpp"
#include "protocol/records/sgf.hpp"
#include "protocol/records/text.hpp"

namespace inarow {
namespace {

using namespace records;
using message::State;

message::PlayerCard player(const State& state, Side side) {
  return state.players[side].value_or(message::PlayerCard{});
}

std::optional<std::int64_t> time_of(const State& state, std::size_t move) {
  if (!state.times_ms || move >= state.times_ms->size()) return std::nullopt;
  return state.times_ms->at(move);
}

// Valid UTF-8 on one line, with spaces for the unwanted characters.
std::string one_line(std::string_view text, std::string_view unwanted) {
  std::string line = plain_text(text);
  const auto is_unwanted = [&](char letter) {
    return static_cast<unsigned char>(letter) < ' ' || letter == '\x7F' ||
           unwanted.find(letter) != std::string_view::npos;
  };
  std::ranges::replace_if(line, is_unwanted, ' ');
  return std::string(trimmed(line));
}

// No reader may take it for a move or a formula.
std::string psq_name(std::string_view name) {
  const std::string line = one_line(name, ",;|\"");
  return std::string(trimmed(fmt::format("{}{}", starts_with_letter(line) ? "" : "Player ", line)));
}

// Gomocup's `R,League`, where R says which of the two names won.
std::string psq_last_line(const State& state) {
  const Result result = state.ending ? state.ending->result : Result::aborted;
  const std::string words = rule_words(state.settings.rules);
  const bool plain = words == name_of(Rule::freestyle);
  if (plain && result == Result::aborted) return "";
  int winner = 0;
  if (result == Result::x) winner = 1;
  if (result == Result::o) winner = 2;
  return fmt::format("{},inarow{}\r\n", winner, plain ? "" : " " + words);
}

std::string sgf_text(std::string_view text) {
  std::string escaped;
  for (const char letter : one_line(text, "")) {
    if (letter == ']' || letter == '\\') escaped += '\\';
    escaped += letter;
  }
  return escaped;
}

std::string sgf_result(const message::Ending& ending) {
  if (ending.result == Result::draw) return "0";
  if (ending.result == Result::aborted) return "Void";
  std::string winner = ending.result == Result::x ? "B+" : "W+";
  switch (ending.reason) {
    case Reason::line: return winner;
    case Reason::resign: return winner + "R";
    case Reason::time: return winner + "T";
    default: return winner + "F";
  }
}

std::string sgf_time_control(const TimeControl& time) {
  const auto seconds = [](std::int64_t ms) { return static_cast<double>(ms) / 1000; };
  if (time.per_move) return fmt::format("TM[0]OT[{} per move]", seconds(time.initial_ms));
  return fmt::format("TM[{}]OT[{} fischer]", seconds(time.initial_ms), seconds(time.increment_ms));
}

std::string sgf_root(const State& state) {
  const Rules& rules = state.settings.rules;
  const std::string size =
      rules.is_square() ? fmt::format("{}", rules.size) : fmt::format("{}:{}", rules.cols(), rules.rows());
  std::string root =
      fmt::format(";FF[4]GM[4]CA[UTF-8]SZ[{}]RU[{}]\nPB[{}]PW[{}]", size, rule_words(rules),
                  sgf_text(player(state, Side::x).name), sgf_text(player(state, Side::o).name));
  // A position that nobody played has no date.
  if (state.created_at != 0) root += fmt::format("DT[{:%Y-%m-%d}]", fmt::gmtime(state.created_at / 1000));
  if (state.settings.time) root += sgf_time_control(*state.settings.time);
  if (state.ending) root += fmt::format("RE[{}]", sgf_result(*state.ending));
  return root;
}

}  // namespace

std::optional<std::string> why_not_psq(const Rules& rules) {
  if (rules.k == gomoku_k) return std::nullopt;
  return "A .psq record holds only five in a row. Download the JSON instead.";
}

std::optional<std::string> why_not_sgf(const Rules& rules) {
  if (rules.size <= std::ssize(sgf_letters)) return std::nullopt;
  return fmt::format("An SGF record holds at most {} rows and columns. Download the JSON instead.",
                     sgf_letters.size());
}

std::string write_psq(const State& state) {
  const Rules& rules = state.settings.rules;
  std::string text = fmt::format("Piskvorky {}x{}, {:d}:{:d}, 0\r\n", rules.cols(), rules.rows(),
                                 player(state, Side::x).bot, player(state, Side::o).bot);
  for (std::size_t move = 0; const Cell cell : state.moves) {
    text += fmt::format("{},{},{}\r\n", cell.col + 1, cell.row + 1, time_of(state, move++).value_or(0));
  }
  for (const Side side : sides) text += psq_name(player(state, side).name) + "\r\n";
  return text + "-1\r\n" + psq_last_line(state);
}

std::string write_sgf(const State& state) {
  const auto letter = [](int index) { return sgf_letters.at(static_cast<std::size_t>(index)); };
  std::string text = "(" + sgf_root(state);
  for (std::size_t move = 0; const Cell cell : state.moves) {
    text += fmt::format("\n;{}[{}{}]", move % 2 == 0 ? 'B' : 'W', letter(cell.col), letter(cell.row));
    if (const auto time = time_of(state, move++)) text += fmt::format("C[{}ms]", *time);
  }
  return text + ")\n";
}

}  // namespace inarow
