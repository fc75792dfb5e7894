// One end of a link: it carries items in order, a turn at a time, or else breaks for good. Nothing is sent
// again.
#pragma once

#include <functional>

#include "server/cluster/bus.hpp"
#include "server/cluster/messages.hpp"
#include "server/play/time/time.hpp"

namespace inarow::cluster {

class Channel {
 public:
  static constexpr Millis heartbeat{250};
  static constexpr Millis longest_silence{2000};

  using Take = std::function<void(Kind, std::uint64_t number, std::string_view text)>;

  // Its first `flush` sends a turn even if it is empty, and that opens the link.
  Channel(Bus& bus, LinkId link, NodeId peer, Instant now)
      : bus_(bus), link_(link), peer_(peer), heard_at_(now), sent_at_(now - heartbeat) {}

  [[nodiscard]] const LinkId& link() const { return link_; }
  [[nodiscard]] bool has_heard() const { return pieces_heard_ > 0; }
  [[nodiscard]] bool has_gathered() const { return !gathered_.items.empty(); }
  [[nodiscard]] Instant sent_at() const { return sent_at_; }
  // Why the link is over, once it is.
  [[nodiscard]] std::optional<std::string_view> fault() const { return fault_; }

  void add(Kind kind, std::uint64_t number = 0, std::string_view text = {});
  // Sends what has gathered, or a heartbeat if one is due. It also notices a silence.
  void flush(Instant now);
  // Sends what has gathered, and a goodbye.
  void close();

  // Gives `take` the items of the turn that this piece completes. If that throws `Unreadable`, the link is
  // over.
  void hear(const Piece& piece, Instant now, const Take& take);

 private:
  void send_gathered();
  void take_turn(const Turn& turn, const Take& take);

  Bus& bus_;
  LinkId link_;
  NodeId peer_;
  Turn gathered_;
  std::string incoming_;  // the pieces of a turn so far
  std::uint64_t pieces_sent_ = 0;
  std::uint64_t pieces_heard_ = 0;
  Instant heard_at_;
  Instant sent_at_;
  std::optional<std::string_view> fault_;
};

}  // namespace inarow::cluster
