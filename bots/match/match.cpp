#include "bots/match/match.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <list>

#include "bots/match/entrants/launcher.hpp"
#include "bots/match/files.hpp"
#include "bots/match/host.hpp"
#include "bots/match/plan.hpp"
#include "bots/match/relay/relay.hpp"
#include "bots/match/results/match_folder.hpp"
#include "bots/match/results/progress.hpp"
#include "bots/match/results/report.hpp"
#include "bots/warning.hpp"
#include "server/net/process_clock.hpp"
#include "server/server.hpp"

namespace inarow::match {
namespace {

using namespace std::chrono_literals;
using Action = Host::Action;

constexpr auto between_checks = 10ms;
constexpr auto between_memory_checks = 50ms;
constexpr auto time_to_exit = 1s;

struct Interrupted {};

// Enough that `concurrency` games can run while all of the entrants have games left.
int copies_for(const Plan& plan, int concurrency) {
  const auto entrants = static_cast<int>(plan.entrants.size());
  const int pairs = entrants / 2;
  return std::min((concurrency + pairs - 1) / pairs, plan.games_per_pair * (entrants - 1));
}

ServerOptions server_options(const Options& options, const MatchFolder& folder, int copies) {
  ServerOptions server{.port = options.port, .database = folder.database(), .log_level = "error"};
  server.play.rate_limits = server.net.address_limits = false;
  // The relays know whether a program is starting or stuck, and the server does not.
  server.play.grace = server.play.first_move_timeout = 24h;
  server.play.tournament_games_per_entrant = copies;
  server.play.tournament_games_at_once = options.concurrency;
  server.play.max_games_per_player = max_tournament_games;
  // For the openings.
  server.net.max_message_bytes = max_record_bytes;
  server.net.max_output_bytes = 4 * max_record_bytes;
  return server;
}

// One run of the server, with all that is connected to it.
class Match {
 public:
  Match(const Options& options, const Plan& plan, const Launcher& launcher, MatchFolder& folder)
      : options_(options),
        plan_(plan),
        launcher_(launcher),
        folder_(folder),
        saved_(folder.saved()),
        copies_(copies_for(plan, options.concurrency)),
        openings_(saved_.tournament.empty() ? openings_for(plan, options) : std::vector<Opening>()),
        server_(server_options(options, folder, copies_)),
        address_(bots::parse_address(server_.url()).value()),
        host_(sockets_, address_, saved_.tournament.empty() ? Identity{.name = "inarow match"} : saved_.host,
              saved_.tournament),
        progress_(options.sprt) {}

  // The server first, so that no clock runs out while the programs are ended.
  ~Match() {
    server_.stop();
    for (Relay& relay : relays_) relay.disconnect();
  }

  void play() {
    open_tournament();
    if (!is_finished()) play_games();
    decide_sprt();
    report();
  }

  // The entrants are offline, so their clocks stand still.
  void report_so_far() {
    wait_until([this] { return host_.link().is_welcomed(); });
    ask(Action::watch);
    if (tournament().status != TournamentStatus::open) report();
  }

 private:
  [[nodiscard]] const message::Tournament& tournament() const { return host_.tournament(); }
  [[nodiscard]] bool is_finished() const { return tournament().status == TournamentStatus::finished; }

  template <class Condition>
  void wait_until(Condition is_met) {
    while (!is_met()) {
      if (sockets_.interrupted()) throw Interrupted();
      sockets_.run_one(between_checks);
      check_programs();
    }
  }

  void ask(Action action, const std::string& player = "") {
    host_.ask(action, player);
    wait_until([this] { return host_.is_answered(); });
  }

  void check_programs() {
    now_ = clock_.now().instant;
    if (now_ < next_check_) return;
    next_check_ = now_ + between_checks;
    for (Relay& relay : relays_) relay.check(now_);
    if (now_ < next_memory_check_) return;
    next_memory_check_ = now_ + between_memory_checks;
    processes_.refresh();
    for (Relay& relay : relays_) relay.check_memory(processes_);
  }

