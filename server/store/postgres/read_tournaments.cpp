// `Reader`'s reads of tournaments.
#include <limits>

#include "server/store/postgres/reader.hpp"

namespace inarow::postgres {
namespace {

tables::TournamentRow tournament_in(const Row& row) {
  return {{row.integer<TournamentNumber>(0), row.integer(1)}, row.string(2), row.integer_or_null(3)};
}

}  // namespace

void Reader::expect_tournaments(const std::vector<TournamentNumber>& tournaments) {
  for (const TournamentNumber tournament : tournaments) {
    read_.wanted_whole.insert(tournament);
    read_.tournaments.expect(tournament);
    read_.logs.expect(tournament);
    read_.entrants.expect(tournament);
    read_.rosters.expect(tournament);
  }
  for (const TournamentNumber tournament : tournaments) expect_entrants(tournament);
}

void Reader::expect_entrants(TournamentNumber tournament) {
  for (const auto& [player, name] : entrants_of(tournament)) expect_player(player);
}

std::optional<tables::TournamentRow> Reader::tournament_row(TournamentNumber tournament) {
  return read_.tournaments.get(tournament, [&](const auto& tournaments, auto& found) {
    for (const Row row : connection_.query(
             "SELECT number, secret, name, finished_at FROM tournaments WHERE number = ANY ($1)",
             tournaments)) {
      found[row.integer<TournamentNumber>(0)] = tournament_in(row);
    }
  });
}

std::vector<TournamentNumber> Reader::unfinished_tournaments() {
  return numbers_in<TournamentNumber>(
      connection_.query("SELECT number FROM tournaments WHERE finished_at IS NULL"));
}

std::vector<tables::TournamentRow> Reader::tournaments_of(const TournamentListQuery& query) {
  return read_.lists.get(query, [&](const auto& queries, auto& found) {
    std::vector<PlayerNumber> players;
    std::vector<TournamentNumber> bounds;
    for (const auto& [player, before] : queries) {
      players.push_back(player);
      bounds.push_back(before.value_or(TournamentNumber{std::numeric_limits<std::int64_t>::max()}));
    }
    const Table rows = connection_.query(
        "SELECT number, secret, name, finished_at, place"
        " FROM unnest($1::bigint[], $2::bigint[]) WITH ORDINALITY AS wanted (who, bound, place),"
        " LATERAL (SELECT tournament FROM tournament_players WHERE player = who AND tournament < bound"
        " ORDER BY tournament DESC LIMIT $3) AS theirs,"
        " LATERAL (SELECT * FROM tournaments WHERE number = tournament LIMIT 1) AS t ORDER BY place, number "
        "DESC",
        players, bounds, tournaments_a_page + 1);
    for (const Row row : rows) {
      found[queries.at(row.integer(4) - 1)].push_back(tournament_in(row));
      expect_announcement(row.integer<TournamentNumber>(0));
    }
  });
}

std::optional<std::string> Reader::tournament_entry(TournamentNumber tournament, std::int64_t sequence) {
  return read_.entries.get({tournament, sequence}, [&](const auto& keys, auto& found) {
    std::vector<TournamentNumber> tournaments;
    std::vector<std::int64_t> sequences;
    for (const auto& key : keys) {
      tournaments.push_back(key.first);
      sequences.push_back(key.second);
    }
    const Table rows = connection_.query(
        "SELECT number, place, (SELECT entry FROM tournament_events WHERE tournament = number AND sequence = "
        "place)"
        " FROM unnest($1::bigint[], $2::bigint[]) AS wanted (number, place)",
        tournaments, sequences);
    for (const Row row : rows) {
      if (!row.is_null(2)) found[{row.integer<TournamentNumber>(0), row.integer(1)}] = row.string(2);
    }
  });
}

void Reader::visit_tournament_entries(TournamentNumber tournament, std::int64_t from,
                                      const tables::Visit<std::int64_t, std::string_view>& visit) {
  if (read_.wanted_whole.contains(tournament)) {
    const Entries& log = read_.logs.get(tournament, [&](const auto& tournaments, auto& found) {
      for (const Row row : connection_.query(
               "SELECT tournament, sequence, entry FROM tournament_events WHERE tournament = ANY ($1)",
               tournaments)) {
        found[row.integer<TournamentNumber>(0)][row.integer(1)] = row.bytes(2);
      }
    });
    for (auto entry = log.lower_bound(from); entry != log.end(); ++entry) {
      if (!visit(entry->first, entry->second)) return;
    }
    return;
  }
  for (int limit = 256;; limit = 2048) {
    const Table rows = connection_.query(
        "SELECT sequence, entry FROM tournament_events WHERE tournament = $1 AND sequence >= $2::bigint"
        " ORDER BY sequence LIMIT $3",
        tournament, from, limit);
    for (const Row row : rows) {
      if (!visit(row.integer(0), row.bytes(1))) return;
      from = row.integer(0) + 1;
    }
    if (rows.size() < limit) return;
  }
}

const Reader::Entrants& Reader::entrants_of(TournamentNumber tournament) {
  return read_.entrants.get(tournament, [&](const auto& tournaments, auto& found) {
    for (const Row row : connection_.query("SELECT tournament, player, name FROM tournament_players WHERE "
                                           "tournament = ANY ($1) ORDER BY tournament",
                                           tournaments)) {
      found[row.integer<TournamentNumber>(0)][row.integer<PlayerNumber>(1)] =
          row.is_null(2) ? std::nullopt : std::optional(row.string(2));
    }
  });
}

std::optional<std::string> Reader::entrant_name(TournamentNumber tournament, PlayerNumber player) {
  const Entrants& entrants = entrants_of(tournament);
  const auto found = entrants.find(player);
  return found == entrants.end() ? std::nullopt : found->second;
}

std::optional<event::RosterLine> Reader::roster_line(TournamentNumber tournament, int line) {
  const auto& roster = read_.rosters.get(tournament, [&](const auto& tournaments, auto& found) {
    for (const Row row : connection_.query(
             "SELECT tournament, line, name, code FROM rosters WHERE tournament = ANY ($1)", tournaments)) {
      found[row.integer<TournamentNumber>(0)][row.integer<int>(1)] = {row.string(2), row.string(3)};
    }
  });
  const auto found = roster.find(line);
  return found == roster.end() ? std::nullopt : std::optional(found->second);
}

std::optional<tables::ForfeitRow> Reader::forfeits_from(GameNumber game) {
  return read_.forfeits.get(game, [&](const auto& games, auto& found) {
    const Table rows = connection_.query(
        "SELECT game, first_game, secret, games, tournament, sequence FROM unnest($1::bigint[]) AS game,"
        " LATERAL (SELECT * FROM forfeits WHERE first_game <= game ORDER BY first_game DESC LIMIT 1) AS run",
        games);
    for (const Row row : rows) {
      found[row.integer<GameNumber>(0)] = tables::ForfeitRow{{row.integer<GameNumber>(1), row.integer(2)},
                                                             row.integer(3),
                                                             row.integer<TournamentNumber>(4),
                                                             row.integer(5)};
    }
  });
}

std::map<std::int64_t, std::int64_t> Reader::count_forfeits(TournamentNumber tournament) {
  std::map<std::int64_t, std::int64_t> counts;
  for (const Row row :
       connection_.query("SELECT sequence, games FROM forfeits WHERE tournament = $1", tournament))
    counts[row.integer(0)] = row.integer(1);
  return counts;
}

}  // namespace inarow::postgres
