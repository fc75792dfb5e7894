#include "bots/gomocup/replies.hpp"

#include <algorithm>

#include "protocol/records/fields.hpp"
#include "protocol/records/text.hpp"

namespace inarow::bots {
namespace {

using Kind = Reply::Kind;
using records::trimmed;

bool opens_with(std::string_view line, std::string_view word) {
  return records::keyword(trimmed(line).substr(0, word.size())) == word;
}

// The cells that the text opens with. Whatever follows them is the engine's comment.
std::vector<Cell> cells_in(std::string_view text) {
  std::vector<Cell> cells;
  for (std::size_t comma = text.find(','); comma != std::string_view::npos; comma = text.find(',')) {
    const std::string_view rest = trimmed(text.substr(comma + 1));
    const auto x = records::whole_number(trimmed(text.substr(0, comma)));
    const auto y = records::whole_number(rest.substr(0, rest.find_first_not_of("0123456789", 1)));
    if (!x || !y) break;
    cells.push_back({*y, *x});
    text = rest.substr(std::min(rest.find_first_of(" \t"), rest.size()));
  }
  return cells;
}

Reply classify(const std::string& line) {
  const auto is = [&](std::string_view word) { return line.size() == word.size() && opens_with(line, word); };
  if (is("ok")) return {Kind::ok, {}, line};
  if (is("swap")) return {Kind::moves, {}, line};
  if (opens_with(line, "error") || opens_with(line, "unknown")) return {Kind::error, {}, line};
  constexpr std::string_view suggest = "suggest";
  const bool suggests = opens_with(line, suggest);
  std::vector<Cell> cells = cells_in(std::string_view(line).substr(suggests ? suggest.size() : 0));
  if (cells.empty()) return {Kind::other, {}, line};
  return {suggests ? Kind::suggestion : Kind::moves, std::move(cells), line};
}

}  // namespace

void Replies::add(std::string_view output) {
  // What is left here is one unfinished line, and its start says all that matters about it.
  constexpr std::size_t longest_line = 65536;
  if (unread_.size() > longest_line) unread_.resize(longest_line);
  unread_ += output;
}

std::optional<Reply> Replies::next() {
  for (;;) {
    const bool chatter = opens_with(unread_, "message") || opens_with(unread_, "debug");
    const char likely_end = unread_.find('\n') == std::string::npos ? '\r' : '\n';
    const std::size_t end =
        chatter ? unread_.find(line_end_.value_or(likely_end)) : unread_.find_first_of("\r\n");
    if (end == std::string::npos) return std::nullopt;
    // After CRLF this passes through CR, and then the empty line that is left ends with LF.
    if (!chatter) line_end_ = unread_[end];
    const std::string line(trimmed(std::string_view(unread_).substr(0, end)));
    unread_.erase(0, end + 1);
    if (!chatter && !line.empty()) return classify(line);
  }
}

}  // namespace inarow::bots
