#include "bots/bot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "bots/mover_thread.hpp"
#include "bots/reconnecting_socket.hpp"
#include "bots/seat.hpp"
#include "bots/token_file.hpp"
#include "bots/tournament_entry.hpp"
#include "bots/warning.hpp"
#include "protocol/lobby_messages.hpp"
#include "protocol/message_reader.hpp"
#include "protocol/records/encoding.hpp"
#include "protocol/request.hpp"

namespace inarow::bots {
namespace {

using namespace std::chrono_literals;

// A broken engine that went on seeking would spoil a game for everyone who came by.
constexpr int most_forfeits_running = 3;

std::optional<std::string> unless_empty(const std::string& text) {
  return text.empty() ? std::nullopt : std::optional(text);
}

// Whether the request was refused only because the game had gone on, as it has when one arrives twice.
bool is_out_of_step(std::string_view type, ErrorCode code) {
  if (type == request::Choose::type)
    return code == ErrorCode::wrong_status || code == ErrorCode::not_your_turn;
  return type == request::Move::type && (code == ErrorCode::stale_ply || code == ErrorCode::not_your_turn ||
                                         code == ErrorCode::choice_needed);
}

// Whoever started the bot chose its game. If they named no clock, any will do while no rating is at stake.
bool suits(const Settings& challenge, const Settings& sought) {
  if (challenge.rules != sought.rules || (challenge.rated && !sought.rated)) return false;
  return challenge.time == sought.time || (!challenge.rated && !sought.time);
}

class Bot {
 public:
  Bot(const Plan& plan, std::unique_ptr<Mover> mover)
      : plan_(plan),
        token_(plan.token_file.empty() ? "" : load_token(plan.token_file)),
        invitation_(plan.join),
        entry_(plan.code),
        socket_(plan.address, {.opened = [this] { send_hello(); },
                               .received = [this](std::string_view text) { receive(text); },
                               .lost = [this](const std::string& cause) { lost(cause); }}),
        mover_thread_(std::move(mover)) {}

  void run() { socket_.run(); }

  void print_tally() {
    if (!player_) return;
    const std::string aborted = tally_["aborted"] > 0 ? fmt::format(", {} aborted", tally_["aborted"]) : "";
    say(fmt::format("Total: {} won, {} drawn, {} lost{}", tally_["won"], tally_["draw"], tally_["lost"],
                    aborted));
  }

 private:
  void send(const Request& request) {
    // A name or an id comes from the command line, and the server closes on a frame that is not UTF-8.
    std::string text = records::valid_utf8(encode_request(request));
    sent_[request.game.value_or("")][std::string(type_of(request))] = text;
    socket_.send(std::move(text));
  }

  void send_hello() {
    send({.body =
              request::Hello{.name = unless_empty(plan_.name),
                             .bot = true,
                             .token = unless_empty(token_),
                             .variants = true,
                             .code = unless_empty(plan_.join_code.empty() ? plan_.join : plan_.join_code)}});
  }

  void send_on_game(const std::string& game, const request::OnGame& body) {
    send({.game = game, .body = body});
  }

  void send_on_tournament(const request::OnTournament& body) {
    send({.tournament = plan_.tournament, .body = body});
  }

  void lost(const std::string& cause) {
    welcomed_ = false;
    if (std::exchange(last_loss_, cause) != cause) {
      warn(fmt::format("no connection to {}: {}; trying again", plan_.address.url(), cause));
    }
  }

  void receive(std::string_view text) {
    received_ = message::decode(text);
    std::visit([this](const auto& message) { on(message); }, received_.message);
    think();
  }

  // A bot has no use for the other messages.
  template <class Message>
  void on(const Message& /*message*/) {}

