// The subcommands of `inarow`, one file each.
#pragma once

#include <functional>

namespace CLI {
class App;
}

namespace inarow::cli {

inline constexpr int exit_failure = 1;
inline constexpr int exit_usage = 2;

// `run` is called after parsing and returns the exit code. What it throws becomes one line on standard
// error: a CLI::ParseError exits with `exit_usage`, any other exception with `exit_failure`.
struct Command {
  CLI::App* flags = nullptr;
  std::function<int()> run;
};

Command add_admin(CLI::App& app);
Command add_backup(CLI::App& app);
Command add_bot(CLI::App& app);
Command add_copy(CLI::App& app);
Command add_judge(CLI::App& app);
Command add_match(CLI::App& app);
Command add_serve(CLI::App& app);

// The two that `match` runs, and that help does not list.
Command add_match_engine(CLI::App& app);
Command add_match_keeper(CLI::App& app);

// The build runs this one for the man page and the completion. Help does not list it.
Command add_describe(CLI::App& app);

}  // namespace inarow::cli
