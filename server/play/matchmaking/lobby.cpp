#include "server/play/matchmaking/lobby.hpp"

#include <algorithm>

#include "protocol/lobby_messages.hpp"

namespace inarow {
namespace {

constexpr std::size_t max_seeks_listed = 50;
constexpr std::size_t max_seeks_examined = 1000;

constexpr Duration round_interval = Millis(500);
constexpr int watchers_at_once = 100;
// The lobby gets 20 MB a second.
constexpr std::chrono::nanoseconds time_for_a_lobby_byte(50);
constexpr Duration shortest_pause = Millis(5);

// People's before bots', and oldest first. If not all fit, addresses take turns, so that none can fill the
// list.
std::vector<message::OpenSeek> list_seeks(const Seeks& seeks) {
  struct Candidate {
    bool bot = false;
    int turn = 0;
    SeekNumber number{};
  };
  std::vector<Candidate> candidates;
  std::map<std::pair<bool, std::string_view>, int> turns;
  for (const auto& [number, seek] : seeks.all()) {
    if (candidates.size() == max_seeks_examined) break;
    const Player& player = *seek.player;
    candidates.push_back({player.bot, turns[{player.bot, player.address}]++, number});
  }
  std::ranges::sort(candidates, {},
                    [](const Candidate& each) { return std::tuple(each.bot, each.turn, each.number); });
  candidates.resize(std::min(candidates.size(), max_seeks_listed));
  std::ranges::sort(candidates, {}, [](const Candidate& each) { return std::pair(each.bot, each.number); });

  std::vector<message::OpenSeek> listed;
  for (const Candidate& candidate : candidates) {
    const Seeks::Seek& seek = seeks.all().at(candidate.number);
    listed.push_back({seek.id, card_of(*seek.player), seek.settings, seek.against});
  }
  return listed;
}

}  // namespace

Refused Lobby::watch(const Requester& requester) {
  watchers_.insert(requester.connection);
  commits_.send(requester.connection, commits_.copy(*text()));
  return std::nullopt;
}

Refused Lobby::unwatch(const Requester& requester) {
  watchers_.erase(requester.connection);
  commits_.tell(requester.connection, message::Unwatched{});
  return std::nullopt;
}

void Lobby::player_came() {
  ++online_;
  changed();
}

void Lobby::player_left() {
  --online_;
  changed();
}

void Lobby::changed() {
  text_.reset();
  if (watchers_.empty()) return;
  has_untold_changes_ = true;
  if (!round_goes_on_from_) alarm_.ring_by(std::max(now_.instant, no_round_before_));
}

void Lobby::tell_some() {
  if (!round_goes_on_from_) {
    has_untold_changes_ = false;
    no_round_before_ = now_.instant + round_interval;
  }
  auto watcher = watchers_.lower_bound(round_goes_on_from_.value_or(0));
  const Outbox::Text update = commits_.share({std::nullopt, text()});
  for (int told = 0; told < watchers_at_once && watcher != watchers_.end(); ++told, ++watcher) {
    commits_.send(*watcher, update);
  }

  if (watcher == watchers_.end()) {
    round_goes_on_from_.reset();
    if (has_untold_changes_) alarm_.ring_by(std::max(now_.instant + shortest_pause, no_round_before_));
  } else {
    round_goes_on_from_ = *watcher;
    const Duration cost = watchers_at_once * std::ssize(*text()) * time_for_a_lobby_byte;
    alarm_.ring_by(now_.instant + std::max(shortest_pause, cost));
  }
}

const std::shared_ptr<const std::string>& Lobby::text() {
  if (!text_) {
    const message::Lobby lobby{list_seeks(seeks_), static_cast<int>(seeks_.size()), online_};
    text_ = std::make_shared<const std::string>(to_json(lobby));
  }
  return text_;
}

}  // namespace inarow
