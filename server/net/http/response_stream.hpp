// The bytes of a response that is sent in pieces, and whose length is not known at its start.
#pragma once

#include <fmt/core.h>

#include <boost/beast/http/write.hpp>
#include <sstream>

#include "server/net/http/beast_messages.hpp"

namespace inarow {

// HTTP/1.0 has no chunks, so there the body ends with the connection.
class ResponseStream {
 public:
  ResponseStream(const BeastRequest& request, bool keep_alive)
      : version_(request.version()),
        is_chunked_(version_ > http_1_0),
        keep_alive_(keep_alive && is_chunked_),
        has_body_(request.method() != http::verb::head) {}

  [[nodiscard]] bool keeps_alive() const { return keep_alive_; }

  // The first piece brings the header, and one without a `rest` the end. Valid until the next call.
  const std::string& encode(HttpResponse piece) {
    const std::string body = std::exchange(piece.body, {});
    const bool is_last = !piece.rest;
    bytes_ = std::exchange(has_begun_, true) ? "" : header_of(std::move(piece));
    if (!has_body_) return bytes_;
    if (!is_chunked_) return bytes_ += body;
    if (!body.empty()) bytes_ += fmt::format("{:x}\r\n{}\r\n", body.size(), body);
    if (is_last) bytes_ += "0\r\n\r\n";
    return bytes_;
  }

 private:
  static constexpr unsigned http_1_0 = 10;

  [[nodiscard]] std::string header_of(HttpResponse first) const {
    BeastResponse message = to_beast(std::move(first), version_, keep_alive_);
    message.content_length(boost::none);
    message.chunked(is_chunked_);
    std::ostringstream text;
    text << message.base();
    return text.str();
  }

  unsigned version_;
  bool is_chunked_;
  bool keep_alive_;
  bool has_body_;
  bool has_begun_ = false;
  std::string bytes_;
};

}  // namespace inarow
