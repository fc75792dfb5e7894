// Writes the man page and bash's completion from the commands' own definitions.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <memory>

#include "cli/command.hpp"

namespace inarow::cli {
namespace {

// An empty group is how CLI11 hides something from help.
constexpr auto is_listed = [](const auto* item) { return !item->get_group().empty(); };

std::string full_name(const CLI::App& command) {
  const CLI::App* parent = command.get_parent();
  return (parent != nullptr ? full_name(*parent) + " " : "") + command.get_name();
}

void for_each_command(const CLI::App& command, const std::function<void(const CLI::App&)>& visit) {
  visit(command);
  for (const CLI::App* subcommand : command.get_subcommands(is_listed)) for_each_command(*subcommand, visit);
}

// Without the mark of no width, a line that begins with a dot or an apostrophe would be a request.
std::string roff(std::string_view text) {
  std::string escaped = "\\&";
  for (const char c : text) {
    switch (c) {
      case '\\': escaped += "\\e"; break;
      case '-': escaped += "\\-"; break;
      case '\n': escaped += "\n\\&"; break;
      default: escaped += c;
    }
  }
  return escaped;
}

void print_man_option(const CLI::Option& option) {
  const bool takes_value = option.nonpositional() && option.get_items_expected_max() > 0;
  const std::string names = option.get_lnames().empty()
                                ? option.get_name()
                                : fmt::format("--{}", fmt::join(option.get_lnames(), ", --"));
  fmt::print(".TP\n\\fB{}\\fR \\fI{}\\fR\n", roff(names), roff(takes_value ? option.get_type_name() : ""));
  std::string text = option.get_description();
  if (takes_value && !option.get_default_str().empty())
    text += " (default: " + option.get_default_str() + ")";
  if (!option.get_envname().empty()) text += " [" + option.get_envname() + "]";
  fmt::print("{}\n", roff(text));
}

void print_man_command(const CLI::App& command) {
  std::string usage = CLI::Formatter().make_usage(&command, full_name(command));
  usage = CLI::detail::trim_copy(usage.substr(usage.find(full_name(command))));
  fmt::print(".SS {}\n{}.\n", roff(usage), roff(command.get_description()));
  for (const CLI::Option* option : command.get_options(is_listed)) {
    if (option != command.get_help_ptr()) print_man_option(*option);
  }
  if (!command.get_footer().empty()) fmt::print(".PP\n{}\n", roff(command.get_footer()));
}

void print_man_page(const CLI::App& app) {
  fmt::print(R"(.TH INAROW 1 "" "{}"
.nh
.ad l
.SH NAME
inarow \- {}
.SH SYNOPSIS
\fBinarow\fR \fICOMMAND\fR [\fIOPTIONS\fR]
.SH DESCRIPTION
\fB\-\-help\fR after a command lists its options, with the defaults for this machine.
A name in brackets after an option is an environment variable that also sets it.
.SH COMMANDS
)",
             app.version(), roff(app.get_description()));
  for (const CLI::App* command : app.get_subcommands(is_listed))
    for_each_command(*command, print_man_command);
  fmt::print(R"(.SH FILES
.TP
.I /etc/default/inarow
The variables of inarow.service.
.TP
.I /var/lib/inarow/inarow.db
Its database.
.TP
.I /usr/share/doc/inarow
The full manual.
)");
}

void print_completion_case(const CLI::App& command) {
  std::vector<std::string> subcommands;
  for (const CLI::App* subcommand : command.get_subcommands(is_listed)) {
    subcommands.push_back(subcommand->get_name());
  }
  std::vector<std::string> flags;
  for (const CLI::Option* option : command.get_options(is_listed)) {
    for (const std::string& name : option->get_lnames()) flags.push_back("--" + name);
  }
  fmt::print("      '{}') command+=${{command:+ }}$word subcommands='{}' flags='{}' ;;\n", full_name(command),
             fmt::join(subcommands, " "), fmt::join(flags, " "));
}

void print_completion(const CLI::App& app) {
  fmt::print("{}", R"(# Completes inarow's commands and flags in bash, and otherwise the names of files.
_inarow() {
  local word command='' subcommands flags
  for word in inarow "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    case ${command:+$command }$word in
)");
  for_each_command(app, print_completion_case);
  fmt::print("{}", R"(    esac
  done
  local choices=$subcommands
  if [[ $2 == -* ]]; then choices=$flags; fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$2")
}
complete -o default -F _inarow inarow
)");
}

}  // namespace

Command add_describe(CLI::App& app) {
  const auto format = std::make_shared<std::string>();
  CLI::App* command = app.add_subcommand("describe")->group("");
  command->add_option("FORMAT", *format)->required()->check(CLI::IsMember({"man", "bash"}));
  return {command, [&app, format] {
            (*format == "man" ? print_man_page : print_completion)(app);
            return 0;
          }};
}

}  // namespace inarow::cli
