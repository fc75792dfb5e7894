#include "server/play/players.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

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

Rating& rating_in(Player& player, const Rules& rules) {
  const auto found = std::ranges::find(player.ratings, rules, &VariantRating::rules);
  if (found != player.ratings.end()) return found->rating;
  player.ratings.push_back({rules});
  return player.ratings.back().rating;
}

int rounded(double value) { return static_cast<int>(std::lround(value)); }

}  // namespace

Players::Players(Context& context, Number last_player) : context_(context), last_player_(last_player) {
  for (const Level level : levels) {
    const PlayerId id{{.number = number_of(level)}};
    built_in_.push_back(adopt({id, fmt::format("Computer ({})", name_of(level)), true}));
    if (last_player_ < id.number) {
      last_player_ = id.number;
      save(built_in_.back());
    }
  }
}

PlayerRef Players::find(Number number) const {
  const auto found = index_->find(number);
  return found == index_->end() ? nullptr : found->second.lock();
}

PlayerRef Players::adopt(const StoredPlayer& stored) {
  if (PlayerRef present = find(stored.id.number)) return present;
  PlayerRef player(new Player{stored}, [index = index_](Player* gone) {
    index->erase(gone->id.number);
    delete gone;
  });
  index_->emplace(stored.id.number, player);
  return player;
}

Players::Newcomer Players::create(const std::optional<std::string>& name, bool bot) {
  Random& random = context_.random;
  const PlayerId id{context_.next_id(last_player_)};
  Newcomer newcomer{adopt({id, name ? *name : made_up_name(random), bot})};
  for (int half = 0; half < 2; ++half) newcomer.token += fmt::format("{:016x}", random.next());
  save(newcomer.player, {}, newcomer.token);
  return newcomer;
}

void Players::rename(const PlayerRef& player, const std::string& name) {
  if (player->name == name) return;
  player->name = name;
  save(player);
}

BySide<message::RatingChange> Players::rate_game(const BySide<PlayerRef>& seats, const Rules& rules,
                                                 Result result) {
  const BySide<Rating> before{rating_in(*seats.x, rules), rating_in(*seats.o, rules)};
  BySide<message::RatingChange> changes;
  for (const Side side : sides) {
    const RatedGame game{before[other(side)], half_points(result, side) / 2.0};
    const Rating after = rate(before[side], {&game, 1});
    rating_in(*seats[side], rules) = after;
    save(seats[side], {{rules, after}});
    changes[side] = {rounded(after.value), rounded(after.value) - rounded(before[side].value),
                     rounded(after.deviation), after.provisional()};
  }
  return changes;
}

void Players::save(const PlayerRef& player, std::vector<VariantRating> ratings,
                   std::optional<std::string> token) {
  context_.ledger.batch().players.push_back(
      {{player->id, player->name, player->bot, std::move(ratings)}, std::move(token)});
  // Held until then, or a load under way could bring back the player as they were.
  context_.ledger.after_commit([player] {});
}

}  // namespace inarow
