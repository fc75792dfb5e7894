// One attempt at a WebSocket connection, from resolving the host to its end.
#pragma once

#include <boost/asio/io_context.hpp>
#include <boost/asio/ssl/context.hpp>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "bots/address.hpp"

namespace inarow::bots {

class Connection {
 public:
  struct Ending {
    std::string cause;
    bool refused = false;  // by a certificate or an HTTP status, which trying again is unlikely to mend
  };

  struct Events {
    std::function<void()> opened;
    std::function<void(std::string_view)> received;
    std::function<void(const Ending&)> ended;  // exactly once
  };

  virtual ~Connection() = default;
  virtual void open() = 0;
  virtual void send(std::string text) = 0;
  virtual void close() = 0;
};

// `tls` is used only for a secure address.
std::shared_ptr<Connection> make_connection(boost::asio::io_context& io, boost::asio::ssl::context& tls,
                                            const Address& address, Connection::Events events);

}  // namespace inarow::bots
