#include "bots/gomocup/replies.hpp"

#include "protocol/records/fields.hpp"
#include "protocol/records/text.hpp"

namespace inarow::bots {
namespace {

using records::trimmed;

bool opens_with(std::string_view line, std::string_view word) {
  return records::keyword(trimmed(line).substr(0, word.size())) == word;
}

std::optional<Cell> cell_in(std::string_view text) {
  const std::size_t comma = text.find(',');
  if (comma == std::string_view::npos) return std::nullopt;
  const auto x = records::whole_number(trimmed(text.substr(0, comma)));
  const auto y = records::whole_number(trimmed(text.substr(comma + 1)));
  if (!x || !y) return std::nullopt;
  return Cell{*y, *x};
}

Reply classify(const std::string& line) {
  using Kind = Reply::Kind;
  constexpr std::string_view suggest = "suggest";
  if (line.size() == 2 && opens_with(line, "ok")) return {Kind::ok, {}, line};
  if (opens_with(line, "error")) return {Kind::error, {}, line};
  if (const auto cell = cell_in(line)) return {Kind::move, *cell, line};
  if (opens_with(line, suggest)) {
    if (const auto cell = cell_in(line.substr(suggest.size()))) return {Kind::suggestion, *cell, line};
  }
  return {Kind::other, {}, line};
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
