// The players in memory: finding, making, changing and saving them.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <unordered_map>

#include "server/play/commit/commit_queue.hpp"
#include "server/play/players/player.hpp"
#include "server/play/ports/random.hpp"

namespace inarow {

class Players {
 public:
  struct Newcomer {
    PlayerRef player;
    std::string token;
  };

  Players(CommitQueue& commits, Random& random, PlayerNumber last);

  [[nodiscard]] PlayerRef find(PlayerNumber number) const;
  [[nodiscard]] PlayerRef find(PlayerId id) const;
  // These two look at every player in memory.
  [[nodiscard]] std::vector<PlayerRef> who_last_played(PlayerNumber opponent) const;
  [[nodiscard]] PlayerRef find_by_token_hint(std::size_t hint) const;
  // Without the built-in opponents.
  [[nodiscard]] std::size_t size() const { return index_->size() - built_in_.size(); }

  // Memory is never behind the store, so a player who is already here stays as they are.
  PlayerRef install(const StoredPlayer& stored);

  Newcomer create(const std::optional<std::string>& name, bool bot);
  void rename(const PlayerRef& player, const std::string& name);
  void set_name_locked(const PlayerRef& player, bool locked);
  void set_banned(const PlayerRef& player, bool banned);
  void erase(const PlayerRef& player);
  void set_takes_challenges(const PlayerRef& player, bool takes_challenges);
  void set_rating(const PlayerRef& player, const VariantRating& rating);

 private:
  using Index = std::unordered_map<PlayerNumber, std::weak_ptr<Player>>;

  // Returns the change, which has no ratings and no token yet.
  PlayerChange& save(const PlayerRef& player);

  CommitQueue& commits_;
  Random& random_;
  PlayerNumber last_;
  // Shared with each player's deleter, which may run after this object is gone.
  std::shared_ptr<Index> index_ = std::make_shared<Index>();
  std::vector<PlayerRef> built_in_;
};

}  // namespace inarow
