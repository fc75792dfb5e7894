#include "server/play/players/players.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace inarow {
namespace {

std::string made_up_name(Random& random) {
  constexpr auto manners = words("Amber", "Bold", "Brisk", "Calm", "Clever", "Daring", "Eager", "Gentle",
                                 "Jolly", "Keen", "Lucky", "Merry", "Nimble", "Patient", "Quiet", "Rapid",
                                 "Silver", "Steady", "Sunny", "Swift", "Tidy", "Vivid", "Wise", "Witty");
  constexpr auto animals = words("Badger", "Beaver", "Crane", "Falcon", "Ferret", "Finch", "Gecko", "Hare",
                                 "Heron", "Ibis", "Koala", "Lemur", "Lynx", "Marten", "Newt", "Otter", "Owl",
                                 "Panda", "Puffin", "Raven", "Seal", "Tapir", "Walrus", "Wren");
  const std::string_view manner = manners.at(random.next() % manners.size());
  return fmt::format("{} {}", manner, animals.at(random.next() % animals.size()));
}

std::string new_token(Random& random) {
  const std::uint64_t first_half = random.next();
  return fmt::format("{:016x}{:016x}", first_half, random.next());
}

}  // namespace

Players::Players(CommitQueue& commits, Random& random, PlayerNumber last)
    : commits_(commits), random_(random), last_(last) {
  for (const Level level : levels) {
    const PlayerId id{number_of(level)};
    built_in_.push_back(install({id, fmt::format("Computer ({})", name_of(level)), true}));
    // The others come with the database's tables.
    if (last_ < id.number && id.number <= last_ordinary_player) {
      last_ = id.number;
      save(built_in_.back());
    }
  }
}

PlayerRef Players::find(PlayerNumber number) const {
  const auto found = index_->find(number);
  return found == index_->end() ? nullptr : found->second.lock();
}

PlayerRef Players::find(PlayerId id) const {
  PlayerRef player = find(id.number);
  return player && player->id == id ? player : nullptr;
}

std::vector<PlayerRef> Players::who_last_played(PlayerNumber opponent) const {
  std::vector<PlayerRef> found;
  for (const auto& [number, entry] : *index_) {
    if (PlayerRef player = entry.lock(); player->last_opponent == opponent)
      found.push_back(std::move(player));
  }
  return found;
}

PlayerRef Players::find_by_token_hint(std::size_t hint) const {
  for (const auto& [number, entry] : *index_) {
    if (PlayerRef player = entry.lock(); player->token_hint == hint) return player;
  }
  return nullptr;
}

PlayerRef Players::install(const StoredPlayer& stored) {
  if (PlayerRef present = find(stored.id.number)) return present;
  PlayerRef player(new Player{stored}, [index = index_](Player* gone) {
    index->erase(gone->number());
    delete gone;
  });
  index_->emplace(stored.id.number, player);
  return player;
}

Players::Newcomer Players::create(const std::optional<std::string>& name, bool bot) {
  const PlayerId id = draw_next_id(last_, random_);
  Newcomer newcomer{install({id, name ? *name : made_up_name(random_), bot}), new_token(random_)};
  save(newcomer.player).token = newcomer.token;
  return newcomer;
}

void Players::rename(const PlayerRef& player, const std::string& name) {
  if (player->name == name) return;
  player->name = name;
  save(player);
}

void Players::set_name_locked(const PlayerRef& player, bool locked) {
  player->name_locked = locked;
  save(player);
}

void Players::set_banned(const PlayerRef& player, bool banned) {
  player->banned = banned;
  save(player).changes_rankings = !player->ratings.empty();
}

void Players::erase(const PlayerRef& player) {
  const bool had_ratings = !player->ratings.empty();
  StoredPlayer& stored = *player;
  stored = {.id = player->id,
            .name = "Erased player",
            .bot = player->bot,
            .takes_challenges = false,
            .erased = true};
  player->address.clear();
  save(player).changes_rankings = had_ratings;
}

void Players::set_takes_challenges(const PlayerRef& player, bool takes_challenges) {
  if (player->takes_challenges == takes_challenges) return;
  player->takes_challenges = takes_challenges;
  save(player);
}

void Players::set_rating(const PlayerRef& player, const VariantRating& rating) {
  const auto earlier = std::ranges::find(player->ratings, rating.variant, &VariantRating::variant);
  if (earlier == player->ratings.end()) {
    player->ratings.push_back(rating);
  } else {
    *earlier = rating;
  }
  save(player).player.ratings = {rating};
}

PlayerChange& Players::save(const PlayerRef& player) {
  // Otherwise a load under way could bring back the player as they were.
  commits_.keep_until_committed(player);
  return commits_.batch().players.emplace_back(PlayerChange{{player->id,
                                                             player->name,
                                                             player->bot,
                                                             {},
                                                             player->takes_challenges,
                                                             player->name_locked,
                                                             player->banned,
                                                             player->erased}});
}

}  // namespace inarow
