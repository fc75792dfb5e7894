// Who watches which topic. A subscription outlasts its room's or tournament's stay in memory.
#pragma once

#include <span>
#include <unordered_map>
#include <variant>
#include <vector>

#include "protocol/ids.hpp"
#include "server/play/ports/sink.hpp"

namespace inarow {

using Topic = std::variant<GameNumber, TournamentNumber>;

struct Subscriber {
  ConnectionId connection = 0;
  PlayerNumber player{};
};

class Subscriptions {
 public:
  // A connection may have `limit` topics of each kind.
  explicit Subscriptions(std::size_t limit) : limit_(limit) {}

  // At the limit, a finished topic makes room; with none finished, this returns false.
  bool subscribe(Subscriber subscriber, Topic topic, bool finished);
  void unsubscribe(ConnectionId connection, Topic topic);
  // Returns the topics that it had.
  std::vector<Topic> unsubscribe_all(ConnectionId connection);
  void mark_finished(Topic topic);

  [[nodiscard]] std::size_t limit() const { return limit_; }
  [[nodiscard]] bool has_subscribers(Topic topic) const { return channels_.contains(topic); }
  // They may include some who take part in the topic, and hear of it anyway.
  [[nodiscard]] std::span<const Subscriber> subscribers_of(Topic topic) const {
    const auto found = channels_.find(topic);
    return found == channels_.end() ? std::span<const Subscriber>() : found->second.subscribers;
  }

 private:
  struct Channel {
    std::vector<Subscriber> subscribers;  // never empty
    bool finished = false;
  };

  [[nodiscard]] bool is_subscribed(ConnectionId connection, Topic topic) const;
  bool make_room(ConnectionId connection, Topic wanted);
  void leave_channel(ConnectionId connection, Topic topic);

  std::size_t limit_;
  std::unordered_map<Topic, Channel> channels_;
  std::unordered_map<ConnectionId, std::vector<Topic>> topics_of_;  // oldest first
};

}  // namespace inarow
