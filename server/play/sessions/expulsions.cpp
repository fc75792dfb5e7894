#include "server/play/sessions/expulsions.hpp"

#include "server/play/addresses/banned_addresses.hpp"

namespace inarow {

void Expulsions::expel(const Player& player) {
  const Outbox::Text why = player.erased ? commits_.encode(message::Erased{})
                                         : commits_.encode(message::Error{player_is_banned()});
  // A copy, since each leaves the list.
  for (const ConnectionId connection : std::vector(player.connections)) {
    expel(sessions_.at(connection), why, player.erased ? Expulsion::erased : Expulsion::banned);
  }
}

void Expulsions::expel(const AddressRange& banned) {
  const Outbox::Text why = commits_.encode(message::Error{address_is_banned()});
  for (auto& [connection, session] : sessions_) {
    if (!session.expelled && BannedAddresses::is_banned_by(banned, session.ip_address))
      expel(session, why, Expulsion::banned);
  }
}

// It is nobody's from now on, although it stays open until it has been told.
void Expulsions::expel(Session& session, Outbox::Text why, Expulsion cause) {
  if (session.player) presence_.leave(session);
  session.player.reset();
  session.expelled = true;
  commits_.send(session.connection, why);
  commits_.after_commit(notice::Expel{session.connection, cause});
}

}  // namespace inarow
