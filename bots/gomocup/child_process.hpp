// A program with pipes to its input and output, which cannot outlive us, and nor can what it starts.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "bots/gomocup/command_line.hpp"

namespace inarow::bots {

// Plain POSIX, because Boost.Process in 1.81 and in current releases are two different libraries.
class ChildProcess {
 public:
  // Throws std::system_error if the program cannot be started.
  explicit ChildProcess(const CommandLine& command);
  ~ChildProcess();
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;

  // Never blocks: what the program doesn't take now is written during `read`.
  void write(std::string_view text);

  // What it prints within `wait`, maybe nothing; nullopt once it has exited or closed its output.
  std::optional<std::string> read(std::chrono::milliseconds wait);

  // "exited with code 3", say, if it does within `wait`.
  std::optional<std::string> ending(std::chrono::milliseconds wait);

 private:
  class Pipe {
   public:
    Pipe();
    ~Pipe();
    Pipe(const Pipe&) = delete;
    Pipe& operator=(const Pipe&) = delete;

    int read_end = -1;
    int write_end = -1;
  };

  bool exited();
  void kill_all();

  Pipe input_;
  Pipe output_;
  Pipe lifeline_;
  pid_t guard_ = 0;
  pid_t child_ = 0;
  std::optional<int> status_;
  std::string unwritten_;
};

}  // namespace inarow::bots
