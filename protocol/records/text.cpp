#include "protocol/records/text.hpp"

#include <algorithm>
#include <boost/locale/utf.hpp>
#include <cstddef>
#include <iterator>

namespace inarow::records {
namespace {

namespace utf = boost::locale::utf;

constexpr utf::code_point replacement = 0xFFFD;

utf::code_point plain_form(utf::code_point point) {
  constexpr std::u32string_view spaces = U"\f\v\u00A0\u2007\u2009\u200B\u202F\u3000\uFEFF";
  constexpr std::u32string_view full_width = U"０１２３４５６７８９，；";
  if (point == '\r') return '\n';
  if (spaces.find(point) != std::u32string_view::npos) return ' ';
  if (full_width.find(point) != std::u32string_view::npos) return point - U'０' + '0';
  return point;
}

}  // namespace

std::string plain_text(std::string_view utf8) {
  std::string text;
  text.reserve(utf8.size());
  while (!utf8.empty()) {
    if (utf8.starts_with("\r\n")) utf8.remove_prefix(1);
    const char* end = utf8.begin();
    const utf::code_point point = utf::utf_traits<char>::decode(end, utf8.end());
    utf8 = {end, utf8.end()};
    utf::utf_traits<char>::encode(utf::is_valid_codepoint(point) ? plain_form(point) : replacement,
                                  std::back_inserter(text));
  }
  return text;
}

std::string without_wrapping(std::string text) {
  if (text.ends_with('\x1A')) text.pop_back();
  for (std::size_t at = text.find("```"); at != std::string::npos; at = text.find("```", at + 1)) {
    if (at > 0 && text[at - 1] != '\n') continue;
    for (; at < text.size() && (text[at] == '`' || (text[at] >= 'a' && text[at] <= 'z')); ++at) {
      text[at] = ' ';
    }
  }
  return text;
}

std::string_view trimmed(std::string_view text, std::string_view padding) {
  text.remove_prefix(std::min(text.find_first_not_of(padding), text.size()));
  return text.substr(0, text.find_last_not_of(padding) + 1);
}

std::string excerpt(std::string_view text, int most) {
  std::string shown = "\"";
  const char* at = text.begin();
  for (int count = 0; count < most && at != text.end(); ++count) {
    utf::code_point point = utf::utf_traits<char>::decode(at, text.end());
    if (point == '\t') point = ' ';
    const bool control = point < 0x20 || (point >= 0x7F && point < 0xA0);
    utf::utf_traits<char>::encode(control || !utf::is_valid_codepoint(point) ? replacement : point,
                                  std::back_inserter(shown));
  }
  return shown + (at == text.end() ? "\"" : "…\"");
}

bool Lines::next() {
  while (!unread_.empty()) {
    from_here_ = unread_;
    line_ = unread_.substr(0, unread_.find('\n'));
    unread_.remove_prefix(std::min(line_.size() + 1, unread_.size()));
    ++number_;
    // Tabs stay, since they may mark empty cells. A spreadsheet writes an empty row as separators.
    line_ = trimmed(line_, " ");
    if (!trimmed(line_, " \t,;\"").empty()) return true;
  }
  return false;
}

}  // namespace inarow::records
