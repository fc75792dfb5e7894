// The bytes that a WebSocket has yet to send: our text frames, and between them whatever Beast writes.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

namespace inarow {

class OutputBuffer {
 public:
  [[nodiscard]] std::string_view unsent() const { return std::string_view(bytes_).substr(sent_); }

  // One unfragmented frame (RFC 6455, 5.2). Nothing may follow a close frame, so then it is dropped.
  void append_text_frame(std::string_view text) {
    if (has_close_frame_) return;
    bytes_ += text_frame_start;
    append_length(text.size());
    bytes_ += text;
  }

  // A whole control frame, or a part of the response to the handshake.
  void append_encoded(std::string_view bytes) {
    if (bytes.starts_with(close_frame_start)) has_close_frame_ = true;
    bytes_ += bytes;
  }

  void mark_sent(std::size_t count) {
    sent_ += count;
    // Moving the rest to the front only once it is the smaller part keeps the cost of a backlog linear.
    if (sent_ < unsent().size()) return;
    bytes_.erase(0, std::exchange(sent_, 0));
    if (bytes_.empty() && bytes_.capacity() > kept_capacity) bytes_.shrink_to_fit();
  }

 private:
  static constexpr char text_frame_start = '\x81';
  static constexpr char close_frame_start = '\x88';
  static constexpr std::size_t length_in_two_bytes = 126;
  static constexpr std::size_t length_in_eight_bytes = 127;
  static constexpr std::size_t kept_capacity = 1024;

  void append_length(std::uint64_t length) {
    if (length < length_in_two_bytes) {
      append_big_endian(length, 1);
    } else if (length <= UINT16_MAX) {
      append_big_endian(length_in_two_bytes, 1);
      append_big_endian(length, 2);
    } else {
      append_big_endian(length_in_eight_bytes, 1);
      append_big_endian(length, 8);
    }
  }

  void append_big_endian(std::uint64_t value, int size) {
    for (int byte = size - 1; byte >= 0; --byte) bytes_ += static_cast<char>(value >> (8 * byte));
  }

  std::string bytes_;
  std::size_t sent_ = 0;
  bool has_close_frame_ = false;
};

}  // namespace inarow
