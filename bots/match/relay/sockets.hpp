// The match's WebSockets, and the event loop that serves them. They are all on 127.0.0.1.
#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "bots/address.hpp"

namespace inarow::match {

// Destroying it closes it, and no event follows. That may not be done from one of its own events.
class Channel {
 public:
  struct Events {
    std::function<void()> opened;
    std::function<void(std::string_view text)> received;
    std::function<void(const std::string& cause)> closed;
  };

  virtual ~Channel() = default;
  // Dropped while nobody is connected.
  virtual void send(std::string text) = 0;
  [[nodiscard]] virtual std::string url() const = 0;
};

// It must outlive its channels.
class Sockets {
 public:
  // From here on SIGINT, SIGTERM and SIGHUP only set `interrupted`.
  Sockets();
  ~Sockets();
  Sockets(const Sockets&) = delete;
  Sockets& operator=(const Sockets&) = delete;

  std::unique_ptr<Channel> connect(const bots::Address& server, Channel::Events events);

  // On a free port, for one client at a time: a new one takes the place of the last.
  std::unique_ptr<Channel> listen(Channel::Events events);

  // Handles one event, if one comes in that time. What its handler throws comes out of here.
  void run_one(std::chrono::milliseconds wait);

  [[nodiscard]] bool interrupted() const;

  // Saves the answer to an HTTP request of any size, and waits for that. Throws std::runtime_error.
  void download(const bots::Address& server, const std::string& target, const std::filesystem::path& file);

 private:
  struct Loop;
  std::unique_ptr<Loop> loop_;
};

}  // namespace inarow::match
