// The players in memory: making, renaming and rating them.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <unordered_map>

#include "server/play/context.hpp"
#include "server/play/player.hpp"

namespace inarow {

class Players {
 public:
  Players(Context& context, Number last_player);

  [[nodiscard]] PlayerRef find(Number number) const;
  [[nodiscard]] std::size_t size() const { return index_->size(); }

  // Memory is never behind the store, so a player who is already here stays as they are.
  PlayerRef adopt(const StoredPlayer& stored);

  struct Newcomer {
    PlayerRef player;
    std::string token;
  };
  Newcomer create(const std::optional<std::string>& name, bool bot);

  void rename(const PlayerRef& player, const std::string& name);

  // Rates both from their ratings before this game.
  BySide<message::RatingChange> rate_game(const BySide<PlayerRef>& seats, const Rules& rules, Result result);

 private:
  using Index = std::unordered_map<Number, std::weak_ptr<Player>>;

  void save(const PlayerRef& player, std::vector<VariantRating> ratings = {},
            std::optional<std::string> token = {});

  Context& context_;
  Number last_player_;
  // Shared with each player's deleter, which may run after this object is gone.
  std::shared_ptr<Index> index_ = std::make_shared<Index>();
  std::vector<PlayerRef> built_in_;
};

}  // namespace inarow
