// Closes the connections of a banned or erased player, or from a banned address, and tells each why.
#pragma once

#include "server/play/sessions/presence.hpp"
#include "server/play/sessions/session.hpp"

namespace inarow {

inline Refusal player_is_banned() {
  return {ErrorCode::banned, "This server's owner has banned your player."};
}

inline Refusal address_is_banned() {
  return {ErrorCode::banned, "This server's owner has banned your address."};
}

class Expulsions {
 public:
  Expulsions(CommitQueue& commits, Sessions& sessions, Presence& presence)
      : commits_(commits), sessions_(sessions), presence_(presence) {}

  void expel(const Player& player);
  void expel(const AddressRange& banned);

 private:
  void expel(Session& session, Outbox::Text why, Expulsion cause);

  CommitQueue& commits_;
  Sessions& sessions_;
  Presence& presence_;
};

}  // namespace inarow