  void on(const message::Welcome& welcome) {
    welcomed_ = true;
    last_loss_.clear();
    socket_.reset_back_off();
    player_ = welcome.player.id;
    token_ = welcome.token;
    challenge_.reset();  // it comes again if it is still open
    if (!plan_.token_file.empty()) save_token(plan_.token_file, token_);
    say(fmt::format("Playing as {} on {}", welcome.player.name, plan_.address.url()));
    for (const auto& [id, seat] : seats_) {
      const bool ended_meanwhile = std::ranges::count(welcome.games, parse_id_as<GameId>(id)) == 0;
      if (ended_meanwhile) send_on_game(id, request::Watch{});
    }
    if (!plan_.tournament.empty()) {
      send_on_tournament({.action = request::OnTournament::Action::watch});
    } else if (!invitation_.empty() || (seats_.empty() && welcome.games.empty())) {
      ask_for_a_game();
    }
  }

  void on(const message::Erased& /*erased*/) {
    if (!plan_.token_file.empty()) std::filesystem::remove(plan_.token_file);
    throw std::runtime_error("this bot's player was erased. Start it again to play as a new one");
  }

  void ask_for_a_game() {
    if (invitation_.empty()) {
      if (plan_.tournament.empty() && seats_.empty()) send({.body = request::Seek{plan_.settings}});
    } else if (!seats_.contains(invitation_)) {
      send_on_game(invitation_,
                   invitation_played_ ? request::OnGame(request::Offer{Proposal::rematch}) : request::Join{});
    }
  }

  void on(const message::Challenged& challenge) {
    const bool seeks = plan_.tournament.empty() && invitation_.empty() && seats_.empty();
    if (!seeks || challenge_) return decline(challenge, "this bot is busy");
    if (!suits(challenge.settings, plan_.settings))
      return decline(challenge, "it is not the game that this bot seeks");
    challenge_ = challenge;
    send({.body = request::CancelSeek{}});  // or the seek might become a second game
  }

  // The seek is gone, though it may have become a game first.
  void on(const message::Cancelled& /*cancelled*/) {
    const auto challenge = std::exchange(challenge_, std::nullopt);
    if (!challenge) return;
    if (!seats_.empty()) return decline(*challenge, "this bot is busy");
    send_on_game(to_string(challenge->game), request::Join{});
  }

  void decline(const message::Challenged& challenge, std::string_view reason) {
    say(fmt::format("Declined a challenge from {}: {}", challenge.player.name, reason));
    send_on_game(to_string(challenge.game), request::Decline{Proposal::challenge});
  }

  void on(const message::State& state) {
    if (!state.you || state.status == Status::waiting) return;
    const std::string id = to_string(state.game);
    if (id == invitation_ && invitation_played_) return;
    if (state.rematch_of && to_string(*state.rematch_of) == invitation_) {
      invitation_ = id;
      invitation_played_ = false;
    }
    const bool over = state.status == Status::over;
    if (over && !seats_.contains(id) && id != invitation_) return;
    Seat& seat = seats_[id];
    seat.take_state(state, *state.you);
    if (over) return finish_game(id, state.ending.value_or(message::Ending{}));
    for (const message::OpenOffer offer : state.offers) decline_takeback(state.game, offer);
    send_decision(seat);
  }

  void on(const message::Moved& moved) {
    const auto found = seats_.find(to_string(moved.game));
    if (found != seats_.end() && !found->second.take_move(moved))
      send_on_game(found->first, request::Watch{});
  }

  // After downtime, which the server has charged to nobody.
  void on(const message::ClockChanged& changed) {
    const auto found = seats_.find(to_string(changed.game));
    if (found != seats_.end()) found->second.take_times(changed.clock, changed.deadline_ms);
  }

  void on(const message::Over& over) { finish_game(to_string(over.game), over.ending); }

  // "won", "lost", or the server's own word.
  [[nodiscard]] std::string outcome_for(Side side, Result result) const {
    if (result == victory_of(side)) return "won";
    return result == victory_of(other(side)) ? "lost" : received_.word("result", result);
  }

