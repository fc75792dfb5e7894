#include "server/cluster/remote_node.hpp"

#include <utility>

namespace inarow::cluster {

std::vector<ConnectionId> RemoteNode::connections() const {
  std::vector<ConnectionId> ids;
  ids.reserve(connections_.size());
  for (const auto& [id, remote] : connections_) ids.push_back(id);
  return ids;
}

// From the follower

void RemoteNode::hear(const Piece& piece, Moment now) {
  channel_.hear(piece, now.instant, std::bind_front(&RemoteNode::take, this, now));
}

void RemoteNode::take(Moment now, Kind kind, std::uint64_t number, std::string_view text) {
  const ConnectionId connection = first_id_ + number;
  switch (kind) {
    case Kind::connect:
      play_.connect(connection, unpack<IpAddress>(text));
      connections_.emplace(connection, Remote{});
      return;
    case Kind::request: {
      Remote& remote = known(connection);
      if (!remote.is_paused) return hand_over(connection, remote, text, now);
      remote.backlog.emplace_back(text);
      return;
    }
    case Kind::disconnect: {
      Remote& remote = known(connection);
      remote.has_closed = true;
      return serve_backlog(connection, remote, now);
    }
    case Kind::present: owes_roll_call_ = false; return;
    case Kind::question: return answer(number, unpack<Question>(text));
    case Kind::searched: return take_result(unpack<SearchResult>(text));
    default: throw Unreadable("only a leader says that");
  }
}

RemoteNode::Remote& RemoteNode::known(ConnectionId connection) {
  const auto found = connections_.find(connection);
  if (found == connections_.end()) throw Unreadable("there is no such connection");
  return found->second;
}

void RemoteNode::hand_over(ConnectionId connection, Remote& remote, std::string_view request, Moment now) {
  if (is_draining_) return;
  remote.is_paused = !play_.receive(connection, request, now);
  note_hello(connection, remote);
  for (remote.uncredited_bytes += weight_of(request); remote.uncredited_bytes >= credit_bytes;
       remote.uncredited_bytes -= credit_bytes) {
    channel_.add(Kind::credit, connection - first_id_);
  }
}

bool RemoteNode::serve_resumed(Moment now) {
  if (resumed_.empty()) return false;
  for (const ConnectionId connection : std::exchange(resumed_, {})) {
    const auto found = connections_.find(connection);
    if (found == connections_.end()) continue;
    found->second.is_paused = false;
    note_hello(connection, found->second);
    serve_backlog(connection, found->second, now);
  }
  return true;
}

// As on a socket, the end is read only after all that came before it.
void RemoteNode::serve_backlog(ConnectionId connection, Remote& remote, Moment now) {
  for (; !remote.is_paused && !remote.backlog.empty(); remote.backlog.pop_front()) {
    hand_over(connection, remote, remote.backlog.front(), now);
  }
  if (!remote.has_closed || remote.is_paused) return;
  connections_.erase(connection);
  play_.disconnect(connection, now);
}

void RemoteNode::note_hello(ConnectionId connection, Remote& remote) {
  if (remote.is_greeted || !play_.has_said_hello(connection)) return;
  remote.is_greeted = true;
  channel_.add(Kind::greeted, connection - first_id_);
}

void RemoteNode::answer(std::uint64_t ticket, Question question) {
  play_.ask(std::move(question), [weak = weak_from_this(), ticket](const std::optional<Findings>& findings) {
    if (const auto self = weak.lock()) self->channel_.add(Kind::answer, ticket, pack(findings));
  });
}

void RemoteNode::take_result(const SearchResult& result) {
  searches_.erase(result.ticket);
  searched_(result);
}

// To the follower

void RemoteNode::search(SearchJob job) {
  // A node under load leaves some unanswered.
  constexpr std::size_t max_remembered = 256;
  if (searches_.size() == max_remembered) searches_.erase(searches_.begin());
  channel_.add(Kind::search, 0, pack(job));
  const std::uint64_t ticket = job.ticket;
  searches_.emplace(ticket, std::move(job));
}

void RemoteNode::call_roll() {
  owes_roll_call_ = !connections_.empty();
  if (owes_roll_call_) channel_.add(Kind::roll_call);
}

void RemoteNode::tell_health(Health health) {
  if (std::exchange(told_health_, health) != health)
    channel_.add(Kind::health, static_cast<std::uint64_t>(health));
}

void RemoteNode::send(ConnectionId connection, std::string_view text) {
  if (text == last_text_) return channel_.add(Kind::send, connection - first_id_);
  last_text_ = text;
  channel_.add(Kind::send, connection - first_id_, text);
}

void RemoteNode::send_update(ConnectionId connection, const Update& update) {
  if (update.text != last_update_) {
    last_update_ = update.text;
    channel_.add(Kind::set_update, update.subject ? value_of(*update.subject) : 0, *update.text);
  }
  channel_.add(Kind::send_update, connection - first_id_);
}

// `play` never resumes an expelled connection, but its end must still be read.
void RemoteNode::expel(ConnectionId connection, Expulsion cause) {
  resume(connection);
  channel_.add(Kind::expel, connection - first_id_, pack(cause));
}

}  // namespace inarow::cluster
