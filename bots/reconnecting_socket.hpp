// A WebSocket connection that comes back by itself, and the event loop that runs it.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "bots/address.hpp"

namespace inarow::bots {

class ReconnectingSocket {
 public:
  struct Handlers {
    std::function<void()> opened;
    std::function<void(std::string_view text)> received;
    std::function<void(const std::string& cause)> lost;
  };

  // From here on SIGINT, SIGTERM and SIGHUP end `run` rather than the process.
  ReconnectingSocket(Address address, Handlers handlers);
  ~ReconnectingSocket();
  ReconnectingSocket(const ReconnectingSocket&) = delete;
  ReconnectingSocket& operator=(const ReconnectingSocket&) = delete;

  // Calls the handlers until `quit` or a signal. Throws if the server could never be reached; once it has
  // been, it is tried for ever.
  void run();

  // Closes after what is queued has been sent.
  void quit();

  // Dropped while there is no connection, since a new one starts from the server's state.
  void send(std::string text);

  // Runs `action` after a pause, unless this connection has ended by then.
  void after(std::chrono::milliseconds pause, std::function<void()> action);

  // Runs `action` on the loop. The one call that is safe from another thread.
  void post(std::function<void()> action);

  // An open socket proves little, as a full server closes it at once. This says that it was of use.
  void reset_back_off();

 private:
  class Loop;
  std::unique_ptr<Loop> loop_;
};

}  // namespace inarow::bots
