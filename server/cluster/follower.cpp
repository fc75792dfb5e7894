#include "server/cluster/follower.hpp"

#include <utility>

namespace inarow::cluster {
namespace {

// Each message wakes three of the leader's threads, and a busy leader takes longer than this over a commit.
constexpr Millis between_turns(1);

}  // namespace

void Follower::connect(ConnectionId connection, const IpAddress& address) {
  connections_.emplace(connection, Forwarded{});
  channel_.add(Kind::connect, connection, pack(address));
}

bool Follower::receive(ConnectionId connection, std::string_view text, Moment /*now*/) {
  channel_.add(Kind::request, connection, text);
  Forwarded& forwarded = connections_.at(connection);
  forwarded.uncredited_bytes += weight_of(text);
  return forwarded.may_read_on();
}

// Those that a stop closes are lost with the link, which excuses their players.
void Follower::disconnect(ConnectionId connection, Moment /*now*/) {
  connections_.erase(connection);
  if (!is_draining_) channel_.add(Kind::disconnect, connection);
}

bool Follower::has_said_hello(ConnectionId connection) const {
  return connections_.at(connection).has_said_hello;
}

void Follower::flush(Moment now) {
  if (now.instant >= channel_.sent_at() + between_turns) channel_.flush(now.instant);
}

std::optional<Instant> Follower::next_wake() const {
  return channel_.has_gathered() ? std::optional(channel_.sent_at() + between_turns) : std::nullopt;
}

void Follower::ask(Question question, Answer<Findings> answer) {
  answers_.emplace(++last_ticket_, std::move(answer));
  channel_.add(Kind::question, last_ticket_, pack(question));
}

void Follower::hear(const Piece& piece, Instant now) {
  channel_.hear(piece, now, std::bind_front(&Follower::take, this));
}

void Follower::take(Kind kind, std::uint64_t number, std::string_view text) {
  switch (kind) {
    case Kind::send:
      if (!text.empty()) last_text_ = text;
      return sink_.send(number, last_text_);
    case Kind::set_update:
      update_ = {number == 0 ? std::nullopt : std::optional(static_cast<TournamentNumber>(number)),
                 std::make_shared<const std::string>(text)};
      return;
    case Kind::send_update:
      if (!update_.text) throw Unreadable("no update was set");
      return sink_.send_update(number, update_);
    case Kind::expel: return sink_.expel(number, unpack<Expulsion>(text));
    case Kind::greeted:
      if (connections_.contains(number)) connections_.at(number).has_said_hello = true;
      return;
    case Kind::credit: return take_credit(number);
    case Kind::roll_call: return channel_.add(Kind::present);
    case Kind::health: leaders_health_ = static_cast<Health>(number); return;
    case Kind::answer: return take_answer(number, unpack<std::optional<Findings>>(text));
    case Kind::search: return opponents_.think(unpack<SearchJob>(text));
    default: throw Unreadable("only a follower says that");
  }
}

void Follower::take_credit(ConnectionId connection) {
  const auto found = connections_.find(connection);
  if (found == connections_.end()) return;
  Forwarded& forwarded = found->second;
  const bool was_paused = !forwarded.may_read_on();
  forwarded.uncredited_bytes -= credit_bytes;
  if (was_paused && forwarded.may_read_on()) sink_.resume(connection);
}

void Follower::take_answer(std::uint64_t ticket, std::optional<Findings> findings) {
  if (const auto waiting = answers_.extract(ticket)) waiting.mapped()(std::move(findings));
}

}  // namespace inarow::cluster
