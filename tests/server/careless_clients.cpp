#include "tests/server/careless_clients.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace inarow::testing {
namespace {

constexpr auto setting_choices = words(R"("rated":true)", R"("rated":true,"time":{"move_ms":3000})",
                                       R"("time":{"initial_ms":9000,"increment_ms":500})",
                                       R"("time":{"initial_ms":700000,"increment_ms":0})");

void remember(std::vector<std::string>& ids, const std::string& id) {
  if (std::ranges::count(ids, id) == 0) ids.push_back(id);
}

}  // namespace

void CarelessClients::open_tab(ConnectionId connection) {
  tabs_[connection].person = dice_.below(tokens_.size());
}

std::vector<ConnectionId> CarelessClients::connections() const {
  std::vector<ConnectionId> open;
  open.reserve(tabs_.size());
  for (const auto& [connection, tab] : tabs_) open.push_back(connection);
  return open;
}

void CarelessClients::hear(ConnectionId connection, const Heard& message) {
  const auto found = tabs_.find(connection);
  if (found == tabs_.end()) return;
  Tab& tab = found->second;
  const std::string type = message.text("type");
  if (type == "welcome") {
    tab.greeted = true;
    tokens_.at(tab.person) = message.text("token");
    remember(players_, message.root.member("player")->member("id")->text);
  } else if (message.text("code") == "bad_token") {
    tokens_.at(tab.person).clear();
  } else if (type == "seeking") {
    newest_seek_ = message.text("seek");
  } else if (type == "tournament") {
    hear_of_tournament(message);
  } else if (type == "state" || type == "moved" || type == "over") {
    hear_of_game(tab, message);
  }
}

void CarelessClients::hear_of_game(Tab& tab, const Heard& message) {
  const std::string game = message.text("game");
  if (message.text("type") == "state") {
    remember(games_, game);
    tab.sides[game] = message.text("you");
  }
  tab.my_turn.erase(game);
  tab.choosing.erase(game);
  if (message.text("phase") == "choose") tab.choosing.insert(game);
  const std::string turn = message.text("turn");
  if (!turn.empty() && turn == tab.sides[game]) tab.my_turn[game] = message.number({"ply"});
}

void CarelessClients::hear_of_tournament(const Heard& message) {
  remember(tournaments_, message.text("tournament"));
  if (message.text("tournament") != tournaments_.back()) return;
  entrants_.clear();
  for (const JsonValue& row : message.root.member("standings")->items) {
    entrants_.push_back(row.member("player")->member("id")->text);
  }
}

