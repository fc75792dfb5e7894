#include "protocol/records/fields.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstddef>

#include "protocol/records/text.hpp"

namespace inarow::records {
namespace {

std::size_t find_unquoted(std::string_view line, char wanted) {
  bool quoted = false;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (line[at] == '"') quoted = !quoted;
    if (line[at] == wanted && !quoted) return at;
  }
  return std::string_view::npos;
}

std::string_view inside(std::string_view text, char open, char close) {
  const bool wrapped = text.size() >= 2 && text.front() == open && text.back() == close;
  return wrapped ? trimmed(text.substr(1, text.size() - 2)) : text;
}

// In UTF-8, C2 and E2 lead symbols and punctuation, and EF full-width signs and the mark for damage.
bool leads_foreign_letter(char byte) {
  const auto lead = static_cast<unsigned char>(byte);
  return lead > 0xC2 && lead != 0xE2 && lead != 0xEF;
}

}  // namespace

char separator_of(std::string_view line) {
  line = trimmed(line, " \t,;");
  for (const char separator : {';', ',', '\t', '|'}) {
    if (find_unquoted(line, separator) != std::string_view::npos) return separator;
  }
  return ' ';
}

Fields split(std::string_view line, char separator) {
  line = line.substr(0, line.find_last_not_of(" \t,;") + 1);
  Fields fields;
  while (!line.empty()) {
    const std::string_view field = line.substr(0, find_unquoted(line, separator));
    line.remove_prefix(std::min(field.size() + 1, line.size()));
    if (separator != ' ' || !trimmed(field).empty()) fields.push_back(inside(trimmed(field), '"', '"'));
  }
  while (!fields.empty() && fields.back().empty()) fields.pop_back();
  return fields;
}

Fields split(std::string_view line) {
  const Fields fields = split(line, separator_of(line));
  std::string_view bare = trimmed(fields.size() == 1 ? fields.front() : line, " \t,;");
  const std::size_t wrapped_size = bare.size();
  bare = inside(inside(bare, '(', ')'), '[', ']');
  return fields.size() == 1 || bare.size() != wrapped_size ? split(bare, separator_of(bare)) : fields;
}

Fields split_at_any(std::string_view text, std::string_view separators) {
  Fields pieces;
  while (!text.empty()) {
    const std::string_view piece = text.substr(0, text.find_first_of(separators));
    if (!piece.empty()) pieces.push_back(piece);
    text.remove_prefix(std::min(piece.size() + 1, text.size()));
  }
  return pieces;
}

std::optional<int> whole_number(std::string_view field) {
  const bool negative = field.starts_with('-');
  if (negative || field.starts_with('+')) field.remove_prefix(1);
  if (!has_digit(field.substr(0, 1))) return std::nullopt;
  // In much of the world `1.000` is a thousand.
  if (field.ends_with(".000") && !field.starts_with('0')) return std::nullopt;
  double number = 0;
  const auto [end, error] = std::from_chars(field.begin(), field.end(), number);
  if (error != std::errc{} || end != field.end() || number != std::floor(number)) return std::nullopt;
  return saturated(negative ? -number : number);
}

int saturated(double number) {
  constexpr double most = 1e9;
  return static_cast<int>(std::clamp(number, -most, most));
}

std::string keyword(std::string_view field) {
  std::string word;
  for (const char letter : field) {
    if (letter >= 'a' && letter <= 'z') word += letter;
    if (letter >= 'A' && letter <= 'Z') word += static_cast<char>(letter - 'A' + 'a');
  }
  return word;
}

bool has_digit(std::string_view text) { return text.find_first_of(digits) != std::string_view::npos; }

bool all_digits(std::string_view text) { return text.find_first_not_of(digits) == std::string_view::npos; }

bool starts_with_letter(std::string_view text) {
  return !text.empty() && (leads_foreign_letter(text.front()) || !keyword(text.substr(0, 1)).empty());
}

bool has_words(std::string_view text) {
  // In the wrong encoding a full-width comma looks like two letters, as in `5ŁŹ1`.
  const bool between_digits = has_digit(text.substr(0, 1)) && has_digit(text.substr(text.size() - 1));
  if (between_digits && keyword(text).empty() && text.find(' ') == std::string_view::npos) return false;
  const auto foreign = std::count_if(text.begin(), text.end(), leads_foreign_letter);
  return std::ssize(keyword(text)) + 2 * foreign >= 3;
}

bool among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

bool like_a_lost_number(std::string_view field) {
  return among(field, {"?", "-"}) ||
         among(keyword(field), {"o", "l", "na", "nan", "null", "none", "inf", "ref", "div"});
}

bool has_gap(std::string_view line) {
  line = trimmed(without_remark(line), " \t,;");
  return std::ranges::count(split(line, separator_of(line)), "") > 0;
}

bool is_comment(std::string_view line) {
  line = trimmed(line, " \t\"");
  // A spreadsheet writes a failed formula as #REF! or #N/A, and that is a lost move.
  for (const std::string_view failure : {"#REF!", "#N/A", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!"}) {
    if (line.starts_with(failure)) return false;
  }
  return line.starts_with('#') || line.starts_with("//");
}

std::string_view without_remark(std::string_view line) {
  const std::size_t remark = std::min(line.find(" #"), line.find("\t# "));
  const bool quoted = line.substr(0, remark).find('"') != std::string_view::npos;
  return quoted ? line : line.substr(0, remark);
}

}  // namespace inarow::records
