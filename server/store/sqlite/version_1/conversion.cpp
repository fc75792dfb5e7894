#include "server/store/sqlite/version_1/conversion.hpp"

#include <algorithm>

#include "server/store/records/damaged.hpp"

namespace inarow::sqlite::version_1 {
namespace {

stored::Id convert(const Id& id) { return {id.number, id.secret}; }

std::vector<stored::Cell> convert(const std::vector<Cell>& cells) {
  std::vector<stored::Cell> converted(cells.size());
  std::ranges::transform(cells, converted.begin(),
                         [](Cell cell) { return stored::Cell{cell.row, cell.col}; });
  return converted;
}

stored::Settings convert(const Settings& old) {
  stored::Settings settings{.variant = variant_of(old.size, old.k, old.rule.code), .rated = old.rated};
  if (old.time) settings.time = {old.time->initial_ms, old.time->increment_ms, old.time->per_move};
  return settings;
}

stored::RatingChange convert(const RatingChange& old) {
  return {old.rating, old.change, old.deviation, old.provisional};
}

stored::Created convert(const Created& old) {
  stored::Created created{convert(old.id),
                          convert(old.settings),
                          old.kind.code,
                          {old.seats.x, old.seats.o},
                          convert(old.opening)};
  if (old.tournament) created.tournament = convert(*old.tournament);
  if (old.series) {
    created.series = {convert(old.series->previous), {old.series->half_points.x, old.series->half_points.o}};
  }
  return created;
}

stored::Joined convert(const Joined& old) { return {old.player}; }
stored::Moved convert(const Moved& old) { return {old.cell.row, old.cell.col, old.remaining_ms}; }
stored::Offered convert(const Offered& old) { return {old.what.code, old.side.code}; }
stored::Declined convert(const Declined& old) { return {old.what.code, old.side.code}; }
stored::Rematched convert(const Rematched& old) { return {convert(old.next)}; }

stored::Ended convert(const Ended& old) {
  stored::Ended ended{old.result.code, old.reason.code, {old.remaining_ms.x, old.remaining_ms.o}};
  if (old.ratings) ended.ratings = {convert(old.ratings->x), convert(old.ratings->o)};
  return ended;
}

stored::Announced convert(const Announced& old) {
  stored::Announced announced{convert(old.id), old.host, convert(old.settings), old.games_per_pair};
  for (const auto& opening : old.openings) announced.openings.push_back(convert(opening));
  return announced;
}

stored::Entered convert(const Entered& old) { return {old.player}; }
stored::Withdrew convert(const Withdrew& old) { return {old.player, old.removed}; }

stored::StatusChanged convert(const StatusChanged& old) {
  return {old.status.code, old.paused_by ? std::optional(old.paused_by->code) : std::nullopt};
}

stored::Played convert(const Played& old) {
  return {
      convert(old.game), {convert(old.players.x), convert(old.players.o)}, old.result.code, old.reason.code};
}

// Dates and clocks are added and subtracted, which the nonsense in a damaged log must not overflow.
std::int64_t checked_ms(std::int64_t ms) {
  constexpr std::int64_t most = std::int64_t{1} << 60;
  if (ms < -most || ms > most) throw stored::Damaged("a stored time is damaged");
  return ms;
}

template <class Record, class Event>
stored::Entry<Record> entry_for(int sequence, const Event& any_event) {
  const auto make_entry = [&](const auto& event) {
    stored::Entry<Record> entry{.sequence = sequence, .record = convert(event)};
    if constexpr (requires { event.unix_ms; }) entry.unix_ms = checked_ms(event.unix_ms);
    return entry;
  };
  return std::visit(make_entry, any_event);
}

}  // namespace

stored::Variant variant_of(int size, int k, int rule) {
  return {.rows = size, .cols = size, .k = k, .rule = rule};
}

std::vector<stored::GameEntry> to_entries(std::span<const GameEvent> log) {
  const auto& created = std::get<Created>(log.front());
  const std::int64_t initial_ms = created.settings.time.value_or(TimeControl{}).initial_ms;
  BySide<std::int64_t> remaining_ms{initial_ms, initial_ms};
  bool x_is_to_move = created.opening.size() % 2 == 0;
  std::int64_t last_unix_ms = 0;

  std::vector<stored::GameEntry> entries;
  entries.reserve(log.size());
  for (const GameEvent& event : log) {
    auto entry = entry_for<stored::GameRecord>(static_cast<int>(entries.size()), event);
    std::int64_t& clock_ms = x_is_to_move ? remaining_ms.x : remaining_ms.o;
    if (const auto* moved = std::get_if<Moved>(&event)) {
      clock_ms = moved->remaining_ms;
      x_is_to_move = !x_is_to_move;
    } else if (const auto* ended = std::get_if<Ended>(&event)) {
      const std::int64_t left_ms = x_is_to_move ? ended->remaining_ms.x : ended->remaining_ms.o;
      const std::int64_t used_ms = std::max<std::int64_t>(0, checked_ms(clock_ms) - checked_ms(left_ms));
      entry.unix_ms = checked_ms(last_unix_ms + used_ms);
    }
    last_unix_ms = entry.unix_ms.value_or(last_unix_ms);
    entries.push_back(std::move(entry));
  }
  return entries;
}

stored::TournamentEntry to_entry(int sequence, const TournamentEvent& event) {
  return entry_for<stored::TournamentRecord>(sequence, event);
}

}  // namespace inarow::sqlite::version_1
