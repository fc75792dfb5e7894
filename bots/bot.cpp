#include "bots/bot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iostream>
#include <map>
#include <utility>

#include "bots/link.hpp"
#include "bots/messages.hpp"
#include "bots/thinker.hpp"
#include "bots/token_file.hpp"

namespace inarow::bots {
namespace {

using namespace std::chrono_literals;

// A broken engine that went on seeking would spoil a game for everyone who came by.
constexpr int most_forfeits_running = 3;

void say(const std::string& line) { std::cout << line << std::endl; }
void warn(const std::string& line) { std::cerr << "inarow: " + line + '\n'; }

struct Seat {
  State state;
  bool ready = false;
  bool forfeited = false;
  std::optional<Cell> chosen;  // kept until the server confirms it, to be sent again after a reconnection

  [[nodiscard]] int ply() const { return state.position.game.ply(); }

  [[nodiscard]] std::optional<Question> open_question() const {
    const Game& game = state.position.game;
    if (forfeited || chosen || game.outcome() != Outcome::pending) return std::nullopt;
    if (state.draw_offered) return Question::draw;
    if (game.turn() == state.position.side) return Question::move;
    return ready ? std::nullopt : std::optional(Question::get_ready);
  }
};

class Bot {
 public:
  Bot(const Plan& plan, std::unique_ptr<Mover> mover)
      : plan_(plan),
        token_(plan.token_file.empty() ? "" : load_token(plan.token_file)),
        invitation_(plan.join),
        link_(plan.address, {.opened = [this] { send(hello(plan_.name, token_)); },
                             .received = [this](std::string_view text) { receive(text); },
                             .lost = [this](const std::string& cause) { lost(cause); }}),
        thinker_(std::move(mover)) {}

  void run() { link_.run(); }

  void print_tally() {
    if (player_.empty()) return;
    const std::string aborted = tally_["aborted"] > 0 ? fmt::format(", {} aborted", tally_["aborted"]) : "";
    say(fmt::format("Total: {} won, {} drawn, {} lost{}", tally_["won"], tally_["draw"], tally_["lost"],
                    aborted));
  }

 private:
  void send(const Request& request) {
    sent_[request.game][request.type] = request.text;
    link_.send(request.text);
  }

  void lost(const std::string& cause) {
    welcomed_ = false;
    if (std::exchange(last_loss_, cause) != cause) {
      warn(fmt::format("no connection to {}: {}; trying again", plan_.address.url(), cause));
    }
  }

  void receive(std::string_view text) {
    std::visit([this](const auto& message) { on(message); }, decode(text));
    think();
  }

  void on(const Unneeded& /*message*/) {}

  void on(const Welcome& welcome) {
    welcomed_ = true;
    last_loss_.clear();
    link_.reset_back_off();
    player_ = welcome.player;
    token_ = welcome.token;
    if (!plan_.token_file.empty()) save_token(plan_.token_file, token_);
    say(fmt::format("Playing as {} on {}", welcome.name, plan_.address.url()));
    for (const auto& [id, seat] : seats_) {
      const bool ended_meanwhile = std::ranges::find(welcome.games, id) == welcome.games.end();
      if (ended_meanwhile) send(about_game("watch", id));
    }
    if (!plan_.tournament.empty()) {
      send(about_tournament("tournament_watch", plan_.tournament));
    } else if (!invitation_.empty() || (seats_.empty() && welcome.games.empty())) {
      ask_for_a_game();
    }
  }

  void ask_for_a_game() {
    if (!invitation_.empty()) {
      if (seats_.contains(invitation_)) return;
      send(invitation_played_ ? about_game("offer", invitation_, "rematch")
                              : about_game("join", invitation_));
    } else if (plan_.tournament.empty() && seats_.empty()) {
      send(seek(plan_.rules));
    }
  }

  void on(const State& state) {
    const std::string& id = state.position.id;
    if (id == invitation_ && invitation_played_) return;
    if (!invitation_.empty() && state.rematch_of == invitation_) {
      invitation_ = id;
      invitation_played_ = false;
    }
    if (state.over && !seats_.contains(id) && id != invitation_) return;
    Seat& seat = seats_[id];
    if (seat.ply() != state.position.game.ply()) seat.chosen.reset();
    seat.state = state;
    if (state.over) return on(*state.over);
    send_decision(seat);
  }

  void on(const Moved& moved) {
    const auto found = seats_.find(moved.game);
    if (found == seats_.end()) return;
    Seat& seat = found->second;
    Game& game = seat.state.position.game;
    if (moved.ply != game.ply() + 1 || game.play(game.turn(), moved.cell)) {
      return send(about_game("watch", moved.game));
    }
    seat.chosen.reset();
    // An offer lapses when the side that it was made to moves.
    if (game.turn() != seat.state.position.side) seat.state.draw_offered = false;
    if (moved.clock) moved.clock->set(seat.state.position);
  }

  void on(const Over& over) {
    const auto node = seats_.extract(over.game);
    if (!node) return;
    const Seat& seat = node.mapped();
    if (thinking_about_ == over.game) thinker_.interrupt();
    sent_.erase(over.game);
    const std::string_view side = name_of(seat.state.position.side);
    const bool decided = over.result == "x" || over.result == "o";
    const std::string outcome = !decided ? over.result : over.result == side ? "won" : "lost";
    ++tally_[outcome];
    say(fmt::format("Game {}: {} ({}) as {} against {}", over.game, outcome, over.reason, side,
                    seat.state.opponent));
    if (!invitation_.empty() && over.game != invitation_) return;

    invitation_played_ = !invitation_.empty();
    if (outcome != "aborted" || invitation_played_) ++played_;
    if (played_ == plan_.games) return link_.quit();
    forfeits_running_ = seat.forfeited ? forfeits_running_ + 1 : 0;
    if (forfeits_running_ == most_forfeits_running && !plan_.games && plan_.tournament.empty()) {
      throw std::runtime_error(
          fmt::format("giving up: the engine failed {} games running", forfeits_running_));
    }
    ask_for_a_game();
  }

