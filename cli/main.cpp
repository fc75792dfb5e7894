#include <CLI/CLI.hpp>
#include <exception>
#include <iostream>
#include <span>
#include <vector>

#include "cli/command.hpp"

namespace inarow::cli {
namespace {

bool holds_password(std::string_view text) {
  constexpr auto none = std::string_view::npos;
  const auto scheme_end = text.find(":/");
  return text.find("password=") != none ||
         (scheme_end != none && text.find('@', text.find(':', scheme_end + 1)) != none);
}

// An error may quote an argument that was misplaced, or a misspelt URL that was taken for a file.
std::string without_passwords(std::string message, std::span<char*> arguments) {
  constexpr std::string_view stand_in = "(a URL with a password)";
  for (std::string_view argument : arguments) {
    if (argument.starts_with("--")) argument.remove_prefix(argument.find('=') + 1);
    if (!holds_password(argument)) continue;
    for (auto at = message.find(argument); at != std::string::npos;
         at = message.find(argument, at + stand_in.size())) {
      message.replace(at, argument.size(), stand_in);
    }
  }
  return message;
}

int dispatch(int argc, char** argv) {
  CLI::App app("Tic-tac-toe, gomoku, Connect Four and any k in a row, for people and bots.", "inarow");
  app.set_version_flag("--version", "inarow " INAROW_VERSION);
  app.require_subcommand(0, 1);
  const std::vector<Command> commands{
      add_serve(app),        add_judge(app), add_bot(app),    add_match(app), add_match_engine(app),
      add_match_keeper(app), add_admin(app), add_backup(app), add_copy(app),  add_describe(app),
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
  const auto cause_of = [&](const std::exception& error) {
    return inarow::cli::without_passwords(error.what(), {argv, argv + argc});
  };
  try {
    return inarow::cli::dispatch(argc, argv);
  } catch (const CLI::ParseError& error) {
    std::cerr << "inarow: " << cause_of(error) << " (see --help)\n";
    return inarow::cli::exit_usage;
  } catch (const std::exception& error) {
    std::cerr << "inarow: " << cause_of(error) << '\n';
    return inarow::cli::exit_failure;
  }
}
