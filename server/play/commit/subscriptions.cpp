#include "server/play/commit/subscriptions.hpp"

#include <algorithm>

namespace inarow {

bool Subscriptions::subscribe(Subscriber subscriber, Topic topic, bool finished) {
  if (is_subscribed(subscriber.connection, topic)) return true;
  if (!make_room(subscriber.connection, topic)) return false;
  topics_of_[subscriber.connection].push_back(topic);
  Channel& channel = channels_[topic];
  channel.subscribers.push_back(subscriber);
  channel.finished = finished;
  return true;
}

bool Subscriptions::make_room(ConnectionId connection, Topic wanted) {
  const std::vector<Topic>& topics = topics_of_[connection];
  const auto is_same_kind = [&](Topic topic) { return topic.index() == wanted.index(); };
  if (static_cast<std::size_t>(std::ranges::count_if(topics, is_same_kind)) < limit_) return true;

  const auto finished = std::ranges::find_if(
      topics, [&](Topic topic) { return is_same_kind(topic) && channels_.at(topic).finished; });
  if (finished == topics.end()) return false;
  unsubscribe(connection, *finished);
  return true;
}

void Subscriptions::unsubscribe(ConnectionId connection, Topic topic) {
  const auto found = topics_of_.find(connection);
  if (found != topics_of_.end() && std::erase(found->second, topic) > 0) leave_channel(connection, topic);
}

std::vector<Topic> Subscriptions::unsubscribe_all(ConnectionId connection) {
  auto entry = topics_of_.extract(connection);
  if (entry.empty()) return {};
  for (const Topic topic : entry.mapped()) leave_channel(connection, topic);
  return std::move(entry.mapped());
}

void Subscriptions::leave_channel(ConnectionId connection, Topic topic) {
  std::vector<Subscriber>& subscribers = channels_.at(topic).subscribers;
  std::erase_if(subscribers, [&](Subscriber subscriber) { return subscriber.connection == connection; });
  if (subscribers.empty()) channels_.erase(topic);
}

void Subscriptions::mark_finished(Topic topic) {
  if (const auto found = channels_.find(topic); found != channels_.end()) found->second.finished = true;
}

bool Subscriptions::is_subscribed(ConnectionId connection, Topic topic) const {
  const auto found = topics_of_.find(connection);
  return found != topics_of_.end() && std::ranges::count(found->second, topic) > 0;
}

}  // namespace inarow
