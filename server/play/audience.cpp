#include "server/play/audience.hpp"

#include <algorithm>

namespace inarow {

bool Audience::add(Session& session, Number topic, bool finished, std::size_t limit) {
  std::vector<Number>& watched = watched_[session.id];
  if (std::ranges::count(watched, topic) > 0) return true;
  if (watched.size() >= limit) {
    const auto spent = std::ranges::find_if(watched, [&](Number old) { return topics_.at(old).finished; });
    if (spent == watched.end()) return false;
    remove(session, *spent);
  }
  watched.push_back(topic);
  Topic& entry = topics_[topic];
  entry.watchers.push_back(&session);
  entry.finished = finished;
  return true;
}

void Audience::remove(Session& session, Number topic) {
  const auto watched = watched_.find(session.id);
  if (watched == watched_.end() || std::erase(watched->second, topic) == 0) return;
  std::vector<Session*>& watchers = topics_.at(topic).watchers;
  std::erase(watchers, &session);
  if (watchers.empty()) topics_.erase(topic);
}

std::vector<Number> Audience::remove_all(Session& session) {
  const auto found = watched_.find(session.id);
  if (found == watched_.end()) return {};
  std::vector<Number> watched = found->second;
  for (const Number topic : watched) remove(session, topic);
  watched_.erase(found);
  return watched;
}

void Audience::mark_finished(Number topic) {
  if (const auto found = topics_.find(topic); found != topics_.end()) found->second.finished = true;
}

std::span<Session* const> Audience::of(Number topic) const {
  const auto found = topics_.find(topic);
  if (found == topics_.end()) return {};
  return found->second.watchers;
}

}  // namespace inarow
