#include "server/net/http/admin/admin_api.hpp"

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include <algorithm>

#include "protocol/admin.hpp"
#include "server/net/http/api/responses.hpp"

namespace inarow {
namespace {

using admin::Act;

HttpResponse refusal_response(const Refusal& refusal) {
  int status = 409;
  if (refusal.code == ErrorCode::bad_json || refusal.code == ErrorCode::bad_field) status = 400;
  if (refusal.code == ErrorCode::unknown_player || refusal.code == ErrorCode::unknown_tournament)
    status = 404;
  if (refusal.code == ErrorCode::unavailable) status = 503;
  return http_error(status, name_of(refusal.code), refusal.message);
}

// An id, or a whole name that one player alone has. An id wins, since a player can take another's for a name.
std::variant<PlayerId, Refusal> player_meant(const std::string& text, const PlayerPage& found) {
  const auto& players = found.players;
  if (!players.empty() && parse_id_as<PlayerId>(text) == players.front().id) return players.front().id;
  const auto namesakes = std::ranges::count(players, text, &StoredPlayer::name);
  if (namesakes == 1) return players.front().id;
  if (namesakes == 0)
    return Refusal{ErrorCode::unknown_player,
                   "No player has that id or exactly that name. Look for them with `find`."};
  return Refusal{ErrorCode::wrong_status,
                 "Several players have that name. Give one's id, which `find` shows."};
}

ActOnPlayer::Kind kind_of(Act act) {
  using Kind = ActOnPlayer::Kind;
  switch (act) {
    case Act::rename: return Kind::rename;
    case Act::unlock: return Kind::unlock;
    case Act::ban: return Kind::ban;
    case Act::unban: return Kind::unban;
    case Act::erase: return Kind::erase;
    default: throw std::logic_error("that act is on no player");
  }
}

}  // namespace

// One request of the owner's, from its reading to its answer.
class AdminApi::Call : public std::enable_shared_from_this<Call> {
 public:
  Call(AdminApi api, Act act, admin::Request request, std::string address, Respond respond)
      : api_(std::move(api)),
        act_(act),
        request_(std::move(request)),
        address_(std::move(address)),
        respond_(std::move(respond)) {}

  void begin() {
    if (act_ == Act::find) return list({*request_.text});
    if (act_ == Act::bans) return list({.only_banned = true});
    if (act_ == Act::end) return end_tournament();
    if (request_.addresses) return act_on_addresses();
    search({*request_.player}, &Call::act_on_player);
  }

 private:
  void search(const PlayerQuery& query, void (Call::*next)(const PlayerPage&)) {
    api_.history_.players(query,
                          or_unavailable<PlayerPage>(respond_, std::bind_front(next, shared_from_this())));
  }

  void list(const PlayerQuery& query) {
    spdlog::info("admin from {}: {}", address_, name_of(act_));
    search(query, &Call::answer_with_players);
  }

  void act_on_player(const PlayerPage& found) {
    const auto meant = player_meant(*request_.player, found);
    if (const auto* refusal = std::get_if<Refusal>(&meant)) return respond_(refusal_response(*refusal));
    const std::string id = to_string(std::get<PlayerId>(meant));
    carry_out(ActOnPlayer{kind_of(act_), std::get<PlayerId>(meant), request_.name.value_or("")},
              "player " + id, [this, id] { search({id}, &Call::answer_with_players); });
  }

  void act_on_addresses() {
    const auto range = AddressRange::parse_for_ban(*request_.addresses);
    if (!range)
      return respond_(http_error(400, "bad_field",
                                 "`addresses` must be an IP address, or a range such as 203.0.113.0/24."));
    carry_out(AddressBan{*range, act_ == Act::ban}, "addresses " + range->text(),
              [this, range] { answer({.addresses = {range->text()}}); });
  }

  void end_tournament() {
    const TournamentId id = parse_id_as<TournamentId>(*request_.tournament).value_or(TournamentId{});
    carry_out(EndTournament{id}, "tournament " + to_string(id), [this, id] { answer({.tournament = id}); });
  }

  // The log gets ids and never names, which may yet be erased.
  void carry_out(OwnerAct act, const std::string& subject, const std::function<void()>& then) {
    const auto done = [this, self = shared_from_this(), subject, then](const Findings& found) {
      if (found.refusal) return respond_(refusal_response(*found.refusal));
      spdlog::info("admin from {}: {} {}", address_, name_of(act_), subject);
      then();
    };
    api_.play_.ask(std::move(act), or_unavailable<Findings>(respond_, done));
  }

  void answer_with_players(const PlayerPage& page) {
    LiveQuestion question{.with_addresses = true};
    for (const StoredPlayer& player : page.players) question.players.push_back(player.id.number);
    const auto then = std::bind_front(&Call::answer_with_whereabouts, shared_from_this(), page);
    api_.play_.ask(std::move(question), or_unavailable<Findings>(respond_, then));
  }

  void answer_with_whereabouts(const PlayerPage& page, const Findings& live) {
    admin::Answer found{.more = page.more};
    for (std::size_t index = 0; const StoredPlayer& player : page.players) {
      const auto& [online, address] = live.players.at(index++);
      found.players.push_back({player.id, player.name, player.bot, online, player.name_locked, player.banned,
                               player.erased, address});
    }
    if (act_ == Act::bans) found.addresses = live.banned_addresses;
    answer(found);
  }

  void answer(const admin::Answer& answer) { respond_({.body = to_json(answer)}); }

  AdminApi api_;
  Act act_;
  admin::Request request_;
  std::string address_;
  Respond respond_;
};

void AdminApi::handle(const HttpRequest& request, const Respond& respond) const {
  if (auto refusal = gate_->check(request, clock_().real())) return respond(std::move(*refusal));
  const auto act = named<Act>(request.path_id);
  if (!act) return respond(http_not_found());
  auto decoded = admin::decode(*act, request.body);
  if (const auto* refusal = std::get_if<Refusal>(&decoded)) return respond(refusal_response(*refusal));
  std::make_shared<Call>(*this, *act, std::get<admin::Request>(std::move(decoded)), request.address, respond)
      ->begin();
}

}  // namespace inarow
