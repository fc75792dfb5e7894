// `Play` on a node that does not lead: all of it crosses one link to the leader.
#pragma once

#include <map>
#include <unordered_map>

#include "server/cluster/channel.hpp"
#include "server/play/play.hpp"
#include "server/play/ports/opponents.hpp"

namespace inarow::cluster {

class Follower final : public Play {
 public:
  Follower(Bus& bus, LinkId link, Sink& sink, Opponents& opponents, Instant now)
      : channel_(bus, link, link.leader, now), sink_(sink), opponents_(opponents) {}

  [[nodiscard]] const Channel& channel() const { return channel_; }
  void hear(const Piece& piece, Instant now);
  void searched(const SearchResult& result) { channel_.add(Kind::searched, 0, pack(result)); }

  void connect(ConnectionId connection, const IpAddress& address) override;
  bool receive(ConnectionId connection, std::string_view text, Moment now) override;
  void disconnect(ConnectionId connection, Moment now) override;
  [[nodiscard]] bool has_said_hello(ConnectionId connection) const override;
  void flush(Moment now) override;
  [[nodiscard]] std::optional<Instant> next_wake() const override;

  void ask(Question question, Answer<Findings> answer) override;
  [[nodiscard]] Health health() const override { return leaders_health_; }
  [[nodiscard]] Census census() const override { return {.leads = false}; }

  void drain() override { is_draining_ = true; }
  void stop() override { channel_.close(); }
  [[nodiscard]] bool is_idle() const override { return true; }

 private:
  struct Forwarded {
    std::size_t uncredited_bytes = 0;
    bool has_said_hello = false;

    [[nodiscard]] bool may_read_on() const { return uncredited_bytes < 2 * credit_bytes; }
  };

  void take(Kind kind, std::uint64_t number, std::string_view text);
  void take_credit(ConnectionId connection);
  void take_answer(std::uint64_t ticket, std::optional<Findings> findings);

  Channel channel_;
  Sink& sink_;
  Opponents& opponents_;
  std::unordered_map<ConnectionId, Forwarded> connections_;
  std::map<std::uint64_t, Answer<Findings>> answers_;
  std::uint64_t last_ticket_ = 0;
  std::string last_text_;
  Update update_;
  Health leaders_health_ = Health::standing_by;
  bool is_draining_ = false;
};

}  // namespace inarow::cluster