  void on(const Offer& offer) {
    const auto found = seats_.find(offer.game);
    if (found != seats_.end() && offer.what == "draw" && offer.side != found->second.state.position.side) {
      found->second.state.draw_offered = !offer.declined;
    } else if (offer.game == invitation_ && offer.what == "rematch" && offer.declined) {
      say("The rematch was declined");
      link_.quit();
    }
  }

  void on(const Tournament& tournament) {
    if (tournament.id != plan_.tournament) return;
    const auto row = std::ranges::find(tournament.standings, player_, &Standing::player);
    const bool listed = row != tournament.standings.end();
    if (tournament.finished) {
      say("The tournament is over" +
          (listed ? fmt::format(": rank {}, score {}", row->rank, row->points) : ""));
      link_.quit();
    } else if (!listed || row->out) {
      if (const auto objection = thinker_.mover().objection_to(tournament.rules)) {
        throw std::runtime_error("cannot enter this tournament: " + *objection);
      }
      // If we may not, the refusal says why.
      send(about_tournament("tournament_enter", tournament.id));
    }
  }

  void on(const Refusal& refusal) {
    const std::string& code = refusal.code;
    const std::string text = fmt::format("{} ({})", refusal.message, code);
    if (code == "rate_limited" || code == "unavailable" || code == "too_many") {
      warn(text);
      link_.after(refusal.retry > 0ms ? refusal.retry : 1s, [this, refusal] { send_again(refusal); });
    } else if (code == "bad_token") {
      warn("the server doesn't know the saved token; starting as a new player");
      seats_.clear();
      send(hello(plan_.name, token_ = ""));
    } else if (refusal.request == "move" && (code == "stale_ply" || code == "not_your_turn")) {
      send(about_game("watch", refusal.game));
    } else if (code == "unknown_game" && seats_.erase(refusal.game) > 0) {
      warn(text);  // as after the server was restored from a backup
      ask_for_a_game();
    } else if (code != "game_over" || refusal.request == "join") {
      // A game may always end just before our request arrives; nothing else should be refused.
      throw std::runtime_error(text);
    }
  }

  void send_again(const Refusal& refusal) {
    const auto game = sent_.find(refusal.game);
    if (game == sent_.end() || !game->second.contains(refusal.request)) return;
    if (refusal.request != "seek" || seats_.empty()) link_.send(game->second.at(refusal.request));
  }

  void send_decision(const Seat& seat) {
    if (!welcomed_) return;
    const std::string& id = seat.state.position.id;
    if (seat.forfeited) send(about_game("resign", id));
    if (seat.chosen) send(move(id, *seat.chosen, seat.ply() + 1));
  }

  // Takes the games in turn, starting after the last one thought about.
  void think() {
    if (thinking_) return;
    auto next = seats_.upper_bound(thinking_about_);
    for (std::size_t tried = 0; tried < seats_.size(); ++tried, ++next) {
      if (next == seats_.end()) next = seats_.begin();
      const auto question = next->second.open_question();
      if (!question) continue;
      thinking_ = true;
      thinking_about_ = next->first;
      thinker_.ask(*question, next->second.state.position,
                   [this, ply = next->second.ply()](const Answer& answer) {
                     link_.post([this, ply, answer] { act_on(answer, ply); });
                   });
      return;
    }
  }

  void act_on(const Answer& answer, int ply) {
    thinking_ = false;
    if (const auto found = seats_.find(thinking_about_); found != seats_.end()) {
      auto& [id, seat] = *found;
      seat.ready = true;
      if (const auto* resignation = std::get_if<Resignation>(&answer)) {
        warn(fmt::format("resigning game {}: {}", id, resignation->reason));
        seat.forfeited = true;
      } else if (const auto* cell = std::get_if<Cell>(&answer); cell != nullptr && seat.ply() == ply) {
        seat.chosen = *cell;
      } else if (const auto* draw = std::get_if<DrawAnswer>(&answer); draw != nullptr && seat.ply() == ply) {
        seat.state.draw_offered = false;
        if (welcomed_) send(about_game(draw->accepted ? "offer" : "decline", id, "draw"));
      }
      send_decision(seat);
    }
    think();
  }

  const Plan& plan_;
  std::string token_;
  std::string player_;
  bool welcomed_ = false;
  std::string last_loss_;
  std::map<std::string, Seat> seats_;
  std::map<std::string, std::map<std::string, std::string>> sent_;  // the last request, by game and type
  std::string invitation_;                                          // the game joined, or its latest rematch
  bool invitation_played_ = false;
  bool thinking_ = false;
  std::string thinking_about_;
  std::map<std::string, int> tally_;
  int played_ = 0;
  int forfeits_running_ = 0;
  Link link_;
  Thinker thinker_;  // after the link, so that its thread ends while it can still post
};

}  // namespace

void play(const Plan& plan, std::unique_ptr<Mover> mover) {
  Bot bot(plan, std::move(mover));
  try {
    bot.run();
  } catch (const std::exception&) {
    bot.print_tally();
    throw;
  }
  bot.print_tally();
}

}  // namespace inarow::bots
