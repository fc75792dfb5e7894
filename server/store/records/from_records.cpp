#include "server/store/records/from_records.hpp"

#include <fmt/core.h>

#include "server/store/records/codes.hpp"

namespace inarow::stored {
namespace {

template <class Number>
inarow::Id<Number> id_from(const Id& id) {
  return {Number{id.number}, id.secret};
}

std::optional<PlayerNumber> seat_from(std::optional<std::int64_t> player) {
  if (!player) return std::nullopt;
  return PlayerNumber{*player};
}

std::optional<Detail> detail_from(std::optional<Code> code) {
  if (!code) return std::nullopt;
  return from_code<Detail>(*code);
}

std::vector<inarow::Cell> from_record(const std::vector<Cell>& records) {
  std::vector<inarow::Cell> cells;
  cells.reserve(records.size());
  for (const Cell& cell : records) cells.push_back({cell.row, cell.col});
  return cells;
}

inarow::Settings from_record(const Settings& record) {
  inarow::Settings settings{.rules = stored::from_record(record.variant), .rated = record.rated};
  if (const auto& time = record.time) settings.time = {time->initial_ms, time->increment_ms, time->per_move};
  return settings;
}

message::RatingChange from_record(const RatingChange& change) {
  return {change.rating, change.change, change.deviation, change.provisional};
}

event::Created from_record(const Created& record) {
  event::Created created{.id = id_from<GameNumber>(record.id),
                         .settings = from_record(record.settings),
                         .kind = from_code<GameKind>(record.kind),
                         .seats = {seat_from(record.seats.x), seat_from(record.seats.o)},
                         .opening = from_record(record.opening),
                         .opening_index = record.opening_index,
                         .game_of_pair = record.game_of_pair,
                         .first_move_ms = record.first_move_ms,
                         .invited = seat_from(record.invited)};
  if (record.tournament) created.tournament = id_from<TournamentNumber>(*record.tournament);
  if (const auto& series = record.series) {
    created.series = {id_from<GameNumber>(series->previous), {series->half_points.x, series->half_points.o}};
  }
  return created;
}

event::Joined from_record(const Joined& record) {
  return {.player = PlayerNumber{record.player}, .is_supervised = record.is_supervised};
}

event::Moved from_record(const Moved& record) { return {{record.row, record.col}, record.remaining_ms}; }

event::Chose from_record(const Chose& record) {
  return {from_code<Choice>(record.choice), record.changes_seats, record.remaining_ms};
}

event::Offered from_record(const Offered& record) {
  return {from_code<Proposal>(record.what), from_code<Side>(record.side)};
}

event::Declined from_record(const Declined& record) {
  return {from_code<Proposal>(record.what), from_code<Side>(record.side)};
}

event::Withdrawn from_record(const Withdrawn& record) {
  return {from_code<Proposal>(record.what), from_code<Side>(record.side)};
}

event::TookBack from_record(const TookBack& record) {
  return {record.ply, {record.remaining_ms.x, record.remaining_ms.o}};
}

event::Admitted from_record(const Admitted& record) { return {PlayerNumber{record.player}}; }

event::Ended from_record(const Ended& record) {
  event::Ended ended{.result = from_code<Result>(record.result),
                     .reason = from_code<Reason>(record.reason),
                     .remaining_ms = {record.remaining_ms.x, record.remaining_ms.o},
                     .detail = detail_from(record.detail)};
  if (const auto& ratings = record.ratings)
    ended.ratings = {from_record(ratings->x), from_record(ratings->o)};
  return ended;
}

event::Rematched from_record(const Rematched& record) { return {id_from<GameNumber>(record.next)}; }

event::Announced from_record(const Announced& record) {
  event::Announced announced{.id = id_from<TournamentNumber>(record.id),
                             .host = PlayerNumber{record.host},
                             .settings = from_record(record.settings),
                             .games_per_pair = record.games_per_pair,
                             .format = from_code<Format>(record.format),
                             .rounds = record.rounds,
                             .auto_rounds = record.auto_rounds,
                             .first_move_ms = record.first_move_ms};
  if (record.roster_lines < 0 || record.roster_lines > max_tournament_entrants)
    throw Damaged("a stored roster has an impossible length");
  announced.roster.resize(record.roster_lines);
  for (const auto& opening : record.openings) announced.openings.push_back(from_record(opening));
  return announced;
}

event::Entered from_record(const Entered& record) {
  return {PlayerNumber{record.player}, record.roster_line};
}

event::TookOver from_record(const TookOver& record) {
  return {PlayerNumber{record.player}, id_from<PlayerNumber>(record.from)};
}

event::Named from_record(const Named& record) { return {PlayerNumber{record.player}}; }

event::CodeIssued from_record(const CodeIssued& record) { return {record.roster_line}; }

event::Paired from_record(const Paired& record) {
  event::Paired paired{.bye = seat_from(record.bye)};
  for (const auto& [x, o] : record.pairs) paired.pairs.push_back({PlayerNumber{x}, PlayerNumber{o}});
  return paired;
}

event::Withdrew from_record(const Withdrew& record) { return {PlayerNumber{record.player}, record.removed}; }

event::StatusChanged from_record(const StatusChanged& record) {
  event::StatusChanged changed{.status = from_code<TournamentStatus>(record.status)};
  if (record.paused_by) changed.paused_by = from_code<PausedBy>(*record.paused_by);
  return changed;
}

event::Played from_record(const Played& record) {
  return {id_from<GameNumber>(record.game),
          {id_from<PlayerNumber>(record.players.x), id_from<PlayerNumber>(record.players.o)},
          from_code<Result>(record.result),
          from_code<Reason>(record.reason),
          detail_from(record.detail),
          record.round,
          record.game_of_pair,
          record.moves_hash};
}

event::Forfeited from_record(const Forfeited& record) {
  event::Forfeited forfeited{.first_game = id_from<GameNumber>(record.first_game),
                             .player = PlayerNumber{record.player},
                             .round = record.round};
  for (const ForfeitedRun& run : record.runs) {
    forfeited.runs.push_back(
        {PlayerNumber{run.opponent}, run.games, from_code<Side>(run.first_side), run.opponent_wins});
  }
  return forfeited;
}

template <class Record>
auto event_for(const Record& record, std::optional<std::int64_t> unix_ms) {
  auto event = from_record(record);
  if constexpr (requires { event.unix_ms; }) event.unix_ms = unix_ms.value_or(0);
  return event;
}

template <class First, class Event, class Record>
void append_to(std::vector<Event>& log, const Entry<Record>& entry, std::string_view what) {
  if (log.empty() && !std::holds_alternative<First>(entry.record)) {
    throw Damaged(fmt::format("a stored {} has lost its beginning", what));
  }
  if (entry.sequence != std::ssize(log)) {
    throw Damaged(
        fmt::format("a stored {} has event {} where event {} belongs", what, entry.sequence, log.size()));
  }
  std::visit([&](const auto& record) { log.emplace_back(event_for(record, entry.unix_ms)); }, entry.record);
}

}  // namespace

Rules from_record(const Variant& variant) {
  Rules rules{.k = variant.k, .rule = from_code<Rule>(variant.rule), .gravity = variant.gravity};
  if (variant.opening_rule != 0) rules.opening_rule = from_code<OpeningRule>(variant.opening_rule);
  if (variant.rows < 1 || variant.cols < 1) throw Damaged("a stored variant has no board");
  return rules.on_board(variant.rows, variant.cols);
}

TournamentEvent to_event(const TournamentEntry& entry) {
  return std::visit([&](const auto& record) -> TournamentEvent { return event_for(record, entry.unix_ms); },
                    entry.record);
}

void append_event(GameLog& log, const GameEntry& entry) { append_to<Created>(log, entry, "game"); }

void append_event(TournamentLog& log, const TournamentEntry& entry) {
  append_to<Announced>(log, entry, "tournament");
}

}  // namespace inarow::stored
