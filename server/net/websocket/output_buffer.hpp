// What a WebSocket has yet to send: our text frames, whatever Beast writes, and the updates between them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "server/play/ports/sink.hpp"

namespace inarow {

// Frames are copied in, but an update stays a shared text until all before it is sent.
class OutputBuffer {
 public:
  [[nodiscard]] bool empty() const { return own_bytes() == 0 && updates_.empty() && update_frame_.empty(); }
  // All that is unsent but the updates.
  [[nodiscard]] std::size_t own_bytes() const { return bytes_.size() - sent_; }
  [[nodiscard]] std::size_t waiting_updates() const { return updates_.size(); }
  // Whether it is one piece, which costs hardly more to send than a single byte would.
  [[nodiscard]] bool is_short() const {
    return own_bytes() > 0 && own_bytes() <= max_short_bytes && updates_.empty() && update_frame_.empty();
  }

  // One unfragmented frame (RFC 6455, 5.2). Nothing may follow a close frame, so then it is dropped.
  void append_text_frame(std::string_view text) {
    if (!has_close_frame_) append_frame(bytes_, text);
  }

  // A whole control frame, or a part of the response to the handshake.
  void append_encoded(std::string_view bytes) {
    if (bytes.starts_with(close_frame_start)) has_close_frame_ = true;
    bytes_ += bytes;
  }

  void append_update(const Update& update) {
    if (!has_close_frame_) updates_.push_back({end_position(), update});
  }

  // Instead of `append_update`, so that a subject has at most two waiting. The first keeps its place and gets
  // the new text: sent to the back, it might never reach a slow reader, or come after a later request's
  // answer. The last follows all other output, so that it is the last word.
  void merge_update(const Update& update) {
    const auto has_subject = [&](const WaitingUpdate& each) { return each.update.subject == update.subject; };
    const auto first = std::ranges::find_if(updates_, has_subject);
    if (first == updates_.end()) return append_update(update);
    first->update = update;
    const bool is_followed = first->position < end_position();
    updates_.erase(std::remove_if(std::next(first), updates_.end(), has_subject), updates_.end());
    if (is_followed) append_update(update);
  }

  // The next bytes to send, which are all of them unless there are updates. Follow it with `mark_sent`.
  std::string_view next_bytes() {
    if (update_frame_.empty() && !updates_.empty() && bytes_before_update() == 0) {
      append_frame(update_frame_, *updates_.front().update.text);
      updates_.erase(updates_.begin());
    }
    if (!update_frame_.empty()) return std::string_view(update_frame_).substr(update_sent_);
    return std::string_view(bytes_).substr(sent_, updates_.empty() ? own_bytes() : bytes_before_update());
  }

  void mark_sent(std::size_t count) {
    if (!update_frame_.empty()) return mark_update_sent(count);
    sent_ += count;
    // Moving the rest to the front only once it is the smaller part keeps the cost of a backlog linear.
    if (sent_ < own_bytes()) return;
    erased_ += sent_;
    bytes_.erase(0, std::exchange(sent_, 0));
    if (bytes_.empty() && bytes_.capacity() > kept_capacity) bytes_.shrink_to_fit();
  }

 private:
  static constexpr char text_frame_start = '\x81';
  static constexpr char close_frame_start = '\x88';
  static constexpr std::size_t length_in_two_bytes = 126;
  static constexpr std::size_t length_in_eight_bytes = 127;
  static constexpr std::size_t kept_capacity = 256;
  static constexpr std::size_t max_short_bytes = 2048;

  struct WaitingUpdate {
    std::uint64_t position = 0;  // how many bytes had ever been appended before it
    Update update;
  };

  static void append_frame(std::string& bytes, std::string_view text) {
    bytes += text_frame_start;
    if (text.size() < length_in_two_bytes) {
      append_big_endian(bytes, text.size(), 1);
    } else if (text.size() <= UINT16_MAX) {
      append_big_endian(bytes, length_in_two_bytes, 1);
      append_big_endian(bytes, text.size(), 2);
    } else {
      append_big_endian(bytes, length_in_eight_bytes, 1);
      append_big_endian(bytes, text.size(), 8);
    }
    bytes += text;
  }

  static void append_big_endian(std::string& bytes, std::uint64_t value, int size) {
    for (int byte = size - 1; byte >= 0; --byte) bytes += static_cast<char>(value >> (8 * byte));
  }

  [[nodiscard]] std::uint64_t end_position() const { return erased_ + bytes_.size(); }

  [[nodiscard]] std::size_t bytes_before_update() const {
    return updates_.front().position - erased_ - sent_;
  }

  void mark_update_sent(std::size_t count) {
    update_sent_ += count;
    if (update_sent_ < update_frame_.size()) return;
    update_sent_ = 0;
    update_frame_.clear();
    update_frame_.shrink_to_fit();
  }

  std::string bytes_;
  std::size_t sent_ = 0;
  std::uint64_t erased_ = 0;
  std::vector<WaitingUpdate> updates_;
  std::string update_frame_;  // the update that is leaving now
  std::size_t update_sent_ = 0;
  bool has_close_frame_ = false;
};

}  // namespace inarow
