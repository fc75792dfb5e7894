#include "server/store/records/to_records.hpp"

#include <openssl/sha.h>

#include "server/store/records/codes.hpp"

namespace inarow::stored {
namespace {

std::int64_t to_record(PlayerNumber player) { return value_of(player); }

template <class Number>
Id to_record(inarow::Id<Number> id) {
  return {value_of(id.number), id.secret};
}

Code to_record(PausedBy paused_by) { return code_of(paused_by); }

Code to_record(Detail detail) { return code_of(detail); }

TimeControl to_record(const inarow::TimeControl& time) {
  return {time.initial_ms, time.increment_ms, time.per_move};
}

Series to_record(const event::Series& series) {
  return {to_record(series.previous), {series.half_points.x, series.half_points.o}};
}

RatingChange to_record(const message::RatingChange& change) {
  return {change.rating, change.change, change.deviation, change.provisional};
}

std::vector<Cell> to_record(const std::vector<inarow::Cell>& cells) {
  std::vector<Cell> records;
  records.reserve(cells.size());
  for (const auto& [row, col] : cells) records.push_back({row, col});
  return records;
}

template <class Value>
auto to_record(const inarow::BySide<Value>& values) -> BySide<decltype(to_record(values.x))> {
  return {to_record(values.x), to_record(values.o)};
}

template <class Value>
auto to_record(const std::optional<Value>& value) -> std::optional<decltype(to_record(*value))> {
  if (!value) return std::nullopt;
  return to_record(*value);
}

Settings to_record(const inarow::Settings& settings) {
  return {stored::to_record(settings.rules), to_record(settings.time), settings.rated};
}

Created to_record(const event::Created& created) {
  // A few cells cost less than reading the tournament's announcement whenever the game is read.
  constexpr std::size_t max_cells_repeated = 8;
  const bool leaves_out_opening =
      created.tournament && created.opening_index && created.opening.size() > max_cells_repeated;
  return {.id = to_record(created.id),
          .settings = to_record(created.settings),
          .kind = code_of(created.kind),
          .seats = {to_record(created.seats.x), to_record(created.seats.o)},
          .opening = leaves_out_opening ? std::vector<Cell>() : to_record(created.opening),
          .tournament = to_record(created.tournament),
          .series = to_record(created.series),
          .opening_index = created.opening_index,
          .opening_left_out = leaves_out_opening,
          .game_of_pair = created.game_of_pair,
          .first_move_ms = created.first_move_ms,
          .invited = to_record(created.invited)};
}

Joined to_record(const event::Joined& joined) { return {to_record(joined.player), joined.is_supervised}; }

Moved to_record(const event::Moved& moved) { return {moved.cell.row, moved.cell.col, moved.remaining_ms}; }

Chose to_record(const event::Chose& chose) {
  return {code_of(chose.choice), chose.changes_seats, chose.remaining_ms};
}

Offered to_record(const event::Offered& offered) { return {code_of(offered.what), code_of(offered.side)}; }

Declined to_record(const event::Declined& declined) {
  return {code_of(declined.what), code_of(declined.side)};
}

Withdrawn to_record(const event::Withdrawn& withdrawn) {
  return {code_of(withdrawn.what), code_of(withdrawn.side)};
}

TookBack to_record(const event::TookBack& took_back) {
  return {took_back.ply, {took_back.remaining_ms.x, took_back.remaining_ms.o}};
}

Admitted to_record(const event::Admitted& admitted) { return {to_record(admitted.player)}; }

Ended to_record(const event::Ended& ended) {
  return {code_of(ended.result),
          code_of(ended.reason),
          {ended.remaining_ms.x, ended.remaining_ms.o},
          to_record(ended.ratings),
          to_record(ended.detail)};
}

Rematched to_record(const event::Rematched& rematched) { return {to_record(rematched.next)}; }

Announced to_record(const event::Announced& announced) {
  Announced record{.id = to_record(announced.id),
                   .host = to_record(announced.host),
                   .settings = to_record(announced.settings),
                   .games_per_pair = announced.games_per_pair,
                   .format = code_of(announced.format),
                   .rounds = announced.rounds,
                   .auto_rounds = announced.auto_rounds,
                   .first_move_ms = announced.first_move_ms,
                   .roster_lines = static_cast<int>(announced.roster.size())};
  for (const auto& opening : announced.openings) record.openings.push_back(to_record(opening));
  return record;
}

Entered to_record(const event::Entered& entered) { return {to_record(entered.player), entered.roster_line}; }

TookOver to_record(const event::TookOver& took_over) {
  return {to_record(took_over.player), to_record(took_over.from)};
}

Named to_record(const event::Named& named) { return {to_record(named.player)}; }

CodeIssued to_record(const event::CodeIssued& issued) { return {issued.roster_line}; }

Paired to_record(const event::Paired& paired) {
  Paired record{.bye = to_record(paired.bye)};
  for (const auto& pair : paired.pairs) record.pairs.push_back(to_record(pair));
  return record;
}

Withdrew to_record(const event::Withdrew& withdrew) { return {to_record(withdrew.player), withdrew.removed}; }

StatusChanged to_record(const event::StatusChanged& changed) {
  return {code_of(changed.status), to_record(changed.paused_by)};
}

Played to_record(const event::Played& played) {
  return {to_record(played.game), to_record(played.players), code_of(played.result),
          code_of(played.reason), to_record(played.detail),  played.round,
          played.game_of_pair,    played.moves_hash};
}

Forfeited to_record(const event::Forfeited& forfeited) {
  Forfeited record{.first_game = to_record(forfeited.first_game),
                   .player = to_record(forfeited.player),
                   .round = forfeited.round};
  for (const event::Forfeited::Run& run : forfeited.runs) {
    record.runs.push_back({to_record(run.opponent), run.games, code_of(run.first_side), run.opponent_wins});
  }
  return record;
}

template <class Record, class Change>
Entry<Record> entry_for(const Change& change) {
  const auto convert = [&](const auto& event) -> Entry<Record> {
    if constexpr (requires { event.unix_ms; }) {
      return {change.sequence, event.unix_ms, to_record(event)};
    } else {
      return {change.sequence, std::nullopt, to_record(event)};
    }
  };
  return std::visit(convert, change.event);
}

}  // namespace

Variant to_record(const Rules& rules) {
  return {.rows = rules.rows(),
          .cols = rules.cols(),
          .k = rules.k,
          .rule = code_of(rules.rule),
          .gravity = rules.gravity,
          .opening_rule = rules.opening_rule ? code_of(*rules.opening_rule) : 0};
}

GameEntry to_entry(const GameChange& change) { return entry_for<GameRecord>(change); }

TournamentEntry to_entry(const TournamentChange& change) { return entry_for<TournamentRecord>(change); }

std::string token_hash(std::string_view token) {
  std::string hash(SHA256_DIGEST_LENGTH, '\0');
  SHA256(reinterpret_cast<const unsigned char*>(token.data()), token.size(),
         reinterpret_cast<unsigned char*>(hash.data()));
  return hash;
}

}  // namespace inarow::stored
