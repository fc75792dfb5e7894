#include "tests/server/disk.hpp"

#include <stdexcept>

#include "server/play/tournaments/forfeits.hpp"
#include "server/store/sqlite/open.hpp"

namespace inarow::testing {

Disk::Disk() : database_(sqlite::open_in_memory()) {}

Loaded Disk::load_everything(std::vector<std::string> logins) {
  Wanted wanted{.logins = std::move(logins)};
  for (const auto& [number, id] : written_games_) wanted.games.push_back(id);
  for (const auto& [number, id] : written_tournaments_) wanted.tournaments.push_back(id);
  Loaded loaded = database_->load(wanted);
  if (loaded.games.size() != wanted.games.size() || loaded.tournaments.size() != wanted.tournaments.size()) {
    throw std::runtime_error("a stored log cannot be read back");
  }
  return loaded;
}

void Disk::write(const Batch& batch, std::int64_t number) {
  database_->write(batch, number);
  for (const auto& [game, sequence, event] : batch.games) {
    if (const auto* created = std::get_if<event::Created>(&event)) written_games_[game] = created->id;
  }
  for (const auto& [tournament, sequence, event] : batch.tournaments) {
    if (const auto* first = std::get_if<event::Announced>(&event))
      written_tournaments_[tournament] = first->id;
    const auto* forfeited = std::get_if<event::Forfeited>(&event);
    for (int index = 0; forfeited != nullptr && index < count_games(*forfeited); ++index) {
      const GameId id = forfeited_game(*forfeited, index).id;
      written_games_[id.number] = id;
    }
  }
}

}  // namespace inarow::testing
