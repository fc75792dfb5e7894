#include "protocol/records/record.hpp"

#include <fmt/core.h>

#include "protocol/records/columns.hpp"
#include "protocol/records/encoding.hpp"
#include "protocol/records/fields.hpp"
#include "protocol/records/json.hpp"
#include "protocol/records/lettered.hpp"
#include "protocol/records/psq.hpp"
#include "protocol/records/sgf.hpp"
#include "protocol/records/sgf_tree.hpp"
#include "protocol/records/table.hpp"
#include "protocol/records/text.hpp"

namespace inarow {
namespace {

using namespace records;

bool has_moves(const Reading& reading) {
  const auto* record = std::get_if<Record>(&reading);
  return record != nullptr && !record->moves.empty();
}

// Nothing if this line opens no format.
std::optional<Reading> read_from(const Lines& lines, const GivenRules& given) {
  if (opens_psq(lines.text())) return read_psq(lines);
  if (opens_sgf(lines)) return read_sgf(lines, given);
  if (opens_json(lines.text())) return read_json(lines);
  if (opens_lettered(lines.text())) {
    // Above pairs of numbers, `x1,y1` is a header.
    if (Reading table = read_table(lines); has_moves(table)) return table;
    return read_lettered(lines, given);
  }
  if (given.gravity == true && opens_columns(lines)) return read_columns(lines, given);
  if (opens_table(lines.text())) return read_table(lines);
  return std::nullopt;
}

bool may_hide_a_move(std::string_view title) {
  return !is_comment(title) && (mentions_lettered_move(title) || like_a_lost_number(title));
}

// Whether such a title would matter. The other formats show where their moves begin.
bool may_lack_moves(const Reading& reading) {
  const auto* record = std::get_if<Record>(&reading);
  return record != nullptr && (record->moves.empty() || record->notation == Notation::lettered ||
                               record->notation == Notation::columns);
}

Reading read_text(std::string_view utf8, const GivenRules& given) {
  const std::string text = without_wrapping(plain_text(utf8));
  for (Lines lines(text); lines.next();) {
    if (lines.text().find('\0') != std::string_view::npos) {
      return RecordError{lines.number(), "binary data where text was expected; save the file as UTF-8"};
    }
  }
  // A title may stand above any format, so the first line that is something else decides.
  std::optional<RecordError> doubt;
  for (Lines lines(text); lines.next();) {
    if (auto reading = read_from(lines, given))
      return doubt && may_lack_moves(*reading) ? *doubt : *std::move(reading);
    if (!doubt && may_hide_a_move(lines.text())) {
      doubt = {lines.number(),
               fmt::format("{} may hold a move, but is not read as one; correct it, or start it with #",
                           excerpt(lines.text()))};
    }
  }
  return doubt.value_or(RecordError{
      0, "no moves found; expected JSON, a row,col pair a line, .psq, SGF, or moves such as h8 i9"});
}

// ICU may take UTF-8 that has few accents for an older encoding. That spoils only the look of a title, but
// a move with a garbled comma would be skipped as one, and change the verdict.
bool reads_otherwise_as_utf8(std::string_view bytes, const GivenRules& given, const Record& record) {
  if (bytes.find('\0') != std::string_view::npos || valid_utf8(bytes) != bytes) return false;
  const Reading reading = read_text(bytes, given);
  const auto* other = std::get_if<Record>(&reading);
  return other == nullptr || *other != record;
}

}  // namespace

std::string to_string(const RecordError& error) {
  return error.line > 0 ? fmt::format("line {}: {}", error.line, error.message) : error.message;
}

Reading read_record(std::string_view bytes, const GivenRules& given) {
  if (bytes.size() > max_record_bytes) {
    return RecordError{0, fmt::format("larger than {} MiB, the limit for a record", max_record_mib)};
  }
  if (bytes.starts_with("PK\3\4") || bytes.starts_with("\xD0\xCF\x11\xE0")) {
    return RecordError{0, "a spreadsheet or an archive; save the moves as CSV"};
  }
  auto decoded = decode_as(bytes, std::string(sgf_charset(bytes)));
  if (!decoded) decoded = decode(bytes);
  if (!decoded) return RecordError{0, "not text in any known encoding; save the file as UTF-8"};
  Reading reading = read_text(decoded->utf8, given);
  if (decoded->utf8 == bytes) return reading;

  if (const auto* record = std::get_if<Record>(&reading);
      record && reads_otherwise_as_utf8(bytes, given, *record)) {
    reading = RecordError{0, "the moves depend on the encoding"};
  }
  if (auto* error = std::get_if<RecordError>(&reading)) {
    error->message += fmt::format(
        " (read as {}; if that is wrong, save the file as UTF-8 with a byte-order mark)", decoded->encoding);
  }
  return reading;
}

}  // namespace inarow
