// Letting requests in. Carrying them out is in reception_dispatch.cpp.
#include "server/play/reception.hpp"

#include <fmt/core.h>

#include <utility>

namespace inarow {
namespace {

// Refusals for rate that a connection may run up before it is closed.
constexpr Rate tolerated_strikes{10, 200};
// With this many answers waiting for one commit, a connection is not read until it lands.
constexpr int max_answers_in_batch = 32;
constexpr std::int64_t unavailable_retry_ms = 500;

Refusal unavailable() {
  return {.code = ErrorCode::unavailable,
          .message = "The server cannot save games right now, and no clock runs. Wait, then ask again.",
          .retry_ms = unavailable_retry_ms};
}

}  // namespace

Reception::Reception(Context& context, Sink& sink, Players& players, Games& games, Lobby& lobby,
                     Tournaments& tournaments)
    : context_(context),
      sink_(sink),
      players_(players),
      games_(games),
      lobby_(lobby),
      tournaments_(tournaments),
      new_players_(context.policy.in_force(context.policy.new_players)) {}

void Reception::connect(ConnectionId connection, std::string address) {
  Guest& guest = guests_[connection];
  guest.id = connection;
  guest.address = std::move(address);
}

bool Reception::has_said_hello(ConnectionId connection) const {
  const auto found = guests_.find(connection);
  return found != guests_.end() && found->second.player;
}

void Reception::disconnect(ConnectionId connection) {
  auto node = guests_.extract(connection);
  if (node.empty() || !node.mapped().player) return;
  Guest& guest = node.mapped();
  Player& player = *guest.player;
  lobby_.withdraw(guest);
  tournaments_.audience().remove_all(guest);
  for (const Number game : games_.audience().remove_all(guest)) {
    if (Table* table = games_.find(game)) games_.unsettle(*table);
  }
  std::erase(player.sessions, &guest);
  if (player.online()) return;
  player.offline_since = context_.now.instant;
  games_.tell_presence(player, false);
  tournaments_.player_changed(player);
}

bool Reception::receive(ConnectionId connection, std::string_view text) {
  Guest& guest = guests_.at(connection);
  if (guest.expelled) return true;
  Request request = decode_request(text);

  Refused refusal = check_rate(guest, request);
  if (!refusal) refusal = check_admission(guest, request);
  if (refusal) {
    refuse(guest, request, std::move(*refusal));
  } else if (std::holds_alternative<request::Ping>(request.body)) {
    answer_plainly(guest, message::Pong{});
  } else if (park_for_load(guest, request, 0)) {
    return false;
  } else {
    static const Loaded nothing;
    serve(guest, request, nothing);
  }
  return keeps_reading(guest);
}

bool Reception::is_legal_move(const Guest& guest, const Request& request) {
  const auto* move = std::get_if<request::Move>(std::get_if<request::OnGame>(&request.body));
  const Table* table = move != nullptr && guest.player ? table_of(request) : nullptr;
  if (table == nullptr) return false;
  const auto side = table->room.side_of(guest.player->id.number);
  return side && !table->room.check_move(*side, *move);
}

Refused Reception::check_rate(Guest& guest, const Request& request) {
  const Policy& policy = context_.policy;
  if (!policy.rate_limits || is_legal_move(guest, request)) return std::nullopt;
  const auto retry_ms = guest.requests.take(policy.requests, context_.now.instant);
  if (!retry_ms) return std::nullopt;
  if (guest.strikes.take(tolerated_strikes, context_.now.instant)) {
    guest.expelled = true;
    context_.ledger.after_commit([this, connection = guest.id] { sink_.expel(connection); });
  }
  return Refusal{.code = ErrorCode::rate_limited,
                 .message = fmt::format("A connection may send {} requests a second. Wait, then ask again.",
                                        policy.requests.per_second),
                 .retry_ms = retry_ms};
}

void Reception::refund_finished_game(const Player& player, Reason reason) {
  for (Session* session : player.sessions) session->requests.refund(context_.policy.requests);
  // Only for a game played out, or starting and resigning games would be free.
  const bool played_out = reason == Reason::line || reason == Reason::full;
  if (played_out && !player.sessions.empty()) lobby_.refund_game(*player.sessions.front());
}

Refused Reception::check_admission(const Guest& guest, const Request& request) const {
  if (const auto* malformed = std::get_if<Refusal>(&request.body)) return *malformed;
  if (std::holds_alternative<request::Ping>(request.body)) return std::nullopt;
  const bool is_hello = std::holds_alternative<request::Hello>(request.body);
  if (!is_hello && !guest.player) return Refusal{ErrorCode::hello_first, R"(Send {"type":"hello"} first.)"};
  if (is_hello && guest.player) {
    return Refusal{ErrorCode::hello_twice,
                   "This connection has its player. Open another to be someone else."};
  }
  if (!context_.storage_works) return unavailable();
  return std::nullopt;
}

// A request waits at most twice: for its game, and then for that game together with its rematch.
bool Reception::park_for_load(Guest& guest, Request& request, std::size_t loads_done) {
  Wanted& wanted = context_.ledger.batch().wanted;
  std::size_t loads = 1;
  if (const auto* hello = std::get_if<request::Hello>(&request.body)) {
    if (!hello->token || loads_done > 0) return false;
    wanted.logins.push_back(*hello->token);
  } else if (std::holds_alternative<request::OnTournament>(request.body)) {
    const auto id = parse_id_as<TournamentId>(request.tournament.value_or(""));
    if (!id || !tournaments_.could_exist(*id) || director_of(request) != nullptr || loads_done > 0)
      return false;
    wanted.tournaments.push_back(*id);
  } else if (const auto* on_game = std::get_if<request::OnGame>(&request.body)) {
    if (const Table* table = table_of(request)) {
      const auto* offer = std::get_if<request::Offer>(on_game);
      const auto next = offer != nullptr ? table->room.rematch() : std::nullopt;
      if (!next || games_.find(*next) != nullptr || loads_done > 1) return false;
      wanted.games.insert(wanted.games.end(), {table->room.id(), *next});
      loads = 2;
    } else {
      const auto id = parse_id_as<GameId>(request.game.value_or(""));
      if (!id || !games_.could_exist(*id) || loads_done > 0) return false;
      wanted.games.push_back(*id);
    }
  } else {
    return false;
  }
  parked_.push_back({guest.id, context_.ledger.batch_number(), std::move(request), loads});
  return true;
}

void Reception::loaded(BatchNumber batch, const Loaded& loaded) {
  for (Parked& parked : std::exchange(parked_, {})) {
    const auto found = guests_.find(parked.connection);
    if (found == guests_.end()) continue;
    Guest& guest = found->second;
    if (parked.batch != batch) {
      parked_.push_back(std::move(parked));
    } else if (!park_for_load(guest, parked.request, parked.loads)) {
      serve(guest, parked.request, loaded);
      if (keeps_reading(guest)) sink_.resume(guest.id);
    }
  }
}

void Reception::storage_failed() {
  for (const Parked& parked : std::exchange(parked_, {})) {
    const auto found = guests_.find(parked.connection);
    if (found == guests_.end()) continue;
    refuse(found->second, parked.request, unavailable());
    if (keeps_reading(found->second)) sink_.resume(parked.connection);
  }
}

void Reception::serve(Guest& guest, const Request& request, const Loaded& loaded) {
  if (auto refusal = dispatch(guest, request, loaded)) {
    refuse(guest, request, std::move(*refusal));
  } else {
    note_answer(guest);
  }
}

void Reception::refuse(Guest& guest, const Request& request, Refusal refusal) {
  context_.monitor.refused(refusal.code);
  if (guest.player && refusal.code != ErrorCode::unavailable)
    tournaments_.player_refused(*guest.player, refusal);
  answer_plainly(guest, message::Error{std::move(refusal), request.type, request.game, request.tournament});
}

// In an outage the ledger holds everything. The only answers made then say nothing of any game, so
// they go ahead of it, unless that would put them before an earlier answer to the same connection.
template <class Message>
void Reception::answer_plainly(Guest& guest, const Message& message) {
  if (!context_.storage_works && context_.ledger.is_committed(guest.answer_batch)) {
    sink_.send(guest.id, to_json(message));
    return;
  }
  context_.ledger.tell(guest.id, message);
  note_answer(guest);
}

void Reception::note_answer(Guest& guest) {
  const BatchNumber batch = context_.ledger.batch_number();
  guest.answers_in_batch = guest.answer_batch == batch ? guest.answers_in_batch + 1 : 1;
  guest.answer_batch = batch;
}

bool Reception::keeps_reading(Guest& guest) {
  Ledger& ledger = context_.ledger;
  if (guest.answer_batch != ledger.batch_number()) return true;
  if (guest.answers_in_batch < max_answers_in_batch && !ledger.is_full()) return true;
  ledger.after_commit([this, connection = guest.id] { sink_.resume(connection); });
  return false;
}

}  // namespace inarow
