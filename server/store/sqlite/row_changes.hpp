// The journal's changes to games' rows, with what they do to players' chains.
#pragma once

#include "server/store/sqlite/player_chains.hpp"
#include "server/store/sqlite/reader.hpp"
#include "server/store/sqlite/variants.hpp"
#include "server/store/tables/row_changes.hpp"

namespace inarow::sqlite {

class RowChanges final : public tables::RowChanges {
 public:
  explicit RowChanges(Reader& reader)
      : tables::RowChanges(reader), connection_(reader.connection()), chains_(connection_) {}

  [[nodiscard]] LatestGames latest_games(PlayerNumber player) const { return chains_.latest(player); }

  void write();

 private:
  std::int64_t number_of(const stored::Variant& variant) override {
    return find_or_add_variant(connection_, variant);
  }
  void add_started(GameRow& row) override { chains_.add_started(row); }
  void add_ended(GameRow& row) override { chains_.add_ended(row); }

  Connection& connection_;
  PlayerChains chains_;
};

}  // namespace inarow::sqlite
