// A program run under a keeper, as the match sees it. No call waits, but for the destructor.
#pragma once

#include <optional>
#include <string>

#include "bots/gomocup/child_process.hpp"

namespace inarow::match {

// The path of the `inarow` that is running.
const std::string& this_program();

class KeptProcess {
 public:
  // `litter` is a file that the program may make, which is to go when it does.
  KeptProcess(const bots::CommandLine& command, const std::filesystem::path& litter);
  ~KeptProcess();
  KeptProcess(const KeptProcess&) = delete;
  KeptProcess& operator=(const KeptProcess&) = delete;

  // What it has printed since the last call. This is also what notices its end.
  std::string read();

  void stop();

  // Such as "exited with code 1", once it and all that it started have gone.
  [[nodiscard]] const std::optional<std::string>& ending() const { return ending_; }
  [[nodiscard]] bool succeeded() const { return ending_ == "exited with code 0"; }

  // Every process of the program descends from this one.
  [[nodiscard]] std::optional<pid_t> keeper() const { return keeper_; }

 private:
  bots::ChildProcess process_;
  std::optional<pid_t> keeper_;
  std::optional<std::string> ending_;
};

}  // namespace inarow::match
