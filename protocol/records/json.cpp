#include "protocol/records/json.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "protocol/records/fields.hpp"

namespace inarow::records {
namespace {

using Json = nlohmann::json;

// Reads events rather than a tree, so that a fault has a line, and memory grows with the moves alone.
class Reader final : public Json::json_sax_t {
 public:
  explicit Reader(const Lines& lines)
      : text_(lines.from_here()), input_(std::string(text_)), line_(lines.number()) {}

  Reading read() && {
    const bool skip_comments = true;
    if (!Json::sax_parse(input_, this, Json::input_format_t::json, true, skip_comments)) return error_;
    return std::move(record_);
  }

  bool null() override { return (place_ == Place::game && key_ != "moves") || unexpected(); }
  bool binary(binary_t& /*value*/) override { return unexpected(); }
  bool number_integer(number_integer_t value) override { return number(static_cast<double>(value)); }
  bool number_unsigned(number_unsigned_t value) override { return number(static_cast<double>(value)); }
  bool number_float(number_float_t value, const string_t& /*text*/) override { return number(value); }

  bool boolean(bool value) override {
    if (!at_setting("gravity")) return unexpected();
    record_.gravity = value;
    return true;
  }

  bool string(string_t& value) override {
    if (at_setting("rule")) return (record_.rule = rule_named(keyword(value))) || unexpected();
    if (at_setting("opening_rule")) return (record_.opening_rule = named<OpeningRule>(value)) || unexpected();
    return unexpected();
  }

  bool key(string_t& name) override {
    if (ignored_depth_ > 0) return true;
    // `Size` for `size` must not silently become the default board.
    key_ = has_digit(name) ? "" : keyword(name);
    if (key_ == "column") key_ = "col";
    if (key_ == "columns") key_ = "cols";
    if (key_ == "openingrule") key_ = "opening_rule";
    if (ignored()) return true;
    const bool repeated = place_ == Place::game ? !keys_.insert(key_).second : coordinate().has_value();
    return !repeated || fail(fmt::format("\"{}\" is given twice", key_));
  }

  bool start_array(std::size_t /*size*/) override {
    if (ignored()) return descend();
    if (place_ == Place::outside || (place_ == Place::game && key_ == "moves")) return enter(Place::moves);
    return place_ == Place::moves ? enter(Place::pair) : unexpected();
  }

  bool start_object(std::size_t /*size*/) override {
    if (ignored()) return descend();
    if (place_ == Place::outside) return enter(Place::game);
    return place_ == Place::moves ? enter(Place::named_pair) : unexpected();
  }

  bool end_array() override { return leave(); }
  bool end_object() override { return leave(); }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const Json::exception& /*error*/) override {
    if (input_.eof()) return fail("the JSON is cut short or broken at its end");
    const std::size_t from = position() - std::min<std::size_t>(position(), 20);
    const std::string_view before = text_.substr(from, position() - from);
    return fail(
        fmt::format("not valid JSON at the end of {}", excerpt(before.substr(before.rfind('\n') + 1))));
  }

 private:
  enum class Place : std::uint8_t { outside, game, moves, pair, named_pair };

  // Whether the next value belongs to a field that means nothing to us.
  [[nodiscard]] bool ignored() const {
    if (ignored_depth_ > 0) return true;
    if (place_ == Place::named_pair) return key_ != "row" && key_ != "col";
    constexpr auto known = words("moves", "size", "rows", "cols", "k", "rule", "gravity", "opening_rule");
    return place_ == Place::game && std::ranges::count(known, key_) == 0;
  }

  [[nodiscard]] bool at_setting(std::string_view name) const {
    return ignored_depth_ == 0 && place_ == Place::game && key_ == name;
  }

  std::optional<int>* numeric_setting() {
    if (at_setting("size")) return &record_.size;
    if (at_setting("rows")) return &record_.rows;
    if (at_setting("cols")) return &record_.cols;
    return at_setting("k") ? &record_.k : nullptr;
  }

  bool descend() {
    ++ignored_depth_;
    return true;
  }

  bool enter(Place place) {
    place_ = place;
    row_ = col_ = std::nullopt;
    return true;
  }

  bool leave() {
    if (ignored_depth_ > 0) {
      --ignored_depth_;
      return true;
    }
    if (place_ == Place::game) return keys_.contains("moves") || fail("this object has no \"moves\"");
    if (place_ == Place::moves) return enter(keys_.empty() ? Place::outside : Place::game);
    if (!row_ || !col_) return bad_move();
    record_.add({*row_, *col_}, line());
    return enter(Place::moves);
  }

  std::optional<int>& coordinate() {
    return (place_ == Place::named_pair ? key_ == "row" : !row_) ? row_ : col_;
  }

  bool number(double value) {
    if (ignored() || value != std::floor(value)) return unexpected();
    if (std::optional<int>* setting = numeric_setting()) {
      if (value < 1 || value > max_board_size) return unexpected();
      *setting = saturated(value);
      return true;
    }
    if ((place_ != Place::pair && place_ != Place::named_pair) || coordinate()) return unexpected();
    coordinate() = saturated(value);
    return true;
  }

  bool unexpected() {
    if (ignored()) return true;
    if (place_ != Place::game) return bad_move();
    if (key_ == "moves") return fail("\"moves\" must be a list of [row, col] pairs");
    if (key_ == "rule") return fail(R"("rule" must be "freestyle", "exact" or "renju")");
    if (key_ == "gravity") return fail(R"("gravity" must be true or false)");
    if (key_ == "opening_rule") return fail(R"("opening_rule" must be "swap2" or null)");
    return fail(fmt::format("\"{}\" must be a whole number from 1 to {}", key_, max_board_size));
  }

  bool bad_move() {
    return fail(fmt::format("move {} is not a [row, col] pair of whole numbers", record_.moves.size() + 1));
  }

  bool fail(std::string message) {
    error_ = {line(), std::move(message)};
    return false;
  }

  std::size_t position() {
    return static_cast<std::size_t>(input_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
  }

  // The parser may have read one character past a number, so the last one read doesn't count.
  int line() {
    for (const std::size_t read = position(); counted_ + 1 < read; ++counted_) {
      if (text_[counted_] == '\n') ++line_;
    }
    return line_;
  }

  std::string_view text_;
  std::istringstream input_;
  int line_;
  std::size_t counted_ = 0;
  Place place_ = Place::outside;
  std::size_t ignored_depth_ = 0;
  std::string key_;
  std::set<std::string> keys_;
  std::optional<int> row_;
  std::optional<int> col_;
  Record record_;
  RecordError error_;
};

}  // namespace

bool opens_json(std::string_view line) {
  line = trimmed(line);
  if (line.starts_with('{')) return true;
  if (!line.starts_with('[')) return false;
  const std::string_view rest = trimmed(line.substr(1));
  return rest.empty() || rest.find_first_of("[]{/") == 0;
}

Reading read_json(const Lines& lines) { return Reader(lines).read(); }

}  // namespace inarow::records
