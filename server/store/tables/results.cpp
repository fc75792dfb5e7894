#include "server/store/tables/results.hpp"

#include <algorithm>

#include "server/play/tournaments/forfeits.hpp"
#include "server/store/records/encoding.hpp"
#include "server/store/records/from_records.hpp"

namespace inarow::tables {
namespace {

// Turns places into sequence numbers and back.
class Places {
 public:
  Places(Reader& reader, TournamentNumber tournament) {
    std::int64_t extra = 0;
    for (const auto& [sequence, games] : reader.count_forfeits(tournament)) {
      extra_after_[sequence] = extra += games - 1;
    }
  }

  [[nodiscard]] std::int64_t first_place_of(std::int64_t sequence) const {
    const auto later = extra_after_.lower_bound(sequence);
    return sequence + (later == extra_after_.begin() ? 0 : std::prev(later)->second);
  }

  [[nodiscard]] std::int64_t sequence_at(std::int64_t place) const {
    std::int64_t extra_before = 0;
    for (const auto& [sequence, extra] : extra_after_) {
      if (place <= sequence + extra) return std::min(sequence, place - extra_before);
      extra_before = extra;
    }
    return place - extra_before;
  }

 private:
  // For each `Forfeited`, how far places are ahead of sequence numbers after it.
  std::map<std::int64_t, std::int64_t> extra_after_;
};

class PageBuilder {
 public:
  PageBuilder(Reader& reader, std::int64_t after, int limit)
      : reader_(reader), limit_(limit), page_{.found = true, .next = after} {}

  [[nodiscard]] bool is_full() const { return std::ssize(page_.games) >= limit_; }
  ResultPage take() { return std::move(page_); }

  void add(const TournamentEvent& event, std::int64_t first_place) {
    if (const auto* forfeited = std::get_if<event::Forfeited>(&event)) add_forfeits(*forfeited, first_place);
    const auto* played = std::get_if<event::Played>(&event);
    if (played == nullptr || first_place <= page_.next) return;
    page_.games.push_back(
        {played->game, played->players, played->result, played->reason, played->detail, played->round});
    page_.next = first_place;
  }

 private:
  void add_forfeits(const event::Forfeited& forfeited, std::int64_t first_place) {
    const int games = count_games(forfeited);
    const auto given = static_cast<int>(std::clamp<std::int64_t>(page_.next - first_place + 1, 0, games));
    for (const auto& run : forfeited.runs) reader_.expect_player(run.opponent);
    for (int index = given; index < games && !is_full(); ++index) {
      const ForfeitedGame game = forfeited_game(forfeited, index);
      page_.games.push_back({game.id,
                             {id_of(game.seats.x), id_of(game.seats.o)},
                             game.result,
                             Reason::abandoned,
                             Detail::forfeit,
                             forfeited.round});
      page_.next = first_place + index;
    }
  }

  PlayerId id_of(PlayerNumber player) {
    if (!ids_.contains(player)) ids_.emplace(player, reader_.player(player).id);
    return ids_.at(player);
  }

  Reader& reader_;
  int limit_;
  ResultPage page_;
  std::map<PlayerNumber, PlayerId> ids_;
};

}  // namespace

ResultPage find_results(Reader& reader, ReadFailures& failures, TournamentId tournament, std::int64_t after,
                        int limit) {
  if (!reader.has_tournament(tournament)) return {.next = after};
  const Places places(reader, tournament.number);
  PageBuilder page(reader, after, limit);
  reader.visit_tournament_entries(
      tournament.number, places.sequence_at(after), [&](std::int64_t sequence, std::string_view entry) {
        failures.unless_damaged("a result of tournament", value_of(tournament.number), [&] {
          page.add(stored::to_event(stored::decode_tournament_entry(entry)), places.first_place_of(sequence));
        });
        return !page.is_full();
      });
  return page.take();
}

}  // namespace inarow::tables
