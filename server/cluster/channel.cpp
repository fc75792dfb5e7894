#include "server/cluster/channel.hpp"

#include <utility>

namespace inarow::cluster {
namespace {

// More than a `Piece` adds to its bytes.
constexpr std::size_t piece_overhead = 80;

}  // namespace

void Channel::add(Kind kind, std::uint64_t number, std::string_view text) {
  gathered_.items.push_back({kind, number, text.size()});
  gathered_.texts += text;
}

void Channel::flush(Instant now) {
  if (!fault_ && now >= heard_at_ + longest_silence) fault_ = "it fell silent";
  if (fault_ || (gathered_.items.empty() && now < sent_at_ + heartbeat)) return;
  sent_at_ = now;
  send_gathered();
}

void Channel::close() {
  add(Kind::goodbye);
  send_gathered();
}

void Channel::send_gathered() {
  const std::string bytes = pack(gathered_);
  gathered_.items.clear();
  gathered_.texts.clear();
  const std::size_t piece_size = std::max(bus_.max_message_bytes(), 2 * piece_overhead) - piece_overhead;
  for (std::size_t start = 0; start < bytes.size(); start += piece_size) {
    const bool is_last = start + piece_size >= bytes.size();
    bus_.publish(peer_, encode(Piece{link_, pieces_sent_++, is_last, bytes.substr(start, piece_size)}));
  }
}

void Channel::hear(const Piece& piece, Instant now, const Take& take) {
  if (fault_ || piece.link != link_) return;
  if (piece.sequence != pieces_heard_) {
    fault_ = "the bus lost a message";
    return;
  }
  ++pieces_heard_;
  heard_at_ = now;
  incoming_ += piece.bytes;
  if (!piece.is_last) return;
  try {
    take_turn(unpack<Turn>(std::exchange(incoming_, {})), take);
  } catch (const Unreadable&) {
    fault_ = "it sent something unreadable";
  }
}

void Channel::take_turn(const Turn& turn, const Take& take) {
  std::string_view texts = turn.texts;
  for (const auto& [kind, number, text_size] : turn.items) {
    if (text_size > texts.size()) throw Unreadable("a text is cut short");
    if (kind == Kind::goodbye) {
      fault_ = "it said goodbye";
      return;
    }
    take(kind, number, texts.substr(0, text_size));
    texts.remove_prefix(text_size);
  }
}

}  // namespace inarow::cluster