  void finish_game(const std::string& id, const message::Ending& ending) {
    const auto node = seats_.extract(id);
    if (!node) return;
    const Seat& seat = node.mapped();
    if (thinking_about_ == id) mover_thread_.interrupt();
    sent_.erase(id);
    const std::string outcome = outcome_for(seat.position.side, ending.result);
    ++tally_[outcome];
    const std::string detail = ending.detail ? " [" + received_.word("detail", *ending.detail) + "]" : "";
    say(fmt::format("Game {}: {} ({}) as {} against {}{}", id, outcome,
                    received_.word("reason", ending.reason), name_of(seat.position.side), seat.opponent,
                    detail));
    // A late move is mostly never sent, so the server has nothing to refuse.
    if (outcome == "lost" && ending.reason == Reason::time)
      warn(fmt::format("your time ran out in game {}", id));
    if (!invitation_.empty() && id != invitation_) return;

    invitation_played_ = !invitation_.empty();
    if (ending.result != Result::aborted || invitation_played_) ++played_;
    if (played_ == plan_.games) return socket_.quit();
    forfeits_running_ = seat.resignation ? forfeits_running_ + 1 : 0;
    if (forfeits_running_ == most_forfeits_running && !plan_.games && plan_.tournament.empty()) {
      throw std::runtime_error(
          fmt::format("giving up: the engine failed {} games running", forfeits_running_));
    }
    ask_for_a_game();
  }

  void on(const message::Offered& offered) {
    note_draw_offer(offered.game, offered.offer, true);
    decline_takeback(offered.game, offered.offer);
  }

  void on(const message::Withdrawn& withdrawn) { note_draw_offer(withdrawn.game, withdrawn.offer, false); }

  void on(const message::Declined& declined) {
    note_draw_offer(declined.game, declined.by, false);
    if (declined.by.what == Proposal::challenge) sent_.erase(to_string(declined.game));
    if (declined.by.what == Proposal::rematch && to_string(declined.game) == invitation_) {
      say("The rematch was declined");
      socket_.quit();
    }
  }

  // The bot's seat in the game, if this is its opponent's offer of `what`.
  Seat* seat_offered(Proposal what, GameId game, message::OpenOffer offer) {
    const auto found = seats_.find(to_string(game));
    if (found == seats_.end() || offer.what != what) return nullptr;
    return offer.side == found->second.position.side ? nullptr : &found->second;
  }

  void note_draw_offer(GameId game, message::OpenOffer offer, bool open) {
    if (Seat* seat = seat_offered(Proposal::draw, game, offer)) seat->draw_offered = open;
  }

  void decline_takeback(GameId game, message::OpenOffer offer) {
    if (const Seat* seat = seat_offered(Proposal::takeback, game, offer))
      send_on_game(seat->position.id, request::Decline{Proposal::takeback});
  }

  void on(const message::Tournament& tournament) {
    if (to_string(tournament.id) != plan_.tournament || !player_) return;
    const Rules rules = playable_rules(tournament.settings);
    const TournamentEntry::Next next = entry_.follow(tournament, *player_);
    if (next == TournamentEntry::Next::quit) socket_.quit();
    if (next != TournamentEntry::Next::enter) return;
    if (const auto objection = mover_thread_.mover().objection_to(rules)) {
      throw std::runtime_error("cannot enter this tournament: " + *objection);
    }
    send_on_tournament(entry_.request_to_enter());
  }

