#include "bots/bot.hpp"

#include <CLI/CLI.hpp>
#include <memory>

#include "bots/gomocup/bridge.hpp"
#include "bots/level_mover.hpp"
#include "bots/time_control.hpp"
#include "bots/token_file.hpp"
#include "bots/warning.hpp"
#include "cli/command.hpp"
#include "cli/rule_flags.hpp"
#include "engine/search/level.hpp"

namespace inarow::cli {
namespace {

struct BotOptions {
  std::string url;
  std::string level;
  std::string engine;
  std::string join;
  std::string tournament;
  std::string code;
  std::string join_code;
  std::optional<int> games;
  std::string name;
  std::string token_file;
  RuleFlags rules;
  std::optional<std::string> time;
  bool rated = false;
  std::optional<double> move_time_s;
  double engine_timeout_s = 10;
};

std::chrono::milliseconds from_seconds(double seconds) {
  return std::chrono::round<std::chrono::milliseconds>(std::chrono::duration<double>(seconds));
}

bots::Address address_for(const BotOptions& options) {
  if (options.url.empty()) {
    if (auto linked = bots::parse_address(options.join + options.tournament)) return *linked;
  }
  const auto address = bots::parse_address(options.url.empty() ? "ws://127.0.0.1:8080/ws" : options.url);
  if (!address) throw CLI::ValidationError("--url must be like ws://HOST:PORT/ws or wss://HOST/ws");
  return *address;
}

Rules rules_for(const BotOptions& options) {
  const bool engine = !options.engine.empty();
  const GivenRules given = options.rules.given().over(engine ? rules_of(Preset::gomoku) : GivenRules{});
  const auto objection = engine ? bots::gomocup_objection_to(given.rules()) : std::nullopt;
  if (objection) throw CLI::ValidationError("--engine", *objection);
  if (const auto error = given.error()) throw CLI::ValidationError(in_flags(*error));
  const bool seeks = options.join.empty() && options.tournament.empty();
  if (const auto note = long_row_note(given); note && seeks) bots::warn(*note);
  return given.rules();
}

std::optional<TimeControl> time_for(const BotOptions& options) {
  if (!options.time) return std::nullopt;
  if (const auto time = bots::parse_time_control(*options.time)) return time;
  throw CLI::ValidationError(
      "--time must be like 3+2 (minutes, and seconds added a move) or 5s (a move), from 0.1 s to 24 hours");
}

// What tells apart the token files of bots that share a folder and a server.
std::string token_owner(const BotOptions& options) {
  if (!options.code.empty()) return options.code;
  return options.name.empty() ? options.level + options.engine : options.name;
}

std::vector<std::string> level_names() {
  std::vector<std::string> names;
  for (const Level level : levels) names.emplace_back(name_of(level));
  return names;
}

bots::Plan plan_for(const BotOptions& options) {
  bots::Plan plan{address_for(options),
                  options.name,
                  options.token_file,
                  {rules_for(options), time_for(options), options.rated},
                  bots::id_in(options.join),
                  bots::id_in(options.tournament),
                  options.code,
                  options.games,
                  options.join_code};
  if (!plan.join.empty() && !plan.games) plan.games = 1;
  // Nameless bots that only seek stay new players, so that two started alike can meet.
  if (plan.token_file.empty() && !(plan.name.empty() && plan.tournament.empty())) {
    plan.token_file = bots::usual_token_file(plan.address.url(), token_owner(options));
  }
  return plan;
}

int run_bot(const BotOptions& options) {
  if (options.level.empty() && options.engine.empty()) throw CLI::RequiredError("--level or --engine");
  const bots::Plan plan = plan_for(options);
  const auto move_time =
      options.move_time_s ? std::optional(from_seconds(*options.move_time_s)) : std::nullopt;
  const auto level = level_named(options.level);
  bots::play(plan,
             level ? bots::make_level_mover(*level, move_time)
                   : bots::make_bridge({options.engine, move_time, from_seconds(options.engine_timeout_s)}));
  return 0;
}

}  // namespace

Command add_bot(CLI::App& app) {
  const auto options = std::make_shared<BotOptions>();
  const CLI::Validator holds_an_id(
      [](const std::string& text) { return bots::id_in(text).empty() ? "needs an id or a link to one" : ""; },
      "");
  CLI::App* flags = app.add_subcommand("bot", "Play on a server, as a built-in opponent or a Gomocup engine");
  flags->add_option("--url", options->url, "The server (default: the link's, else ws://127.0.0.1:8080/ws)");
  auto* level = flags->add_option("--level", options->level, "Play as a built-in opponent")
                    ->check(CLI::IsMember(level_names()));
  flags->add_option("--engine", options->engine, "Play the moves of this Gomocup engine")->excludes(level);
  auto* join =
      flags->add_option("--join", options->join, "Join this game, by id or link")->check(holds_an_id);
  auto* tournament =
      flags->add_option("--tournament", options->tournament, "Enter this tournament, by id or link")
          ->check(holds_an_id)
          ->excludes(join);
  flags->add_option("--code", options->code, "Your code, if the tournament has a roster")->needs(tournament);
  flags->add_option("--join-code", options->join_code, "The server's join code, if it is closed")
      ->envname("INAROW_JOIN_CODE");
  flags->add_option("--games", options->games, "Exit after this many games; with --join, offer rematches")
      ->check(CLI::Range(1, 1'000'000'000));
  flags->add_option("--name", options->name, "The name that others see");
  flags->add_option("--token-file", options->token_file,
                    "Where to keep the token (default: by server and name)");
  options->rules.add_to(*flags, {});
  flags->add_option("--time", options->time,
                    "Seek a timed game: 3+2 (minutes, and seconds added) or 5s (a move)");
  flags->add_flag("--rated", options->rated, "Seek a rated game");
  flags
      ->add_option("--move-time", options->move_time_s,
                   "Seconds for a move (default: by the clock, else about 1)")
      ->check(CLI::Range(0.0, 86400.0));
  flags
      ->add_option("--engine-timeout", options->engine_timeout_s,
                   "Seconds that an engine may start in, or be late")
      ->check(CLI::Range(0.01, 86400.0))
      ->capture_default_str();
  flags->footer("It seeks tic-tac-toe, or with --engine gomoku, unless the flags say otherwise.");
  return {flags, [options] { return run_bot(*options); }};
}

}  // namespace inarow::cli
