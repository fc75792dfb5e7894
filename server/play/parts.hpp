// Makes every part of `play`, and gives each what it uses. Only the service sees this.
#pragma once

#include "server/play/downtime.hpp"
#include "server/play/expiry.hpp"
#include "server/play/owner/owner_acts.hpp"
#include "server/play/rooms/computer_turns.hpp"
#include "server/play/rooms/timekeeper.hpp"
#include "server/play/service.hpp"
#include "server/play/sessions/intake.hpp"
#include "server/play/tournaments/scheduler.hpp"
#include "server/play/tournaments/tournament_reads.hpp"

namespace inarow {

// A part is given only parts above it in this list, so no call can come back round to its caller.
struct Parts {
  Parts(const Policy& given_policy, Service::Ports given_ports, const Recovered& recovered, Moment start)
      : policy(given_policy),
        ports(given_ports),
        now(start),
        banned_addresses(recovered.banned_addresses),
        players(commits, ports.random, recovered.last_player),
        rooms(commits, ports.random, recovered.last_game, timers, players, subscriptions),
        tournaments(commits, ports.random, recovered.last_tournament, timers, players) {}

  Policy policy;
  Service::Ports ports;
  Moment now;

  Notices notices;
  Timers timers{notices};
  CommitQueue commits{ports.store, ports.sink, notices};
  Subscriptions subscriptions{policy.max_watched};
  BannedAddresses banned_addresses;
  Players players;

  Rooms rooms;
  RoomLimits room_limits{now, policy, rooms};
  RoomBroadcaster room_broadcaster{now, policy, commits, subscriptions};
  RoomActions room_actions{now, commits, notices, ports.monitor, players, rooms, room_broadcaster};
  RoomRequests room_requests{commits, subscriptions, rooms, room_actions, room_broadcaster};
  Offers offers{commits, rooms, room_limits, room_actions, room_broadcaster};
  SleepingClocks sleeping_clocks{now, policy, commits, timers, rooms};
  RollCall roll_call;
  Timekeeper timekeeper{now, policy, commits, rooms, room_actions, sleeping_clocks, roll_call};
  ComputerTurns computer_turns{now, commits, timers, ports.random, ports.opponents, rooms, room_actions};

  Seeks seeks{commits, notices, ports.random, room_limits, room_actions};
  Lobby lobby{now, commits, timers, seeks};
  Invitations invitations{commits, ports.random, players, room_limits, room_actions, room_broadcaster};
  StandingOffers standing_offers{now, commits, rooms, room_actions, room_broadcaster};

  Tournaments tournaments;
  TournamentLimits tournament_limits{now, policy, tournaments};
  TournamentBroadcaster tournament_broadcaster{now, policy, commits, subscriptions};
  TournamentActions tournament_actions{now,          notices,     ports.random,          rooms,
                                       room_actions, tournaments, tournament_broadcaster};
  TournamentGames tournament_games{now, policy, room_actions, tournaments};
  Forfeiter forfeiter{now, ports.monitor, rooms, tournaments};
  EntryRequests entry_requests{tournament_limits, tournament_actions};
  HostRequests host_requests{tournament_actions, forfeiter};
  TournamentRequests tournament_requests{commits,        notices,           subscriptions,
                                         tournaments,    tournament_limits, tournament_actions,
                                         entry_requests, host_requests};
  TournamentReads tournament_reads{now, commits, tournaments};
  Scheduler scheduler{now, policy.grace, tournaments, tournament_actions, tournament_games, forfeiter};
  Attendance attendance{tournaments, tournament_broadcaster};
  NameChanges name_changes{commits, rooms, room_broadcaster, tournaments};

  Expiry expiry{now, policy, commits, timers, rooms, room_actions, tournaments, tournament_actions};

  Sessions sessions;
  Downtime downtime{now, commits, sessions, timekeeper, scheduler};
  Presence presence{now,   policy,          commits, subscriptions, rooms, room_broadcaster,
                    seeks, standing_offers, lobby,   attendance};
  Profiles profiles{commits, subscriptions, players, rooms, standing_offers, lobby, attendance, name_changes};
  Expulsions expulsions{commits, sessions, presence};
  Removals removals{
      commits,  players,   rooms, room_actions, standing_offers, tournaments, tournament_actions,
      profiles, expulsions};
  JoinCode join_code{now, policy, room_actions};
  Login login{now, policy, banned_addresses, join_code, players, presence, profiles};
  Resolver resolver{commits, players, rooms, tournaments};
  RequestLimits request_limits{now, policy, commits, sessions, room_limits};
  Replies replies{commits, ports.monitor, attendance};
  Router router{login,         profiles, removals,           lobby, seeks, invitations,
                room_requests, offers,   tournament_requests};
  Intake intake{commits, notices, sessions, resolver, request_limits, router, replies};

  OwnerRequests owner_requests{commits,  banned_addresses, players, tournaments, tournament_actions,
                               profiles, expulsions,       removals};
  OwnerActs owner_acts{commits, owner_requests};
};

}  // namespace inarow
