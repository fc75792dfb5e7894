// Messages waiting to be sent, each encoded once however many connections get it.
#pragma once

#include <string>
#include <vector>

#include "protocol/json/json_writer.hpp"
#include "server/play/ports/sink.hpp"

namespace inarow {

class Outbox {
 public:
  // Where a message lies in the outbox that encoded it.
  struct Text {
    std::size_t start = 0;
    std::size_t size = 0;
    bool is_update = false;  // then `start` is its index among those
  };

  template <class Message>
  Text encode(const Message& message) {
    const std::size_t start = texts_.size();
    JsonWriter(texts_).value(message);
    return {start, texts_.size() - start};
  }

  Text copy(std::string_view json) {
    texts_ += json;
    return {texts_.size() - json.size(), json.size()};
  }

  Text share(Update update) {
    updates_.push_back(std::move(update));
    return {.start = updates_.size() - 1, .is_update = true};
  }

  void add(ConnectionId connection, Text text) { deliveries_.push_back({connection, text}); }

  [[nodiscard]] bool empty() const { return texts_.empty() && updates_.empty(); }
  [[nodiscard]] bool is_full() const {
    return texts_.size() > max_text_bytes || deliveries_.size() > max_deliveries;
  }

  void empty_into(Sink& sink) {
    const std::string_view texts = texts_;
    for (const auto& [connection, text] : deliveries_) {
      if (text.is_update) {
        sink.send_update(connection, updates_[text.start]);
      } else {
        sink.send(connection, texts.substr(text.start, text.size));
      }
    }
    updates_.clear();
    texts_.clear();
    deliveries_.clear();
  }

 private:
  static constexpr std::size_t max_text_bytes = std::size_t{4} << 20;
  static constexpr std::size_t max_deliveries = 100'000;

  struct Delivery {
    ConnectionId connection = 0;
    Text text;
  };

  std::string texts_;
  std::vector<Update> updates_;
  std::vector<Delivery> deliveries_;
};

}  // namespace inarow
