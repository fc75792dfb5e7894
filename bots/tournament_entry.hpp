// A bot's place in one tournament: when to ask for it, and what to tell the user about it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "protocol/request.hpp"
#include "protocol/tournament_messages.hpp"

namespace inarow::bots {

class TournamentEntry {
 public:
  enum class Next : std::uint8_t { enter, stay, quit };

  // `code` is the one from a roster, or empty.
  explicit TournamentEntry(std::string code) : code_(std::move(code)) {}

  // Prints what is new for `player`.
  Next follow(const message::Tournament& tournament, PlayerId player);

  [[nodiscard]] request::OnTournament request_to_enter() const;

  // What `bad_code` means, where the server's own words would mislead.
  [[nodiscard]] std::optional<std::string> meaning_of_bad_code() const;

  void start_as_new_player() { entered_ = false; }

 private:
  void report_progress(const message::Tournament& tournament, const message::Standing& row);

  std::string code_;
  bool entered_ = false;
  bool stalled_ = false;
  int round_ = 0;
};

}  // namespace inarow::bots
