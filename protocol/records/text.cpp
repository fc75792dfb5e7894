#include "protocol/records/text.hpp"

#include <algorithm>
#include <array>
#include <boost/locale/utf.hpp>
#include <cstddef>
#include <iterator>

namespace inarow::records {
namespace {

using namespace std::string_view_literals;
namespace utf = boost::locale::utf;

constexpr utf::code_point replacement = 0xFFFD;

struct Encoding {
  std::string_view mark;
  std::size_t width = 1;
  bool big_endian = false;
};

// Longest mark first: UTF-32LE's begins with UTF-16LE's.
constexpr std::array wide_encodings{Encoding{"\xFF\xFE\0\0"sv, 4, false}, Encoding{"\0\0\xFE\xFF"sv, 4, true},
                                    Encoding{"\xFF\xFE", 2, false}, Encoding{"\xFE\xFF", 2, true}};

Encoding encoding_of(std::string_view bytes) {
  for (const Encoding& encoding : wide_encodings) {
    if (bytes.starts_with(encoding.mark)) return encoding;
  }
  // Without a mark, UTF-16 shows in the zero byte beside each ASCII character.
  std::array<std::size_t, 2> zeros{};
  for (std::size_t at = 0; at < bytes.size(); ++at) zeros.at(at % 2) += bytes[at] == '\0' ? 1 : 0;
  const std::size_t half_of_the_units = bytes.size() / 4;
  if ((zeros[0] > half_of_the_units) == (zeros[1] > half_of_the_units)) return {};
  return {"", 2, zeros[0] > zeros[1]};
}

template <typename Unit>
std::string to_utf8(std::string_view bytes, bool big_endian) {
  std::basic_string<Unit> units;
  for (; bytes.size() >= sizeof(Unit); bytes.remove_prefix(sizeof(Unit))) {
    utf::code_point unit = 0;
    for (std::size_t at = 0; at < sizeof(Unit); ++at) {
      unit = unit << 8U | static_cast<unsigned char>(bytes[big_endian ? at : sizeof(Unit) - 1 - at]);
    }
    units.push_back(static_cast<Unit>(unit));
  }
  // A file cut in mid-character must not pass for whole.
  if (!bytes.empty()) units.push_back(replacement);
  std::string text;
  for (auto at = units.cbegin(); at != units.cend();) {
    const utf::code_point point = utf::utf_traits<Unit>::decode(at, units.cend());
    utf::utf_traits<char>::encode(utf::is_valid_codepoint(point) ? point : replacement,
                                  std::back_inserter(text));
  }
  return text;
}

utf::code_point plain_form(utf::code_point point) {
  constexpr std::u32string_view spaces = U"\f\v\u00A0\u2007\u2009\u200B\u202F\u3000\uFEFF";
  constexpr std::u32string_view full_width = U"０１２３４５６７８９，；";
  if (point == '\r') return '\n';
  if (spaces.find(point) != std::u32string_view::npos) return ' ';
  if (full_width.find(point) != std::u32string_view::npos) return point - U'０' + '0';
  return point;
}

// Text copied from a chat or a README often brings its Markdown fence along.
void blank_fences(std::string& text) {
  for (std::size_t at = text.find("```"); at != std::string::npos; at = text.find("```", at + 1)) {
    if (at > 0 && text[at - 1] != '\n') continue;
    for (; at < text.size() && (text[at] == '`' || (text[at] >= 'a' && text[at] <= 'z')); ++at)
      text[at] = ' ';
  }
}

}  // namespace

std::string plain_text(std::string_view utf8) {
  std::string text;
  text.reserve(utf8.size());
  while (!utf8.empty()) {
    if (utf8.starts_with("\r\n")) utf8.remove_prefix(1);
    const char* end = utf8.begin();
    utf::code_point point = utf::utf_traits<char>::decode(end, utf8.end());
    if (!utf::is_valid_codepoint(point)) {
      point = static_cast<unsigned char>(utf8.front());
      end = std::next(utf8.begin());
    }
    utf8 = {end, utf8.end()};
    utf::utf_traits<char>::encode(plain_form(point), std::back_inserter(text));
  }
  return text;
}

std::string decode_text(std::string_view bytes) {
  const Encoding encoding = encoding_of(bytes);
  bytes.remove_prefix(encoding.mark.size());
  std::string text = encoding.width == 1   ? plain_text(bytes)
                     : encoding.width == 2 ? plain_text(to_utf8<char16_t>(bytes, encoding.big_endian))
                                           : plain_text(to_utf8<char32_t>(bytes, encoding.big_endian));
  if (text.ends_with('\x1A')) text.pop_back();  // the end-of-file mark that Windows' `copy` appends
  blank_fences(text);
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