  void open_tournament() {
    wait_until([this] { return host_.link().is_welcomed(); });
    if (saved_.tournament.empty()) return create_tournament();
    ask(Action::watch);
    if (is_finished() && tournament().games_played == tournament().games_forfeited) {
      // Whatever kept the entrants from starting may have been mended.
      folder_.begin_again();
      openings_ = openings_for(plan_, options_);
      return create_tournament();
    }
    fmt::print(stderr, "{} after {} games\n", is_finished() ? "This match had finished," : "Going on",
               tournament().games_played);
    if (tournament().games_played == 0) return;
    for (const std::string& name : changed_since(plan_, saved_.began_at)) {
      bots::warn(
          fmt::format("{} has changed since this match began. For results of the new version alone, give "
                      "another --out",
                      name));
    }
  }

  void create_tournament() {
    const TimeControl time{.initial_ms = (options_.limits.move_time + options_.limits.time_margin).count(),
                           .per_move = true};
    host_.create({.name = "Match",
                  .settings = {.rules = options_.rules, .time = time},
                  .games_per_pair = plan_.games_per_pair,
                  .openings = openings_});
    wait_until([this] { return host_.is_answered(); });
    // One by one, since the Elo of two is the lead of the first to enter.
    for (const Entrant& entrant : plan_.entrants) saved_.entrants.push_back({enter(entrant.name)});
    saved_.host = host_.link().identity();
    saved_.tournament = host_.id();
    folder_.save();
    ask(Action::watch);
  }

  Identity enter(const std::string& name) {
    bool is_answered = false;
    ServerLink link(sockets_, address_, {.name = name}, [&](std::string_view text) {
      throw_if_refused(message::decode(text).message);
      is_answered = true;
    });
    wait_until([&] { return link.is_welcomed(); });
    link.send({.tournament = host_.id(), .body = request::OnTournament{.action = Action::enter}});
    wait_until([&] { return is_answered; });
    return link.identity();
  }

  void play_games() {
    if (!saved_.verdict) {
      fmt::print(stderr, "Starting {} entrants\n", plan_.entrants.size());
      start_programs();
      begin_play();
      // Not sooner, since until the start that page invites its visitor to enter.
      fmt::print(stderr, "Watch live at {}/#/t/{}\n", server_.url(), host_.id());
    }
    while (!is_finished() && !saved_.verdict) {
      const int seen = tournament().games_played;
      const Instant next_look = now_ + 100ms;
      wait_until([&] { return tournament().games_played != seen || is_finished() || now_ >= next_look; });
      withdraw_failures();
      decide_sprt();
      progress_.show(tournament(), now_);
    }
    if (!is_finished()) ask(Action::cancel);
    let_programs_exit();
  }

  // A few at a time, so that none is late only because all start at once.
  void start_programs() {
    surroundings_.emplace(
        Relay::Surroundings{.sockets = sockets_,
                            .options = options_,
                            .server = address_,
                            .log_folder = options_.out.empty() ? "" : folder_.output(),
                            .tournament_id = host_.id(),
                            .describe_tournament = [this] { return host_.describe(); },
                            .note_fault = [this](const auto&... fault) { note_fault(fault...); }});
    for (std::size_t index = 0; index < plan_.entrants.size(); ++index) {
      const SavedEntrant& entrant = saved_.entrants.at(index);
      if (entrant.failure) continue;
      relays_.emplace_back(*surroundings_, plan_.entrants[index], entrant.identity,
                           launcher_.command_of(index));
    }
    // A game that was under way goes on as soon as its players connect, and must then find a copy ready.
    saved_.copies = std::max(saved_.copies, copies_);
    folder_.save();
    const auto starting = [this] {
      int count = 0;
      for (const Relay& relay : relays_) count += relay.copies_starting();
      return count;
    };
    for (int copy = 0; copy < saved_.copies; ++copy) {
      for (Relay& relay : relays_) {
        wait_until([&] { return starting() < options_.concurrency; });
        relay.start_copy();
      }
    }
    wait_until([&] { return starting() == 0; });
  }

  void begin_play() {
    for (Relay& relay : relays_) {
      if (!relay.failure()) {
        relay.connect();
      } else if (tournament().games_played > tournament().games_forfeited) {
        // Withdrawing cannot be undone, and the cause is more likely the machine than a program that worked.
        throw std::runtime_error(
            fmt::format("{} played before, but this time {}. Mend that, and run this again",
                        relay.identity().name, *relay.failure()));
      }
    }
    wait_until([this] {
      return std::ranges::all_of(relays_,
                                 [](const Relay& relay) { return relay.failure() || relay.is_connected(); });
    });
    if (tournament().status == TournamentStatus::open) ask(Action::start);
    if (tournament().status == TournamentStatus::paused) ask(Action::resume);
    for (Relay& relay : relays_) relay.tell_tournament();
    withdraw_failures();
  }

