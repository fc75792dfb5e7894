#include "bots/match/match.hpp"

#include <CLI/CLI.hpp>
#include <cmath>
#include <memory>

#include "bots/match/entrants/engine_entrant.hpp"
#include "bots/match/processes/keeper.hpp"
#include "bots/warning.hpp"
#include "cli/command.hpp"
#include "cli/rule_flags.hpp"
#include "protocol/time_limits.hpp"

namespace inarow::cli {
namespace {

using namespace std::chrono_literals;
using std::chrono::milliseconds;

constexpr int exit_interrupted = 130;
constexpr milliseconds first_move_extra = 3s;

struct MatchFlags {
  match::Options options;
  RuleFlags rules;
  CLI::Option* first_move_time = nullptr;
};

CLI::Option* add_seconds(CLI::App& app, const std::string& name, milliseconds& target,
                         const std::string& help, int least_ms = 1) {
  const auto store = [&target, name, least_ms](double seconds) {
    if (!(seconds * 1000 >= least_ms && seconds <= 3600)) {
      throw CLI::ValidationError(name + " must be from " + (least_ms > 0 ? "0.001" : "0") +
                                 " to 3600 seconds");
    }
    target = milliseconds(std::llround(seconds * 1000));
  };
  return app.add_option_function<double>(name, store, help)->type_name("SECONDS");
}

Sprt sprt_from(const std::vector<double>& numbers) {
  const auto is_lead = [](double elo) { return std::abs(elo) <= 1000; };
  const auto is_rate = [](double rate) { return rate > 0 && rate < 0.5; };
  if (numbers.size() == 2 || numbers.size() == 4) {
    Sprt sprt{.elo0 = numbers[0], .elo1 = numbers[1]};
    if (numbers.size() == 4) sprt = {numbers[0], numbers[1], numbers[2], numbers[3]};
    if (is_lead(sprt.elo0) && is_lead(sprt.elo1) && sprt.elo0 < sprt.elo1 && is_rate(sprt.alpha) &&
        is_rate(sprt.beta)) {
      return sprt;
    }
  }
  throw CLI::ValidationError(
      "--sprt must be like 0,20: two leads from -1000 to 1000 Elo, the lower first. Two error rates below "
      "0.5 may "
      "follow");
}

std::vector<double> numbers_in(const std::string& list) {
  std::vector<double> numbers;
  for (const std::string& word : CLI::detail::split(list, ',')) {
    if (!CLI::detail::lexical_cast(CLI::detail::trim_copy(word), numbers.emplace_back())) return {};
  }
  return numbers;
}

Rules rules_for(const MatchFlags& flags) {
  const auto is_engine = [](const std::string& entrant) {
    return entrant.starts_with("engine:") || entrant.find("=engine:") != std::string::npos;
  };
  const bool has_engine = std::ranges::any_of(flags.options.entrants, is_engine);
  const GivenRules given = flags.rules.given().over(has_engine ? rules_of(Preset::gomoku) : GivenRules{});
  if (const auto error = given.error()) throw CLI::ValidationError(in_flags(*error));
  if (const auto note = long_row_note(given)) bots::warn(*note);
  return given.rules();
}

int run_match(MatchFlags& flags) {
  match::Limits& limits = flags.options.limits;
  flags.options.rules = rules_for(flags);
  if (flags.first_move_time->empty()) limits.first_move_time = limits.move_time + first_move_extra;
  if (limits.move_time + limits.time_margin < milliseconds(min_time_ms)) {
    throw CLI::ValidationError("--move-time and --time-margin together must be at least 0.1 seconds");
  }
  try {
    return match::play(flags.options) ? 0 : exit_interrupted;
  } catch (const match::UsageError& error) {
    throw CLI::ValidationError(error.what());
  }
}

void add_limits(CLI::App& app, MatchFlags& flags) {
  match::Limits& limits = flags.options.limits;
  add_seconds(app, "--move-time", limits.move_time, "For each move (default: 1)");
  add_seconds(app, "--time-margin", limits.time_margin, "By which a move may be late (default: 0.2)", 0);
  flags.first_move_time = add_seconds(app, "--first-move-time", limits.first_move_time,
                                      "For a side's first move of a game (default: 3 more than a move)");
  add_seconds(app, "--start-time,--engine-timeout", limits.start_time,
              "For a program to start (default: 20)");
  app.add_option("--memory", limits.memory_mib, "MiB for a program and all that it starts (default: 1024)")
      ->check(CLI::Range(1, 1'000'000'000).description(""));
}

}  // namespace

Command add_match(CLI::App& app) {
  const auto flags = std::make_shared<MatchFlags>();
  match::Options& options = flags->options;
  CLI::App* command =
      app.add_subcommand("match", "Play programs against each other, with no server to start");
  command
      ->add_option("ENTRANT", options.entrants,
                   "[NAME=]level:LEVEL, [NAME=]engine:COMMAND (Gomocup), [NAME=]bot:COMMAND or bot:FILE "
                   "(WebSocket), or folder:PATH (each submission in it)")
      ->required();
  flags->rules.add_to(*command, {});
  command
      ->add_option("--games", options.games,
                   "For each pair (default: 2, or 2 an opening, or 2000 with --sprt)")
      ->check(CLI::Range(1, max_tournament_games).description(""));
  command->add_option("--openings", options.openings, "A file of openings, or none (default: they are made)")
      ->type_name("FILE");
  command->add_option("--seed", options.seed, "For the openings that are made (default: 1)");
  command
      ->add_option_function<std::string>(
          "--sprt", [&options](const std::string& list) { options.sprt = sprt_from(numbers_in(list)); },
          "Stop once the first entrant's lead is shown to be more like one of these")
      ->type_name("ELO0,ELO1");
  command->add_option("--concurrency", options.concurrency, "Games at once (default: 1)")
      ->check(CLI::Range(1, 256).description(""));
  add_limits(*command, *flags);
  command->add_option("--out", options.out, "Keep results and output here, and go on from them")
      ->type_name("FOLDER");
  command->add_flag("--json", options.json, "Print the results as JSON");
  command->add_option("--port", options.port, "For the page that shows it live (default: a free one)");
  command->add_option("--python", options.interpreters.python, "Runs .py files (default: python3)")
      ->type_name("COMMAND");
  command->add_option("--node", options.interpreters.node, "Runs .mjs and .js files (default: node)")
      ->type_name("COMMAND");
  command->footer(
      "It plays tic-tac-toe, or with an engine gomoku, unless the flags say otherwise.\n"
      "It is no sandbox: an entrant can do whatever you can.");
  return {command, [flags] { return run_match(*flags); }};
}

Command add_match_engine(CLI::App& app) {
  const auto entrant = std::make_shared<match::EngineEntrant>();
  const auto rules = std::make_shared<RuleFlags>();
  CLI::App* command = app.add_subcommand(match::engine_subcommand)->group("");
  command->add_option("--engine", entrant->command)->required();
  command->add_option("--url", entrant->url)->required();
  command->add_option("--name", entrant->name);
  command->add_option("--tournament", entrant->tournament);
  add_seconds(*command, "--move-time", entrant->limits.move_time, "");
  add_seconds(*command, "--start-time", entrant->limits.start_time, "");
  rules->add_to(*command, {});
  return {command, [entrant, rules] {
            entrant->rules = rules->given().rules();
            match::play_for_engine(*entrant);
            return 0;
          }};
}

Command add_match_keeper(CLI::App& app) {
  const auto litter = std::make_shared<std::string>();
  CLI::App* command = app.add_subcommand(match::keeper_subcommand)->group("")->prefix_command();
  command->add_option("--litter", *litter);
  // Not as an option's values, in which CLI11 would split a word such as [1,2].
  return {command, [command, litter] {
            std::vector<std::string> words = command->remaining();
            if (words.size() < 2) throw CLI::RequiredError("a command after the word run");
            words.erase(words.begin());
            return match::keep(std::move(words), *litter);
          }};
}

}  // namespace inarow::cli
