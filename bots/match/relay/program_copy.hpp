// One running copy of an entrant's program, with a port of its own that it takes for the server's.
#pragma once

#include <optional>

#include "bots/match/options.hpp"
#include "bots/match/processes/kept_process.hpp"
#include "bots/match/processes/process_table.hpp"
#include "bots/match/relay/sockets.hpp"
#include "bots/match/results/output_log.hpp"
#include "protocol/request.hpp"
#include "server/play/time/time.hpp"

namespace inarow::match {

class ProgramCopy {
 public:
  struct Launch {
    bots::CommandLine command;
    std::string name;
    std::string tournament;
  };
  using Receive = std::function<void(ProgramCopy&, const Request&)>;

  ProgramCopy(Sockets& sockets, const Launch& launch, const Limits& limits, OutputLog& log, Receive receive);

  // Takes its output, and says what is wrong if it has ended, or is not connected in time.
  std::optional<std::string> check(Instant now);
  [[nodiscard]] std::optional<std::string> check_memory(const ProcessTable& processes) const;

  void send(std::string text) { channel_->send(std::move(text)); }
  void welcome();
  void begin_game();
  void stop();

  // The error that it printed during this game.
  std::optional<std::string> printed_error();

  [[nodiscard]] bool is_ready() const { return is_welcomed_ && !is_stopped_; }
  [[nodiscard]] bool has_started() const { return has_started_; }
  [[nodiscard]] bool is_stopped() const { return is_stopped_; }
  [[nodiscard]] bool has_gone() const { return process_.ending().has_value(); }
  // As does a bot that plays one game and exits.
  [[nodiscard]] bool left_after_a_game() const { return process_.succeeded() && games_begun_ > 1; }

 private:
  void take_output();

  const Limits& limits_;
  OutputLog& log_;
  std::unique_ptr<Channel> channel_;
  KeptProcess process_;
  std::string recent_output_;
  std::optional<Instant> awaited_since_;
  int games_begun_ = 0;
  bool is_welcomed_ = false;  // on the connection that it has now
  bool has_started_ = false;
  bool is_stopped_ = false;
};

}  // namespace inarow::match