std::string CarelessClients::next_request(ConnectionId connection) {
  Tab& tab = tabs_.at(connection);
  if (!tab.greeted) return hello(tab);
  if (dice_.chance(4)) return tab.last_move;
  if (!tab.my_turn.empty() && dice_.chance(88)) return move(tab);
  // Names are numbered in the order asked for, so that an old one coming back shows.
  if (dice_.chance(2)) return fmt::format(R"({{"type":"rename","name":"#{}"}})", ++names_taken_);
  if (dice_.chance(1)) return create_tournament();
  if (dice_.chance(25) && !tournaments_.empty()) return act_on_tournament();
  if (dice_.chance(15)) return start_game();
  if (dice_.chance(12)) return act_on_lobby();
  return act_on_game();
}

std::string CarelessClients::hello(const Tab& tab) const {
  const std::string& token = tokens_.at(tab.person);
  return token.empty() ? R"({"type":"hello"})" : fmt::format(R"({{"type":"hello","token":"{}"}})", token);
}

std::string CarelessClients::move(Tab& tab) {
  const auto& [game, ply] = dice_.any(tab.my_turn);
  if (tab.choosing.contains(game) && dice_.chance(90)) {
    const auto choices = words_of(Choice{});
    const std::string_view choice = dice_.any(choices);
    tab.last_move = fmt::format(R"({{"type":"choose","game":"{}","choice":"{}"}})", game, choice);
    return tab.last_move;
  }
  const int cell = dice_.below(9);
  tab.last_move = fmt::format(R"({{"type":"move","game":"{}","row":{},"col":{},"ply":{}}})", game, cell / 3,
                              cell % 3, ply + 1);
  return tab.last_move;
}

std::string CarelessClients::some_settings() {
  static constexpr auto variants =
      words("", "", "", R"(,"opening_rule":"swap2")", R"(,"opening_rule":"swap2")", R"(,"gravity":true)");
  const std::string_view variant = dice_.any(variants);
  return fmt::format("{}{}", dice_.any(setting_choices), variant);
}

std::string CarelessClients::start_game() {
  static constexpr auto starts =
      words(R"("seek")", R"("seek")", R"("create")", R"("create","opponent":"easy")");
  const std::string_view start = dice_.any(starts);
  return fmt::format(R"({{"type":{},{}}})", start, some_settings());
}

std::string CarelessClients::act_on_lobby() {
  if (dice_.chance(50)) {
    const std::string& player = dice_.any(players_);
    return fmt::format(R"({{"type":"create","invite":"{}",{}}})", player, some_settings());
  }
  if (dice_.chance(40)) return fmt::format(R"({{"type":"accept","seek":"{}"}})", newest_seek_);
  static constexpr auto requests =
      words(R"("lobby_watch")", R"("lobby_unwatch")", R"("preferences","challenges":true)",
            R"("preferences","challenges":true)", R"("preferences","challenges":false)");
  return fmt::format(R"({{"type":{}}})", dice_.any(requests));
}

std::string CarelessClients::act_on_game() {
  static constexpr auto actions =
      words(R"("join")", R"("join")", R"("watch")", R"("unwatch")", R"("resign")", R"("cancel")",
            R"("offer","what":"draw")", R"("offer","what":"draw")", R"("offer","what":"rematch")",
            R"("offer","what":"rematch")", R"("decline","what":"draw")", R"("decline","what":"rematch")",
            R"("offer","what":"takeback")", R"("offer","what":"takeback")", R"("decline","what":"challenge")",
            R"("withdraw","what":"rematch")");
  const std::size_t recent = std::min<std::size_t>(games_.size(), 5);
  const std::string game = recent == 0 ? "" : games_[games_.size() - 1 - dice_.below(recent)];
  return fmt::format(R"({{"type":{},"game":"{}"}})", dice_.any(actions), game);
}

std::string CarelessClients::create_tournament() {
  // Of odd and even length, and one that leaves a win in a single move.
  static constexpr auto openings =
      words("", R"(,"openings":[[[1,1]]])", R"(,"openings":[[[0,0],[2,2]],[[0,0],[1,0],[0,1],[1,1]]])");
  const std::string_view opening = dice_.any(openings);
  static constexpr auto formats = words("", "", R"(,"format":"swiss","rounds":3)",
                                        R"(,"format":"swiss","games_per_pair":2,"auto_rounds":false)");
  const std::string_view format = dice_.any(formats);
  return fmt::format(R"({{"type":"tournament_create","name":"Cup",{}{}{}}})", some_settings(), opening,
                     format);
}

std::string CarelessClients::act_on_tournament() {
  static constexpr auto actions =
      words("enter", "enter", "enter", "enter", "start", "start", "start", "pause", "resume", "resume",
            "leave", "watch", "unwatch", "next_round", "forfeit_absent");
  const std::string& tournament = tournaments_.back();
  if (dice_.chance(6) && !entrants_.empty()) {
    return fmt::format(R"({{"type":"tournament_remove","tournament":"{}","player":"{}"}})", tournament,
                       dice_.any(entrants_));
  }
  const std::string_view action = dice_.chance(3) ? "cancel" : dice_.any(actions);
  return fmt::format(R"({{"type":"tournament_{}","tournament":"{}"}})", action, tournament);
}

}  // namespace inarow::testing
