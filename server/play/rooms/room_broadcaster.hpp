// Tells a room's players and watchers what has happened in it.
#pragma once

#include "server/play/commit/subscriptions.hpp"
#include "server/play/policy.hpp"
#include "server/play/rooms/live_room.hpp"

namespace inarow {

class RoomBroadcaster {
 public:
  RoomBroadcaster(const Moment& now, const Policy& policy, CommitQueue& commits, Subscriptions& subscriptions)
      : now_(now), policy_(policy), commits_(commits), subscriptions_(subscriptions) {}

  template <class Message>
  void tell_everyone(const LiveRoom& room, const Message& message) {
    const Outbox::Text text = commits_.encode(message);
    send_to_players(room, text);
    send_to_watchers(room, text);
  }

  template <class Message>
  void tell_watchers(const LiveRoom& room, const Message& message) {
    if (subscriptions_.has_subscribers(room.number())) send_to_watchers(room, commits_.encode(message));
  }

  void tell_state(const LiveRoom& room, const Requester& requester);
  void tell_everyone_state(const LiveRoom& room);
  void tell_presence(const LiveRoom& room, Side side, bool online);
  // For a room that is an open challenge.
  void tell_challenge(const LiveRoom& room, std::span<const ConnectionId> connections);
  void tell_challenge_declined(const LiveRoom& room, Side side);
  // To the invited player, who gets no `over`: an older bot would count that as a game of its own.
  void tell_challenge_withdrawn(const LiveRoom& room, Side side, bool lapsed);
  // Says nothing in a game without one.
  void tell_clock(const LiveRoom& room);
  // The ending, after which a watcher's subscription may make room for another.
  void tell_ending(const LiveRoom& room, const message::Ending& ending);

  static message::Offered describe_offer(const LiveRoom& room, Proposal what, Side side);
  // What is left of a time-out that runs for the side to move.
  [[nodiscard]] std::optional<std::int64_t> deadline_ms(const LiveRoom& room) const;

 private:
  [[nodiscard]] std::optional<std::int64_t> timeout_left_ms(const LiveRoom& room) const;
  // As a watcher gets it.
  [[nodiscard]] message::State describe(const LiveRoom& room) const;
  [[nodiscard]] std::optional<std::int64_t> grace_left_ms(const LiveRoom& room, Side side) const;
  void send_to_players(const LiveRoom& room, Outbox::Text text);
  void send_to_watchers(const LiveRoom& room, Outbox::Text text);

  const Moment& now_;
  const Policy& policy_;
  CommitQueue& commits_;
  Subscriptions& subscriptions_;
};

}  // namespace inarow
