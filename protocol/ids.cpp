#include "protocol/ids.hpp"

#include <array>

namespace inarow {
namespace {

// No i, l, o or u: ids get read off a projector.
constexpr std::string_view digits = "0123456789abcdefghjkmnpqrstvwxyz";
constexpr int digit_bits = 5;
constexpr std::size_t secret_digits = id_secret_bits / digit_bits;
constexpr std::size_t max_number_digits = 12;

constexpr auto digit_values = [] {
  std::array<int, 256> values{};
  values.fill(-1);
  for (int value = 0; const char digit : digits) values[static_cast<unsigned char>(digit)] = value++;
  return values;
}();

std::optional<std::int64_t> read_digits(std::string_view text) {
  std::int64_t value = 0;
  for (const char digit : text) {
    const int digit_value = digit_values[static_cast<unsigned char>(digit)];
    if (digit_value < 0) return std::nullopt;
    value = value << digit_bits | digit_value;
  }
  return value;
}

}  // namespace

void append_untyped_id(std::string& out, UntypedId id) {
  std::array<char, secret_digits + max_number_digits + 1> text{};
  std::size_t start = text.size();
  for (; id.number > 0; id.number >>= digit_bits) text[--start] = digits[id.number % digits.size()];
  for (std::size_t i = 0; i < secret_digits; ++i, id.secret >>= digit_bits) {
    text[--start] = digits[id.secret % digits.size()];
  }
  out.append(text.data() + start, text.size() - start);
}

std::optional<UntypedId> parse_untyped_id(std::string_view text) {
  if (text.size() <= secret_digits || text.size() > secret_digits + max_number_digits) return std::nullopt;
  if (text[secret_digits] == '0') return std::nullopt;  // one spelling an id
  const auto secret = read_digits(text.substr(0, secret_digits));
  const auto number = read_digits(text.substr(secret_digits));
  if (!secret || !number) return std::nullopt;
  return UntypedId{*number, *secret};
}

}  // namespace inarow
