// The tournaments in memory, and the rules on each request about one.
#pragma once

#include <map>
#include <set>

#include "protocol/request.hpp"
#include "server/play/director.hpp"

namespace inarow {

// Every unfinished tournament is in memory; a finished one only while a request needs it.
class Tournaments {
 public:
  Tournaments(Context& context, Players& players, Games& games, Number last_tournament)
      : context_(context),
        players_(players),
        games_(games),
        last_tournament_(last_tournament),
        new_tournaments_(context.policy.in_force(context.policy.new_tournaments)) {}

  Director* find(TournamentId id);
  [[nodiscard]] bool could_exist(TournamentId id) const { return id.number <= last_tournament_; }
  Audience& audience() { return audience_; }

  // Its players must be in memory. A tournament that is already here stays as it is.
  void install(const TournamentLog& log);

  Refused create(Session& session, const request::CreateTournament& create);
  Refused act(Session& session, Director& director, const request::OnTournament& request);

  // Tells a session that has just said `hello` about its player's tournaments.
  void greet(const Session& session);
  void player_changed(const Player& player);
  void player_refused(const Player& player, const Refusal& refusal);

  void restart_grace();
  void expire_unstarted(std::int64_t before_unix_ms);

  // Returns whether there was anything to look at.
  bool settle();

 private:
  Director& add(Tournament&& tournament);
  Refused enter(Director& director, const PlayerRef& player) const;
  Refused watch(Director& director, Session& session);

  Context& context_;
  Players& players_;
  Games& games_;
  Number last_tournament_;
  AddressBuckets new_tournaments_;
  Audience audience_;
  std::set<Number> unsettled_;
  std::map<Number, Director> directors_;
};

}  // namespace inarow
