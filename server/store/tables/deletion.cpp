#include "server/store/tables/deletion.hpp"

#include "server/store/records/encoding.hpp"

namespace inarow::tables {
namespace {

std::optional<std::int64_t> tournament_of(Reader& reader, const GameRow& row) {
  try {
    const auto entries = stored::decode_game_entries(reader.log_bytes(row));
    const auto* created = entries.empty() ? nullptr : std::get_if<stored::Created>(&entries.front().record);
    return created != nullptr && created->tournament ? std::optional(created->tournament->number)
                                                     : std::nullopt;
  } catch (const stored::Damaged&) {
    return std::nullopt;
  }
}

// A tournament's games stay for as long as it does.
bool is_kept_by_tournament(Reader& reader, const GameRow& row, const Retention& retention) {
  const auto number = tournament_of(reader, row);
  const auto tournament = number ? reader.tournament_row(TournamentNumber{*number}) : std::nullopt;
  return tournament && (!tournament->finished_at || *tournament->finished_at >= retention.from_unix_ms);
}

}  // namespace

void choose_old_games(Reader& reader, DeletionPass& pass,
                      const std::function<std::optional<GameNumber>(std::int64_t)>& next_ended,
                      const std::function<void(const GameRow&)>& remove) {
  const auto& [from_unix_ms, now_unix_ms] = pass.retention;
  for (int games = 0, events = 0;
       games < DeletionPass::max_games_a_page && events < DeletionPass::max_events_a_page; ++games) {
    const auto number = next_ended(pass.after_end_order);
    const auto row = number ? reader.game_row(*number) : std::nullopt;
    // One that ended while the date was set ahead would otherwise hold up all that follow.
    pass.has_passed_games = !row || (row->active_at >= from_unix_ms && row->active_at <= now_unix_ms);
    if (pass.has_passed_games) return;
    pass.after_end_order = row->end_order.value();
    events += row->events;
    if (row->active_at < from_unix_ms && !is_kept_by_tournament(reader, *row, pass.retention)) remove(*row);
  }
}

}  // namespace inarow::tables
