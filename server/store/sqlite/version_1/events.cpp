#include "server/store/sqlite/version_1/events.hpp"

#include <tuple>

#include "server/store/records/damaged.hpp"

namespace inarow::sqlite::version_1 {
namespace {

auto fields(Id& v) { return std::tie(v.number, v.secret); }
auto fields(Cell& v) { return std::tie(v.row, v.col); }
auto fields(TimeControl& v) { return std::tie(v.initial_ms, v.increment_ms, v.per_move); }
auto fields(Settings& v) { return std::tie(v.size, v.k, v.rule, v.time, v.rated); }
auto fields(RatingChange& v) { return std::tie(v.rating, v.change, v.deviation, v.provisional); }
auto fields(Series& v) { return std::tie(v.previous, v.half_points); }
auto fields(Created& v) {
  return std::tie(v.id, v.settings, v.kind, v.seats, v.unix_ms, v.opening, v.tournament, v.series);
}
auto fields(Joined& v) { return std::tie(v.player, v.unix_ms); }
auto fields(Moved& v) { return std::tie(v.cell, v.remaining_ms, v.unix_ms); }
auto fields(Offered& v) { return std::tie(v.what, v.side); }
auto fields(Declined& v) { return std::tie(v.what, v.side); }
auto fields(Ended& v) { return std::tie(v.result, v.reason, v.remaining_ms, v.ratings); }
auto fields(Rematched& v) { return std::tie(v.next); }
auto fields(Announced& v) {
  return std::tie(v.id, v.name, v.host, v.settings, v.games_per_pair, v.openings, v.unix_ms);
}
auto fields(Entered& v) { return std::tie(v.player); }
auto fields(Withdrew& v) { return std::tie(v.player, v.removed); }
auto fields(StatusChanged& v) { return std::tie(v.status, v.paused_by); }
auto fields(Played& v) { return std::tie(v.game, v.players, v.result, v.reason); }
template <class Value>
auto fields(BySide<Value>& v) {
  return std::tie(v.x, v.o);
}

// Seven bits a byte, low ones first; the top bit says that more follow.
constexpr unsigned group_bits = 7;
constexpr unsigned more = 1U << group_bits;

struct Reader {
  std::string_view& bytes;

  [[noreturn]] static void throw_damaged() { throw stored::Damaged("a stored event is damaged"); }

  std::uint64_t number() {
    std::uint64_t value = 0;
    for (unsigned shift = 0; shift < 64 && !bytes.empty(); shift += group_bits) {
      const auto byte = static_cast<unsigned char>(bytes.front());
      bytes.remove_prefix(1);
      value |= std::uint64_t{byte % more} << shift;
      if (byte < more) return value;
    }
    throw_damaged();
  }

  template <std::size_t Index = 0, class Variant>
  void get_alternative(Variant& value, std::uint64_t tag) {
    if constexpr (Index == std::variant_size_v<Variant>) {
      throw_damaged();
    } else if (tag == Index) {
      get(value.template emplace<Index>());
    } else {
      get_alternative<Index + 1>(value, tag);
    }
  }

  template <class Value>
  void get(Value& value) {
    if constexpr (std::is_integral_v<Value>) {
      value = static_cast<Value>(number());
    } else if constexpr (requires { value.code; }) {
      const std::uint64_t code = number();
      if (code >= Value::count) throw_damaged();
      value.code = static_cast<int>(code);
    } else if constexpr (requires { value.size(); }) {
      const std::uint64_t size = number();
      if (size > bytes.size()) throw_damaged();
      if constexpr (std::is_same_v<Value, std::string>) {
        value = bytes.substr(0, size);
        bytes.remove_prefix(size);
      } else {
        value.resize(size);
        for (auto& item : value) get(item);
      }
    } else if constexpr (requires { value.has_value(); }) {
      if (number() != 0) get(value.emplace());
    } else if constexpr (requires { value.index(); }) {
      get_alternative(value, number());
    } else {
      std::apply([this](auto&... field) { (this->get(field), ...); }, fields(value));
    }
  }
};

template <class Value>
Value take(std::string_view& bytes) {
  Value value{};
  Reader{bytes}.get(value);
  return value;
}

}  // namespace

std::int64_t take_number(std::string_view& bytes) { return take<std::int64_t>(bytes); }
GameEvent take_game_event(std::string_view& bytes) { return take<GameEvent>(bytes); }
TournamentEvent take_tournament_event(std::string_view& bytes) { return take<TournamentEvent>(bytes); }

}  // namespace inarow::sqlite::version_1
