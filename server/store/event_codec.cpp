#include "server/store/event_codec.hpp"

#include <stdexcept>
#include <tuple>

namespace inarow {
namespace {

// The format: each type's fields, in order. To change an event, add a new one and keep the old readable.
template <class Number>
auto fields(Id<Number>& v) {
  return std::tie(v.number, v.secret);
}
auto fields(Cell& v) { return std::tie(v.row, v.col); }
auto fields(Rules& v) { return std::tie(v.size, v.k, v.rule); }
auto fields(TimeControl& v) { return std::tie(v.initial_ms, v.increment_ms, v.per_move); }
auto fields(Settings& v) { return std::tie(v.rules, v.time, v.rated); }
auto fields(message::RatingChange& v) { return std::tie(v.rating, v.change, v.deviation, v.provisional); }
auto fields(event::Series& v) { return std::tie(v.previous, v.half_points); }
auto fields(event::Created& v) {
  return std::tie(v.id, v.settings, v.kind, v.seats, v.unix_ms, v.opening, v.tournament, v.series);
}
auto fields(event::Joined& v) { return std::tie(v.player, v.unix_ms); }
auto fields(event::Moved& v) { return std::tie(v.cell, v.remaining_ms, v.unix_ms); }
auto fields(event::Offered& v) { return std::tie(v.what, v.side); }
auto fields(event::Declined& v) { return std::tie(v.what, v.side); }
auto fields(event::Ended& v) { return std::tie(v.result, v.reason, v.remaining_ms, v.ratings); }
auto fields(event::Rematched& v) { return std::tie(v.next); }
auto fields(event::Announced& v) {
  return std::tie(v.id, v.name, v.host, v.settings, v.games_per_pair, v.openings, v.unix_ms);
}
auto fields(event::Entered& v) { return std::tie(v.player); }
auto fields(event::Withdrew& v) { return std::tie(v.player, v.removed); }
auto fields(event::StatusChanged& v) { return std::tie(v.status, v.paused_by); }
auto fields(event::Played& v) { return std::tie(v.game, v.players, v.result, v.reason); }
auto fields(GameChange& v) { return std::tie(v.number, v.event); }
template <class Value>
auto fields(BySide<Value>& v) {
  return std::tie(v.x, v.o);
}

template <class Value>
concept Scalar = std::is_integral_v<Value> || std::is_enum_v<Value>;

// Seven bits a byte, low ones first; the top bit says that more follow.
constexpr unsigned group_bits = 7;
constexpr unsigned more = 1U << group_bits;

struct Writer {
  std::string& bytes;

  template <class Value>
  void put(const Value& value) {
    if constexpr (Scalar<Value>) {
      auto rest = static_cast<std::uint64_t>(value);
      for (; rest >= more; rest >>= group_bits) bytes += static_cast<char>(rest | more);
      bytes += static_cast<char>(rest);
    } else if constexpr (requires { value.size(); }) {
      put(value.size());
      if constexpr (std::is_same_v<Value, std::string>) {
        bytes += value;
      } else {
        for (const auto& item : value) put(item);
      }
    } else if constexpr (requires { value.has_value(); }) {
      put(value.has_value());
      if (value) put(*value);
    } else if constexpr (requires { value.index(); }) {
      put(value.index());
      std::visit([this](const auto& alternative) { this->put(alternative); }, value);
    } else {
      // One list of fields serves both directions; nothing is written through it here.
      std::apply([this](const auto&... field) { (this->put(field), ...); },
                 fields(const_cast<Value&>(value)));
    }
  }
};

struct Reader {
  std::string_view& bytes;

  [[noreturn]] static void damaged() { throw std::runtime_error("a stored event is damaged"); }

  std::uint64_t number() {
    std::uint64_t value = 0;
    for (unsigned shift = 0; shift < 64 && !bytes.empty(); shift += group_bits) {
      const auto byte = static_cast<unsigned char>(bytes.front());
      bytes.remove_prefix(1);
      value |= std::uint64_t{byte % more} << shift;
      if (byte < more) return value;
    }
    damaged();
  }

  template <std::size_t Index = 0, class Variant>
  void get_alternative(Variant& value, std::uint64_t tag) {
    if constexpr (Index == std::variant_size_v<Variant>) {
      damaged();
    } else if (tag == Index) {
      get(value.template emplace<Index>());
    } else {
      get_alternative<Index + 1>(value, tag);
    }
  }

  template <class Value>
  void get(Value& value) {
    if constexpr (Scalar<Value>) {
      const std::uint64_t raw = number();
      if constexpr (Worded<Value>) {
        if (raw >= words_of(Value{}).size()) damaged();
      }
      value = static_cast<Value>(raw);
    } else if constexpr (requires { value.size(); }) {
      const std::uint64_t size = number();
      if (size > bytes.size()) damaged();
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
  Value value;
  Reader{bytes}.get(value);
  return value;
}

}  // namespace

void append_event(std::string& bytes, const GameEvent& event) { Writer{bytes}.put(event); }
void append_event(std::string& bytes, const TournamentEvent& event) { Writer{bytes}.put(event); }
void append_change(std::string& bytes, const GameChange& change) { Writer{bytes}.put(change); }

GameEvent take_game_event(std::string_view& bytes) { return take<GameEvent>(bytes); }
TournamentEvent take_tournament_event(std::string_view& bytes) { return take<TournamentEvent>(bytes); }
GameChange take_change(std::string_view& bytes) { return take<GameChange>(bytes); }

}  // namespace inarow
