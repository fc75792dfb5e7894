#include "bots/match/plan.hpp"

#include <fmt/format.h>
#include <openssl/sha.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>

#include "bots/gomocup/command_line.hpp"
#include "bots/match/entrants/entrant_list.hpp"
#include "bots/match/entrants/submissions.hpp"
#include "bots/match/files.hpp"
#include "bots/match/openings/opening_maker.hpp"
#include "bots/warning.hpp"
#include "protocol/records/encoding.hpp"

namespace inarow::match {
namespace {

constexpr int usual_games = 2;
constexpr int usual_games_for_sprt = 2000;

// Even, so that each opening gets both colours.
int most_games_per_pair(std::size_t entrants) {
  const auto pairs = static_cast<int>(entrants * (entrants - 1) / 2);
  return max_tournament_games / pairs / 2 * 2;
}

void check_games(const Options& options, std::size_t entrants) {
  if (options.sprt && entrants != 2) {
    throw UsageError(fmt::format("--sprt compares two entrants, and there are {}", entrants));
  }
  const int games = options.games.value_or(usual_games);
  const bool has_opening_file = !options.openings.empty() && options.openings != "none";
  if (games % 2 != 0 && (games > 1 || has_opening_file)) {
    throw UsageError("--games must be even, since each opening is played with both colours");
  }
  if (games > most_games_per_pair(entrants)) {
    throw UsageError(
        fmt::format("a match has at most {} games, so with {} entrants --games can be at most {}",
                    max_tournament_games, entrants, most_games_per_pair(entrants)));
  }
}

// Every pair plays the same ones, so that none has an easier draw.
std::vector<Opening> openings_in_file(const Options& options, int most_games) {
  auto reading =
      read_openings(read_file(options.openings, max_record_bytes + 1), options.rules, most_games / 2);
  if (const auto* error = std::get_if<RecordError>(&reading)) {
    throw std::runtime_error(fmt::format("{}: {}", options.openings, to_string(*error)));
  }
  auto& list = std::get<OpeningList>(reading);
  if (list.duplicates > 0) {
    bots::warn(fmt::format("{}: left out {} of its openings, as the same position as an earlier one",
                           options.openings, list.duplicates));
  }
  if (list.has_more) {
    bots::warn(fmt::format("{}: {} games a pair play only the first {} of its openings", options.openings,
                           most_games, list.openings.size()));
  }
  return std::move(list.openings);
}

std::string openings_term(const Plan& plan, const Options& options) {
  if (plan.makes_openings) return fmt::format("made from --seed {}", options.seed);
  if (plan.given_openings.empty()) return "none";
  const std::string text = to_json(plan.given_openings);
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256(reinterpret_cast<const unsigned char*>(text.data()), text.size(), digest.data());
  return fmt::format("{} from a file, with checksum {:02x}", plan.given_openings.size(),
                     fmt::join(digest.begin(), digest.begin() + 4, ""));
}

std::string entrant_term(const Entrant& entrant) {
  using enum Entrant::Kind;
  const char* kind = entrant.kind == level ? "level" : (entrant.kind == engine ? "engine" : "bot");
  // A folder of submissions may be moved, along with its results.
  const std::string program = entrant.folder.empty() ? entrant.program : entrant.longer_name;
  return records::valid_utf8(fmt::format("{}={}:{}", entrant.name, kind, program));
}

std::vector<Term> terms_of(const Plan& plan, const Options& options) {
  const auto& sprt = options.sprt;
  std::vector<Term> terms{
      {"the game", fmt::format("{}", fmt::join(flags_for(options.rules), " "))},
      {"--sprt", sprt ? fmt::format("{},{},{},{}", sprt->elo0, sprt->elo1, sprt->alpha, sprt->beta) : "none"},
      {"--games", std::to_string(plan.games_per_pair)},
      {"--openings", openings_term(plan, options)},
      {"--move-time", fmt::format("{}", in_seconds(options.limits.move_time))},
      {"--time-margin", fmt::format("{}", in_seconds(options.limits.time_margin))},
      {"--memory", std::to_string(options.limits.memory_mib)}};
  for (int number = 1; const Entrant& entrant : plan.entrants) {
    terms.push_back({fmt::format("entrant {}", number++), entrant_term(entrant)});
  }
  return terms;
}

}  // namespace

Plan make_plan(const Options& options) {
  Plan plan{.entrants = list_entrants(options)};
  check_games(options, plan.entrants.size());
  plan.games_per_pair = options.games.value_or(options.sprt ? usual_games_for_sprt : usual_games);
  if (options.openings.empty()) {
    plan.makes_openings = plan.games_per_pair > 1;
  } else if (options.openings != "none") {
    plan.given_openings =
        openings_in_file(options, options.games.value_or(most_games_per_pair(plan.entrants.size())));
    const int for_each_once = 2 * static_cast<int>(plan.given_openings.size());
    if (!options.games) plan.games_per_pair = std::max(plan.games_per_pair, for_each_once);
  }
  plan.terms = terms_of(plan, options);
  return plan;
}

std::vector<Opening> openings_for(const Plan& plan, const Options& options) {
  if (!plan.makes_openings) return plan.given_openings;
  const auto wanted = static_cast<std::size_t>(plan.games_per_pair / 2);
  if (wanted > 1) fmt::print(stderr, "Making {} openings\n", wanted);
  MadeOpenings made = make_openings(options.rules, wanted, options.seed);
  if (!made.level) bots::warn("found no level opening for these rules, so the openings favour one side");
  if (made.openings.size() < wanted) {
    bots::warn(
        fmt::format("found only {} distinct openings for these rules, so they are played more than once",
                    made.openings.size()));
  }
  return std::move(made.openings);
}

std::vector<std::string> changed_since(const Plan& plan, std::int64_t unix_seconds) {
  const auto is_newer = [&](const std::string& file) {
    struct stat status{};
    return ::stat(file.c_str(), &status) == 0 && S_ISREG(status.st_mode) && status.st_mtime > unix_seconds;
  };
  std::vector<std::string> names;
  for (const Entrant& entrant : plan.entrants) {
    if (entrant.kind == Entrant::Kind::level || entrant.kind == Entrant::Kind::missing) continue;
    // Another file that a command names may be its log.
    const std::vector<std::string> words = bots::parse_command(entrant.program).words;
    const auto is_newer_script = [&](const std::string& word) { return language_of(word) && is_newer(word); };
    if (is_newer(words.front()) || std::ranges::any_of(words, is_newer_script)) names.push_back(entrant.name);
  }
  return names;
}

}  // namespace inarow::match
