// What nodes say to each other. A change to any type that is packed here needs a new `bus_version`.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "server/play/ports/lease.hpp"

namespace inarow::cluster {

inline constexpr int bus_version = 1;

// A node sends it to itself, to learn whether it has the bus.
struct Echo {};

// The leader sends it to all.
struct Announcement {
  NodeId leader = 0;
  Epoch epoch = 0;
};

// A link joins a follower to a leader until either misses something. The follower numbers its links.
struct LinkId {
  NodeId follower = 0;
  std::uint64_t number = 0;
  NodeId leader = 0;
  Epoch epoch = 0;

  friend bool operator==(const LinkId&, const LinkId&) = default;
};

// All or part of a packed `Turn`.
struct Piece {
  LinkId link;
  std::uint64_t sequence = 0;  // from 0 in each direction
  bool is_last = true;
  std::string bytes;
};

using Message = std::variant<Echo, Announcement, Piece>;

// An item has a number and a text. Unless it says otherwise, the number is one of the follower's connections.
enum class Kind : std::uint8_t {
  goodbye,  // from either end: the link is over

  // From the follower.
  connect,  // the text is a packed `IpAddress`
  request,
  disconnect,
  present,   // answers `roll_call`
  question,  // a ticket, and a packed `Question`
  searched,  // a packed `SearchResult`

  // From the leader.
  send,        // an empty text repeats the one before, so that a broadcast crosses once
  set_update,  // a tournament's number or 0 for the lobby, and the text for the next `send_update`s
  send_update,
  expel,    // a packed `Expulsion`
  greeted,  // it has said hello
  credit,   // `credit_bytes` of its requests have been taken
  roll_call,
  health,  // the number is a `Health`
  answer,  // a ticket, and packed `Findings` if there are any
  search,  // a packed `SearchJob`
};

struct Item {
  Kind kind = Kind::goodbye;
  std::uint64_t number = 0;
  std::size_t text_size = 0;
};

// All that gathered in one turn of the sender's event loop.
struct Turn {
  std::vector<Item> items;
  std::string texts;  // end to end
};

// A follower stops reading a connection once the leader owes it two credits. Small requests count for more
// than their size, so that there are not too many.
inline constexpr std::size_t credit_bytes = std::size_t{32} << 10;
constexpr std::size_t weight_of(std::string_view request) { return request.size() + 1024; }

struct Unreadable : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// msgpack, for the types that messages.cpp lists.
template <class Value>
std::string pack(const Value& value);
// Throws `Unreadable`.
template <class Value>
Value unpack(std::string_view bytes);

// The same behind one byte, which is the version.
std::string encode(const Message& message);
Message decode(std::string_view bytes);

}  // namespace inarow::cluster