  void on(const message::Error& error) {
    const ErrorCode code = error.refusal.code;
    const std::string game = error.game.value_or("");
    const std::string type = error.request.value_or("");
    const std::string text = fmt::format("{} ({})", error.refusal.message, received_.word("code", code));
    if (code == ErrorCode::rate_limited || code == ErrorCode::unavailable || code == ErrorCode::too_many) {
      warn(text);
      const milliseconds pause(error.refusal.retry_ms.value_or(0));
      socket_.after(pause > 0ms ? pause : 1s, [this, game, type] { send_again(game, type); });
    } else if (code == ErrorCode::bad_token) {
      warn("the server doesn't know the saved token; starting as a new player");
      seats_.clear();
      token_.clear();
      entry_.start_as_new_player();
      send_hello();
    } else if (code == ErrorCode::bad_code && type == request::Hello::type) {
      throw std::runtime_error(
          plan_.join_code.empty()
              ? "This server is closed to newcomers. Add --join-code, with its owner's code. (bad_code)"
              : text);
    } else if (code == ErrorCode::bad_code) {
      throw std::runtime_error(entry_.meaning_of_bad_code().value_or(text));
    } else if (is_out_of_step(type, code)) {
      send_on_game(game, request::Watch{});
    } else if (code == ErrorCode::unknown_game && seats_.erase(game) > 0) {
      warn(text);  // as after the server was restored from a backup
      ask_for_a_game();
    } else if (type == request::Join::type && invitation_.empty()) {
      sent_.erase(game);  // the challenge was withdrawn just before
      ask_for_a_game();
    } else if (type == request::Decline::type) {
      if (!seats_.contains(game)) sent_.erase(game);  // what it declines has ended already
    } else if (code == ErrorCode::game_over && type != request::Join::type) {
      // A game may always end just before our request arrives. For a move or a choice, the refusal says why.
      if (type == request::Move::type || type == request::Choose::type) warn(text);
    } else {
      throw std::runtime_error(text);
    }
  }

  void send_again(const std::string& game, const std::string& type) {
    const auto requests = sent_.find(game);
    if (requests == sent_.end() || !requests->second.contains(type)) return;
    if (type != request::Seek::type || seats_.empty()) socket_.send(requests->second.at(type));
  }

  void send_decision(const Seat& seat) {
    if (!welcomed_) return;
    if (seat.resignation) send_on_game(seat.position.id, *seat.resignation);
    if (seat.decision) send_on_game(seat.position.id, *seat.decision);
  }

  void send_draw_answer(const std::string& game, DrawAnswer answer) {
    if (!welcomed_) return;
    if (answer.accepted) return send_on_game(game, request::Offer{Proposal::draw});
    send_on_game(game, request::Decline{Proposal::draw});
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
      mover_thread_.ask(*question, next->second.position,
                        [this, step = next->second.step()](const Answer& answer) {
                          socket_.post([this, step, answer] { act_on(answer, step); });
                        });
      return;
    }
  }

  void act_on(const Answer& answer, Step asked_at) {
    thinking_ = false;
    if (const auto found = seats_.find(thinking_about_); found != seats_.end()) {
      auto& [id, seat] = *found;
      seat.ready = true;
      if (const auto* resignation = std::get_if<Resignation>(&answer)) {
        warn(fmt::format("resigning game {}: {}", id, resignation->reason));
        seat.resignation = request::Resign{resignation->cause};
      } else if (seat.step() == asked_at) {
        take_answer(seat, answer);
      }
      send_decision(seat);
    }
    think();
  }

  void take_answer(Seat& seat, const Answer& answer) {
    if (const auto* cell = std::get_if<Cell>(&answer)) {
      seat.decision = request::Move{cell->row, cell->col, seat.step().ply + 1};
    } else if (const auto* choice = std::get_if<Choice>(&answer)) {
      seat.decision = request::Choose{*choice};
    } else if (const auto* draw = std::get_if<DrawAnswer>(&answer)) {
      // To accept an offer that was withdrawn meanwhile would be to make one.
      if (std::exchange(seat.draw_offered, false)) send_draw_answer(seat.position.id, *draw);
    }
  }

  const Plan& plan_;
  std::string token_;
  std::optional<PlayerId> player_;
  message::Received received_;  // the message being handled
  bool welcomed_ = false;
  std::string last_loss_;
  std::map<std::string, Seat> seats_;
  std::map<std::string, std::map<std::string, std::string>> sent_;  // the last request, by game and type
  std::string invitation_;                                          // the game joined, or its latest rematch
  bool invitation_played_ = false;
  std::optional<message::Challenged> challenge_;  // the one to accept, once the seek is cancelled
  TournamentEntry entry_;
  bool thinking_ = false;
  std::string thinking_about_;
  std::map<std::string, int> tally_;
  int played_ = 0;
  int forfeits_running_ = 0;
  ReconnectingSocket socket_;
  MoverThread mover_thread_;  // after the socket, so that its thread ends while it can still post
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
