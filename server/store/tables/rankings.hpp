// Every rating of a variant in order, which gives a rank or a page anywhere in its leaderboard.
#pragma once

#include <map>
#include <memory>

#include "server/play/ports/history.hpp"
#include "server/store/tables/reader.hpp"

namespace inarow::tables {

inline constexpr std::int64_t ms_a_day = std::int64_t{24} * 60 * 60 * 1000;

// `bots` picks bots or people, and unset both.
class Ranking {
 public:
  Ranking(Reader& reader, std::int64_t variant, std::int64_t unix_ms);

  [[nodiscard]] std::size_t size() const { return people_.size() + bots_.size(); }
  [[nodiscard]] std::int64_t rank_of(const Place& place, std::optional<bool> bots) const;
  [[nodiscard]] std::vector<Place> after(const Place& place, std::optional<bool> bots,
                                         std::size_t limit) const;

 private:
  [[nodiscard]] std::vector<const std::vector<Place>*> lists(std::optional<bool> bots) const;

  std::vector<Place> people_;
  std::vector<Place> bots_;
};

// A database can only find a rank by counting. So a large ranking is read once, and serves for a minute.
class Rankings {
 public:
  std::shared_ptr<const Ranking> of(Reader& reader, std::int64_t variant, std::int64_t unix_ms);

 private:
  struct Kept {
    std::int64_t read_at_unix_ms = 0;
    std::shared_ptr<const Ranking> ranking;
  };

  std::map<std::int64_t, Kept> kept_;            // by variant
  std::optional<std::int64_t> ranking_changes_;  // as they were counted for those
};

}  // namespace inarow::tables
