#include "bots/match/relay/relay.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "protocol/illegal_moves.hpp"
#include "protocol/records/text.hpp"
#include "server/play/players/older_bots.hpp"

namespace inarow::match {
namespace {

constexpr int most_failed_restarts = 3;

bool is_move_or_choice(const std::optional<std::string>& type) {
  return type == request::Move::type || type == request::Choose::type;
}

// The others say only that the game had gone on, or that the server is in trouble.
bool is_illegal_move(const message::Error& error) {
  using enum ErrorCode;
  constexpr std::array codes{bad_field, off_board,      cell_taken,   column_full,
                             wrong_row, forbidden_move, choice_needed};
  return is_move_or_choice(error.request) && std::ranges::count(codes, error.refusal.code) > 0;
}

// What the server would say to this bot's own entry.
Refused check_claim(const request::Hello& hello, const Rules& rules) {
  const auto player = std::make_shared<Player>();
  player->bot = true;
  return check_can_play({.player = player, .knows_variants = hello.variants}, rules);
}

void refuse(ProgramCopy& copy, const Request& request, const Refusal& refusal) {
  copy.send(to_json(message::Error{refusal, request.type, request.game, request.tournament}));
}

}  // namespace

Relay::Relay(const Surroundings& surroundings, const Entrant& entrant, Identity identity,
             bots::CommandLine command)
    : surroundings_(surroundings),
      kind_(entrant.kind),
      identity_(std::move(identity)),
      launch_{std::move(command), entrant.name, surroundings.tournament_id},
      log_(surroundings.log_folder, entrant.name) {
  if (kind_ == Entrant::Kind::missing) note_failed_start(entrant.program);
}

void Relay::start_copy() {
  if (failure_) return;
  copies_.emplace_back(surroundings_.sockets, launch_, surroundings_.options.limits, log_,
                       [this](ProgramCopy& copy, const Request& request) { from_copy(copy, request); });
}

int Relay::copies_starting() const {
  return static_cast<int>(std::ranges::count_if(
      copies_, [](const ProgramCopy& copy) { return !copy.has_started() && !copy.is_stopped(); }));
}

int Relay::copies_running() const {
  return static_cast<int>(std::ranges::count(copies_, false, &ProgramCopy::is_stopped));
}

void Relay::connect() {
  link_.emplace(surroundings_.sockets, surroundings_.server, identity_,
                [this](std::string_view text) { from_server(text); });
}

void Relay::disconnect() {
  link_.reset();
  games_.clear();
  for (ProgramCopy& copy : copies_) copy.stop();
}

void Relay::check(Instant now) {
  for (ProgramCopy& copy : copies_) {
    if (const auto trouble = copy.check(now))
      discard(copy, copy.has_gone() ? Cause::crash : Cause::hang, *trouble);
  }
  for (auto& [number, game] : games_) {
    if (!game.is_first_move_overdue(now)) continue;
    discard(*game.copy(), Cause::hang,
            fmt::format("it made no first move within {} s, and was killed",
                        in_seconds(surroundings_.options.limits.first_move_time)));
  }
  copies_.remove_if([](const ProgramCopy& copy) { return copy.is_stopped() && copy.has_gone(); });

  // A program that cannot run beside itself plays its games one after another.
  const auto wanted = std::ranges::count_if(games_, [](const auto& entry) { return !entry.second.fault; });
  const int running = copies_running();
  if (running < wanted && (running == 0 || failed_starts_ < most_failed_restarts)) start_copy();
}

void Relay::check_memory(const ProcessTable& processes) {
  for (ProgramCopy& copy : copies_) {
    if (const auto trouble = copy.check_memory(processes)) discard(copy, Cause::crash, *trouble);
  }
}

void Relay::tell_tournament() {
  for (ProgramCopy& copy : copies_) {
    if (copy.is_ready()) copy.send(surroundings_.describe_tournament());
  }
}

void Relay::from_server(std::string_view text) {
  // These are long and frequent, and the host gets them too.
  if (text.starts_with(R"({"type":"tournament")")) return;
  const auto take = [&]<class Message>(const Message& received) {
    if constexpr (std::same_as<Message, message::State>) {
      if (received.status != Status::playing) return;
      const Limits& limits = surroundings_.options.limits;
      // Ours are told the move time apart, and the bridge gives up when its clock runs out.
      const bool is_ours = kind_ == Entrant::Kind::level || kind_ == Entrant::Kind::engine;
      games_
          .try_emplace(received.game.number, limits.first_move_time,
                       is_ours ? milliseconds(0) : limits.time_margin)
          .first->second.take(received);
      hand_out_games();
    } else if constexpr (std::same_as<Message, message::Over>) {
      on_over(received);
    } else if constexpr (std::same_as<Message, message::Error>) {
      on_error(received, text);
    } else if constexpr (requires { received.game.number; }) {
      RelayedGame* game = find(received.game);
      if (game == nullptr) return;
      if constexpr (requires { game->take(received); }) {
        game->take(received);
      } else if (game->copy() != nullptr) {
        game->copy()->send(std::string(text));
      }
    }
  };
  std::visit(take, message::decode(text).message);
}

void Relay::on_error(const message::Error& error, std::string_view text) {
  if (error.refusal.code == ErrorCode::unavailable) throw_if_refused(error);
  RelayedGame* game = find(parse_id_as<GameId>(error.game.value_or("")).value_or(GameId{}));
  if (game == nullptr || game->copy() == nullptr) return;
  game->copy()->send(std::string(text));
  if (!is_illegal_move(error)) return;
  resign(*game, Cause::illegal_move,
         fmt::format("it played {}: {}", game->last_attempt(), error.refusal.message));
}

void Relay::on_over(const message::Over& over) {
  const auto node = games_.extract(over.game.number);
  if (!node) return;
  const RelayedGame& game = node.mapped();
  const message::Ending& ending = over.ending;
  if (game.copy() != nullptr) game.copy()->send(to_json(over));

  const bool lost = ending.result == victory_of(other(game.state().you.value()));
  const bool on_time = ending.reason == Reason::time;
  if (lost && (on_time || (ending.reason == Reason::resign && ending.detail))) {
    // It may think for ever, on a core that another game needs.
    if (on_time && game.copy() != nullptr) game.copy()->stop();
    const auto printed = game.copy() != nullptr ? game.copy()->printed_error() : std::nullopt;
    const std::string why = game.fault.value_or(fmt::format(
        "it made no move within {} s, and was killed{}", in_seconds(surroundings_.options.limits.move_time),
        printed ? "; it had printed: " + *printed : ""));
    log_.note(fmt::format("lost game {}: {}", to_string(over.game), why));
    surroundings_.note_fault(identity_.name,
                             on_time ? Fault::time : named<Fault>(name_of(*ending.detail)).value(), why);
  }
  hand_out_games();
}

void Relay::from_copy(ProgramCopy& copy, const Request& request) {
  const auto& body = request.body;
  if (const auto* refusal = std::get_if<Refusal>(&body)) return on_refused_request(copy, request, *refusal);
  if (std::holds_alternative<request::Ping>(body)) return copy.send(to_json(message::Pong{}));
  if (const auto* hello = std::get_if<request::Hello>(&body)) {
    if (!copy.is_ready()) return on_hello(copy, *hello);
    return refuse(copy, request, {ErrorCode::hello_twice, "This connection has already said hello."});
  }
  if (!copy.is_ready()) return refuse(copy, request, {ErrorCode::hello_first, "Say hello first."});
  if (std::holds_alternative<request::OnGame>(body)) return on_game_request(copy, request);
  if (request.tournament) return copy.send(surroundings_.describe_tournament());
  // A bot that knows nothing of tournaments gets the match's games as if they met its seek.
  if (const auto* seek = std::get_if<request::Seek>(&body)) {
    return copy.send(to_json(message::Seeking{seek->settings, seek->against}));
  }
  refuse(copy, request,
         {ErrorCode::wrong_status, "In a match, a bot can only play the games that it is given."});
}

void Relay::on_hello(ProgramCopy& copy, const request::Hello& hello) {
  if (const auto refusal = check_claim(hello, surroundings_.options.rules)) {
    return discard(copy, Cause::crash, "it cannot play this variant. " + refusal->message);
  }
  copy.welcome();
  if (copies_running() == 1) failed_starts_ = 0;
  has_started_ = true;
  RelayedGame* game = game_of(copy);
  // It has no use for the real token. One that it brought may be its only copy of another server's.
  message::Welcome welcome{.player = {.id = identity_.id, .name = identity_.name, .bot = true},
                           .token = hello.token.value_or("match")};
  if (game != nullptr) welcome.games = {game->state().game};
  copy.send(to_json(welcome));
  if (game != nullptr) game->show_state();
  copy.send(surroundings_.describe_tournament());
  hand_out_games();
}

void Relay::on_game_request(ProgramCopy& copy, const Request& request) {
  const auto& on_game = std::get<request::OnGame>(request.body);
  RelayedGame* game = game_of(copy);
  if (game == nullptr || request.game != to_string(game->state().game)) {
    const bool watches = std::holds_alternative<request::Watch>(on_game);
    return refuse(copy, request,
                  watches ? Refusal{ErrorCode::unknown_game, "That game has ended."} : game_over());
  }
  if (game->fault) return;
  if (!game->count_request(on_game)) {
    return discard(copy, Cause::illegal_move, "it kept sending requests with no legal move, and was killed");
  }
  const auto* resignation = std::get_if<request::Resign>(&on_game);
  const bool is_engine = kind_ == Entrant::Kind::engine;
  if (resignation == nullptr || (!resignation->cause && !is_engine)) return link_->send(request);

  const Cause cause = resignation->cause.value_or(Cause::crash);
  const std::string why = copy.printed_error().value_or("it resigned, and gave that cause");
  // Left to its bridge, an engine would be started again within the next game.
  if (is_engine || cause == Cause::hang) return discard(copy, cause, why);
  resign(*game, cause, why);
}

void Relay::on_refused_request(ProgramCopy& copy, const Request& request, const Refusal& refusal) {
  refuse(copy, request, refusal);
  const std::string sentence = records::excerpt(refusal.message, 200);
  log_.note("refused a request: " + sentence);
  RelayedGame* game = game_of(copy);
  if (game != nullptr && is_move_or_choice(request.type)) {
    resign(*game, Cause::illegal_move, "its move was refused: " + sentence);
  }
}

// The oldest first, so that two entrants who are short of copies never wait for each other.
void Relay::hand_out_games() {
  for (auto& [number, game] : games_) {
    if (game.copy() != nullptr || game.fault) continue;
    const auto idle = std::ranges::find_if(
        copies_, [this](const ProgramCopy& copy) { return copy.is_ready() && game_of(copy) == nullptr; });
    if (idle != copies_.end()) game.give_to(&*idle);
  }
}

void Relay::discard(ProgramCopy& copy, Cause cause, const std::string& why) {
  copy.stop();
  if (RelayedGame* game = game_of(copy)) {
    game->give_to(nullptr);
    if (game->has_acted() || !copy.left_after_a_game()) resign(*game, cause, why);
    hand_out_games();
  } else if (copy.has_started()) {
    log_.note("stopped outside a game: " + why);
  } else {
    note_failed_start(why);
  }
}

void Relay::note_failed_start(const std::string& why) {
  log_.note("did not start: " + why);
  const bool may_try_again = ++failed_starts_ < most_failed_restarts && has_started_;
  if (may_try_again || copies_running() > 0) return;
  failure_ = (has_started_ ? "could not be started again: " : "never started: ") + why;
}

void Relay::resign(RelayedGame& game, Cause cause, const std::string& why) {
  if (game.fault) return;
  game.fault = why;
  link_->send({.game = to_string(game.state().game), .body = request::OnGame(request::Resign{cause})});
}

RelayedGame* Relay::find(GameId id) {
  const auto found = games_.find(id.number);
  return found == games_.end() ? nullptr : &found->second;
}

RelayedGame* Relay::game_of(const ProgramCopy& copy) {
  const auto found = std::ranges::find(games_, &copy, [](const auto& entry) { return entry.second.copy(); });
  return found == games_.end() ? nullptr : &found->second;
}

}  // namespace inarow::match
