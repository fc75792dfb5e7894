#include "server/store/tables/current_games.hpp"

#include <algorithm>

#include "server/store/records/encoding.hpp"
#include "server/store/records/from_records.hpp"
#include "server/store/tables/tournament_names.hpp"
#include "server/store/tables/tournaments.hpp"

namespace inarow::tables {
namespace {

std::optional<PlayerResult> result_for(PlayerNumber player, const GameRow& row) {
  if (!row.result || row.result == Result::aborted) return std::nullopt;
  if (row.result == Result::draw) return PlayerResult::drew;
  const Side winner = row.result == Result::x ? Side::x : Side::o;
  return row.seats[winner].player == player ? PlayerResult::won : PlayerResult::lost;
}

}  // namespace

bool is_in_list(const GameRow& row, const GameQuery& query, std::optional<std::int64_t> variant) {
  if (!row.listed) return false;
  if (query.status && query.status != row.status) return false;
  if (variant && variant != row.variant) return false;
  if (query.rated && query.rated != row.rated) return false;
  if (query.player && !row.has_player(query.player->number)) return false;
  return !query.result || (query.player && query.result == result_for(query.player->number, row));
}

void CurrentGames::add_entries(RowChanges& changes, std::vector<stored::JournalEntry> entries) {
  changes_ = &changes;
  for (auto& [game, entry] : entries) {
    if (changes_columns(entry)) changes.apply(GameNumber{game}, entry);
    entries_[GameNumber{game}].push_back(std::move(entry));
  }
}

void CurrentGames::forget_entries() {
  entries_.clear();
  changes_ = nullptr;
}

std::span<const stored::GameEntry> CurrentGames::journal_entries(GameNumber game) const {
  const auto found = entries_.find(game);
  if (found == entries_.end()) return {};
  return found->second;
}

std::set<GameNumber> CurrentGames::unfinished_games_of(PlayerNumber player) {
  const std::vector<GameNumber> indexed = reader().unfinished_games_of(player);
  std::set numbers(indexed.begin(), indexed.end());
  for (const auto& [number, game] : changed()) {
    if (!game.row.has_player(player)) continue;
    if (game.row.status == Status::over) {
      numbers.erase(number);
    } else {
      numbers.insert(number);
    }
  }
  return numbers;
}

std::set<GameNumber> CurrentGames::games_with_offers_of(PlayerNumber player) {
  const std::vector<GameNumber> indexed = reader().games_with_offers_of(player);
  std::set numbers(indexed.begin(), indexed.end());
  for (const auto& [number, game] : changed()) {
    if (game.row.offered_by == player || game.row.offered_to == player) {
      numbers.insert(number);
    } else {
      numbers.erase(number);
    }
  }
  return numbers;
}

std::optional<GameRow> CurrentGames::row(GameNumber game) {
  const auto found = changed().find(game);
  return found == changed().end() ? reader().game_row(game) : found->second.row;
}

const std::map<GameNumber, ChangedGame>& CurrentGames::changed() const {
  static const std::map<GameNumber, ChangedGame> none;
  return changes_ != nullptr ? changes_->games() : none;
}

GameLog CurrentGames::log(const GameRow& row) {
  const std::string bytes = reader().log_bytes(row);
  const auto latest = journal_entries(row.id.number);

  GameLog log;
  log.reserve(std::min<std::size_t>(row.events, bytes.size()) + latest.size());
  bool opening_left_out = false;
  const auto append = [&](const stored::GameEntry& entry) {
    stored::append_event(log, entry);
    if (log.size() == 1) opening_left_out = std::get<stored::Created>(entry.record).opening_left_out;
  };
  stored::for_each_game_entry(bytes, append);
  // Sequence numbers cannot show that the last events are missing.
  if (std::ssize(log) != row.events) throw stored::Damaged("a stored game has lost or gained events");
  std::ranges::for_each(latest, append);
  if (log.empty()) throw stored::Damaged("a stored game has lost its beginning");
  if (opening_left_out) restore_opening(std::get<event::Created>(log.front()));
  restore_names(reader(), std::get<event::Created>(log.front()));
  return log;
}

std::optional<GameLog> CurrentGames::find_log(GameId id) {
  const auto found = row(id.number);
  if (!found) return find_forfeited_log(reader(), id);
  if (found->id != id) return std::nullopt;
  return log(*found);
}

void CurrentGames::restore_opening(event::Created& created) {
  if (!created.tournament) throw stored::Damaged("a stored game has lost its tournament");
  if (!announcement_ || announcement_->id != created.tournament) {
    announcement_ = read_announcement(reader(), created.tournament->number);
  }
  const auto& openings = announcement_->openings;
  const int index = created.opening_index.value_or(-1);
  if (index < 0 || index >= std::ssize(openings)) throw stored::Damaged("a stored game has lost its opening");
  created.opening = openings[index];
}

}  // namespace inarow::tables
