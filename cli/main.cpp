#include <CLI/CLI.hpp>
#include <exception>
#include <iostream>
#include <vector>

#include "cli/command.hpp"

namespace inarow::cli {
namespace {

int dispatch(int argc, char** argv) {
  CLI::App app("Tic-tac-toe, gomoku and any k in a row, for people and bots.", "inarow");
  app.set_version_flag("--version", "inarow " INAROW_VERSION);
  app.require_subcommand(0, 1);
  const std::vector<Command> commands{
      add_serve(app),        add_judge(app), add_bot(app),    add_match(app),    add_match_engine(app),
      add_match_keeper(app), add_admin(app), add_backup(app), add_describe(app),
  };
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& help_or_version) {
    return app.exit(help_or_version);
  }
  for (const Command& command : commands) {
    if (command.flags->parsed()) return command.run();
  }
  std::cerr << app.help();
  return exit_usage;
}

}  // namespace
}  // namespace inarow::cli

int main(int argc, char** argv) {
  try {
    return inarow::cli::dispatch(argc, argv);
  } catch (const CLI::ParseError& error) {
    std::cerr << "inarow: " << error.what() << " (see --help)\n";
    return inarow::cli::exit_usage;
  } catch (const std::exception& error) {
    std::cerr << "inarow: " << error.what() << '\n';
    return inarow::cli::exit_failure;
  }
}
