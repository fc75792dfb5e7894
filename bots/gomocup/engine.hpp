// One run of a Gomocup engine's program, which is given commands and asked for replies.
#pragma once

#include <atomic>
#include <string>

#include "bots/gomocup/child_process.hpp"
#include "bots/gomocup/replies.hpp"
#include "bots/mover.hpp"

namespace inarow::bots {

// A cell as engines spell it, column first.
std::string coordinates(Cell cell);

// A line of an engine's in quotes, safe to print.
std::string quoted(const Reply& reply);

class Engine {
 public:
  // The time for what needs no thought: RESTART, END, going on after ERROR.
  static constexpr milliseconds prompt{1000};

  explicit Engine(const CommandLine& command) : process_(command) {}
  ~Engine();
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;

  void tell(const std::string& command);

  // Sends nothing else until the reply is in, as any command may cut a search short. `due` is when an engine
  // that has reported an ERROR, perhaps about something harmless, should have replied anyway.
  // Each ERROR is shown to the user. Throws `Forfeit` if the wanted reply has not come after `wait`.
  Reply ask(const std::string& command, Reply::Kind wanted, milliseconds due, milliseconds wait,
            const std::atomic<bool>& stop);

 private:
  void show_error(const Reply& error);

  ChildProcess process_;
  Replies replies_;
  Instant listens_from_;
  int errors_ = 0;
};

}  // namespace inarow::bots
