#include "protocol/records/sgf_tree.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace inarow::records {
namespace {

constexpr std::string_view blanks = " \t\n";

bool is_capital(char letter) { return letter >= 'A' && letter <= 'Z'; }
bool is_letter(char letter) { return is_capital(letter) || (letter >= 'a' && letter <= 'z'); }

std::string_view after_blanks(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(blanks), text.size()));
}

// The main line takes the first child everywhere, so it is all that comes before the first `)`. The rest
// needs only a count of the brackets that are open.
class Scanner {
 public:
  explicit Scanner(const Lines& lines) : rest_(lines.from_here()), line_(lines.number()) {}

  std::variant<SgfMainLine, RecordError> read() && {
    while (skip_blanks()) {
      if (auto error = is_letter(rest_.front()) && last_sign_ == ';' ? read_property() : read_sign())
        return *error;
    }
    if (depth_ > 0) return RecordError{line_, "the SGF is cut short: a ( is never closed"};
    return std::move(found_);
  }

 private:
  void advance(std::size_t count) {
    line_ += static_cast<int>(std::ranges::count(rest_.substr(0, count), '\n'));
    rest_.remove_prefix(count);
  }

  // Whether anything follows.
  bool skip_blanks() {
    const std::size_t count = rest_.find_first_not_of(blanks);
    if (count == std::string_view::npos) return false;
    advance(count);
    return true;
  }

  [[nodiscard]] RecordError not_valid(std::string_view text) const {
    return {line_, fmt::format("not valid SGF at {}", excerpt(text.substr(0, text.find('\n')), 20))};
  }

  std::optional<RecordError> read_sign() {
    const char sign = rest_.front();
    if (sign == '(') {
      if (depth_++ == 0) ++found_.games;
    } else if (sign == ')' && depth_ > 0) {
      --depth_;
      on_main_line_ = false;
    } else if (sign == ';' && last_sign_ != ')') {
      ++node_;
    } else {
      return not_valid(rest_);
    }
    last_sign_ = sign;
    advance(1);
    return std::nullopt;
  }

  std::optional<RecordError> read_property() {
    const std::string_view from_name = rest_;
    // Old versions pad a name with small letters, as in `AddBlack`.
    std::string name;
    for (; !rest_.empty() && is_letter(rest_.front()); advance(1)) {
      if (is_capital(rest_.front())) name += rest_.front();
    }
    constexpr std::size_t longest_name = 15;
    if (name.empty() || name.size() > longest_name || !at_value()) return not_valid(from_name);
    while (at_value()) {
      if (auto error = read_value(name)) return error;
    }
    return std::nullopt;
  }

  bool at_value() { return skip_blanks() && rest_.front() == '['; }

  std::optional<RecordError> read_value(const std::string& name) {
    std::size_t end = 1;
    while (end < rest_.size() && rest_[end] != ']') end += rest_[end] == '\\' ? 2 : 1;
    if (end >= rest_.size()) return RecordError{line_, "the SGF is cut short: a [ is never closed"};
    if (on_main_line_) {
      if (found_.values.size() == max_main_line_values) {
        return RecordError{line_, fmt::format("the main line has more than {} values", max_main_line_values)};
      }
      found_.values.push_back({name, rest_.substr(1, end - 1), node_, line_});
    }
    advance(end + 1);
    return std::nullopt;
  }

  std::string_view rest_;
  int line_;
  int depth_ = 0;
  int node_ = 0;
  char last_sign_ = ')';
  bool on_main_line_ = true;
  SgfMainLine found_;
};

}  // namespace

bool opens_sgf(const Lines& lines) {
  if (!trimmed(lines.text()).starts_with('(')) return false;
  const std::string_view tree = after_blanks(after_blanks(lines.from_here()).substr(1));
  if (!tree.starts_with(';')) return false;
  const std::string_view node = after_blanks(tree.substr(1));
  return node.empty() || is_letter(node.front()) || node.find_first_of(";()") == 0;
}

std::variant<SgfMainLine, RecordError> read_main_line(const Lines& lines) { return Scanner(lines).read(); }

}  // namespace inarow::records
