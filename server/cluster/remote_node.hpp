// The leader's end of a link: it stands in for a follower's connections, as the network does for its own.
#pragma once

#include <list>
#include <map>
#include <memory>
#include <unordered_map>

#include "server/cluster/channel.hpp"
#include "server/play/play.hpp"
#include "server/play/ports/opponents.hpp"

namespace inarow::cluster {

// Ids are those that `play` knows: `first_id` plus the follower's own.
class RemoteNode final : public Sink, public std::enable_shared_from_this<RemoteNode> {
 public:
  using Searched = std::function<void(const SearchResult&)>;

  RemoteNode(Bus& bus, LinkId link, ConnectionId first_id, Play& play, Searched searched, Instant now)
      : channel_(bus, link, link.follower, now),
        first_id_(first_id),
        play_(play),
        searched_(std::move(searched)) {}

  Channel& channel() { return channel_; }
  [[nodiscard]] std::vector<ConnectionId> connections() const;

  void hear(const Piece& piece, Moment now);
  // Gives `play` the requests that waited for `resume`. Returns whether any connection had been resumed.
  bool serve_resumed(Moment now);
  // From here on its requests are ignored.
  void drain() { is_draining_ = true; }

  // A node without connections has nothing to be waited for.
  void call_roll();
  [[nodiscard]] bool owes_roll_call() const { return owes_roll_call_; }
  void tell_health(Health health);
  void search(SearchJob job);
  // By ticket.
  [[nodiscard]] const std::map<std::uint64_t, SearchJob>& unanswered_searches() const { return searches_; }

  void send(ConnectionId connection, std::string_view text) override;
  void send_update(ConnectionId connection, const Update& update) override;
  void expel(ConnectionId connection, Expulsion cause) override;
  void resume(ConnectionId connection) override { resumed_.push_back(connection); }

 private:
  struct Remote {
    std::list<std::string> backlog;  // what came while it was paused
    std::size_t uncredited_bytes = 0;
    bool is_paused = false;
    bool is_greeted = false;
    bool has_closed = false;  // behind its backlog
  };

  void take(Moment now, Kind kind, std::uint64_t number, std::string_view text);
  Remote& known(ConnectionId connection);
  void hand_over(ConnectionId connection, Remote& remote, std::string_view request, Moment now);
  void serve_backlog(ConnectionId connection, Remote& remote, Moment now);
  void note_hello(ConnectionId connection, Remote& remote);
  void answer(std::uint64_t ticket, Question question);
  void take_result(const SearchResult& result);

  Channel channel_;
  ConnectionId first_id_;
  Play& play_;
  Searched searched_;
  std::unordered_map<ConnectionId, Remote> connections_;
  std::vector<ConnectionId> resumed_;
  std::map<std::uint64_t, SearchJob> searches_;
  std::string last_text_;
  std::shared_ptr<const std::string> last_update_;
  std::optional<Health> told_health_;
  bool owes_roll_call_ = false;
  bool is_draining_ = false;
};

}  // namespace inarow::cluster