  // Since they are offline, none of them is given a win over another.
  void withdraw_failures() {
    for (Relay& relay : relays_) {
      SavedEntrant& entrant = saved_entrant(relay.identity().name);
      if (entrant.failure || !relay.failure()) continue;
      relay.disconnect();
      entrant.failure = relay.failure();
      folder_.save();
      bots::warn(fmt::format("{} {}", entrant.identity.name, *entrant.failure));
    }
    for (const SavedEntrant& entrant : saved_.entrants) {
      if (!entrant.failure || is_finished()) continue;
      const auto& rows = tournament().standings;
      const auto row =
          std::ranges::find(rows, entrant.identity.id, [](const auto& item) { return item.player.id; });
      if (row != rows.end() && row->state != EntrantState::removed)
        ask(Action::remove, to_string(row->player.id));
    }
  }

  void decide_sprt() {
    if (!options_.sprt || saved_.verdict) return;
    saved_.verdict = options_.sprt->decide(tally_in(tournament()));
    if (saved_.verdict) folder_.save();
  }

  void note_fault(const std::string& name, Fault fault, const std::string& why) {
    if (!saved_entrant(name).add_fault(fault, why)) return;
    folder_.save();
    bots::warn(fmt::format("{} lost a game: {}", name, why));
  }

  SavedEntrant& saved_entrant(const std::string& name) {
    return *std::ranges::find(saved_.entrants, name,
                              [](const auto& entrant) { return entrant.identity.name; });
  }

  // A bot may have a tally to print, or what it has learnt to save.
  void let_programs_exit() {
    // The last game's end may reach the host before it does the players.
    wait_until([this] { return std::ranges::none_of(relays_, &Relay::has_games); });
    for (Relay& relay : relays_) relay.tell_tournament();
    const Instant deadline = now_ + time_to_exit;
    wait_until([&] { return now_ >= deadline || std::ranges::none_of(relays_, &Relay::has_copies); });
  }

  void report() {
    const Report report(tournament(), saved_, options_.sprt);
    fmt::print("{}", options_.json ? report.json() : report.table());
    std::fflush(stdout);
    fmt::print(options_.json ? stderr : stdout, "{}", report.remarks());
    if (options_.out.empty()) return;
    replace_file(folder_.standings_csv(), report.csv());
    replace_file(folder_.standings_json(), report.json());
    sockets_.download(address_, "/api/tournaments/" + host_.id() + ".ndjson", folder_.games());
  }

  const Options& options_;
  const Plan& plan_;
  const Launcher& launcher_;
  MatchFolder& folder_;
  SavedMatch& saved_;
  int copies_;  // of each program
  std::vector<Opening> openings_;
  BackgroundServer server_;
  bots::Address address_;
  Sockets sockets_;
  Host host_;
  Progress progress_;
  std::optional<Relay::Surroundings> surroundings_;
  std::list<Relay> relays_;
  ProcessTable processes_;
  ProcessClock clock_;
  Instant now_;
  Instant next_check_;
  Instant next_memory_check_;
};

}  // namespace

bool play(const Options& options) {
  const Plan plan = make_plan(options);
  const TemporaryFolder scratch;
  const Launcher launcher(options, plan.entrants, scratch.path());
  MatchFolder folder(options.out.empty() ? scratch.path() / "results" : options.out, plan.terms);
  try {
    Match(options, plan, launcher, folder).play();
    return true;
  } catch (const Interrupted&) {
    bots::warn(options.out.empty() ? "interrupted. With --out, a match can go on from where it stopped"
                                   : "interrupted. The same command goes on from here");
  }
  try {
    if (!folder.saved().tournament.empty()) Match(options, plan, launcher, folder).report_so_far();
  } catch (const Interrupted&) {
    bots::warn("interrupted again, before the results so far were shown");
  }
  return false;
}

}  // namespace inarow::match
