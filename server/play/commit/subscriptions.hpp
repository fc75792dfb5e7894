// Who watches which topic. A subscription outlasts its room's or tournament's stay in memory.
#pragma once

#include <unordered_map>
#include <variant>
#include <vector>

#include "server/play/commit/commit_queue.hpp"

namespace inarow {

using Topic = std::variant<GameNumber, TournamentNumber>;

struct Subscriber {
  ConnectionId connection = 0;
  PlayerNumber player{};
};

class Subscriptions {
 public:
  // A connection may have `limit` topics of each kind.
  Subscriptions(CommitQueue& commits, std::size_t limit) : commits_(commits), limit_(limit) {}

  // At the limit, a finished topic makes room; with none finished, this returns false.
  bool subscribe(Subscriber subscriber, Topic topic, bool finished);
  void unsubscribe(ConnectionId connection, Topic topic);
  // Returns the topics that it had.
  std::vector<Topic> unsubscribe_all(ConnectionId connection);
  void mark_finished(Topic topic);

  [[nodiscard]] std::size_t limit() const { return limit_; }
  [[nodiscard]] bool is_subscribed(ConnectionId connection, Topic topic) const;
  [[nodiscard]] bool has_subscribers(Topic topic) const { return channels_.contains(topic); }

  // Those who take part in a topic hear of it without subscribing, so they are left out here.
  template <class TakesPart>
  void publish(Topic topic, Outbox::Text text, TakesPart takes_part) {
    const auto found = channels_.find(topic);
    if (found == channels_.end()) return;
    for (const Subscriber& subscriber : found->second.subscribers) {
      if (!takes_part(subscriber.player)) commits_.send(subscriber.connection, text);
    }
  }

 private:
  struct Channel {
    std::vector<Subscriber> subscribers;  // never empty
    bool finished = false;
  };

  bool make_room(ConnectionId connection, Topic wanted);
  void leave_channel(ConnectionId connection, Topic topic);

  CommitQueue& commits_;
  std::size_t limit_;
  std::unordered_map<Topic, Channel> channels_;
  std::unordered_map<ConnectionId, std::vector<Topic>> topics_of_;  // oldest first
};

}  // namespace inarow
