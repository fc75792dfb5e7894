// Stands between the server and the copies of one entrant's program. It is the entrant's player on the
// server, gives each game to one copy, and resigns for a copy that fails.
#pragma once

#include <list>
#include <map>

#include "bots/match/entrants/entrant.hpp"
#include "bots/match/relay/program_copy.hpp"
#include "bots/match/relay/relayed_game.hpp"
#include "bots/match/relay/server_link.hpp"

namespace inarow::match {

class Relay {
 public:
  struct Surroundings {
    Sockets& sockets;
    const Options& options;
    bots::Address server;
    std::filesystem::path log_folder;
    std::string tournament_id;
    std::function<std::string()> describe_tournament;
    std::function<void(const std::string& entrant, Fault fault, const std::string& why)> note_fault;
  };

  Relay(const Surroundings& surroundings, const Entrant& entrant, Identity identity,
        bots::CommandLine command);

  void start_copy();
  [[nodiscard]] int copies_starting() const;

  // While it is connected, the server gives the entrant games.
  void connect();
  [[nodiscard]] bool is_connected() const { return link_ && link_->is_welcomed(); }
  void disconnect();

  // To be called often, and never from an event.
  void check(Instant now);
  void check_memory(const ProcessTable& processes);

  void tell_tournament();
  [[nodiscard]] bool has_copies() const { return !copies_.empty(); }
  [[nodiscard]] bool has_games() const { return !games_.empty(); }

  // Why the entrant cannot play, once that is clear.
  [[nodiscard]] const std::optional<std::string>& failure() const { return failure_; }
  [[nodiscard]] const Identity& identity() const { return identity_; }

 private:
  void from_server(std::string_view text);
  void on_error(const message::Error& error, std::string_view text);
  void on_over(const message::Over& over);

  void from_copy(ProgramCopy& copy, const Request& request);
  void on_hello(ProgramCopy& copy, const request::Hello& hello);
  void on_game_request(ProgramCopy& copy, const Request& request);
  void on_refused_request(ProgramCopy& copy, const Request& request, const Refusal& refusal);

  void hand_out_games();
  void discard(ProgramCopy& copy, Cause cause, const std::string& why);
  void note_failed_start(const std::string& why);
  void resign(RelayedGame& game, Cause cause, const std::string& why);
  RelayedGame* find(GameId id);
  RelayedGame* game_of(const ProgramCopy& copy);
  [[nodiscard]] int copies_running() const;

  const Surroundings& surroundings_;
  Entrant::Kind kind_;
  Identity identity_;
  ProgramCopy::Launch launch_;
  OutputLog log_;
  std::list<ProgramCopy> copies_;
  std::map<GameNumber, RelayedGame> games_;
  std::optional<ServerLink> link_;
  int failed_starts_ = 0;  // running
  bool has_started_ = false;
  std::optional<std::string> failure_;
};

}  // namespace inarow::match
