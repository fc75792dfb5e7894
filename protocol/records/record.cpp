#include "protocol/records/record.hpp"

#include <fmt/core.h>

#include "protocol/records/encoding.hpp"
#include "protocol/records/json.hpp"
#include "protocol/records/psq.hpp"
#include "protocol/records/table.hpp"
#include "protocol/records/text.hpp"

namespace inarow {
namespace {

using namespace records;

Reading read_text(std::string_view utf8) {
  const std::string text = without_wrapping(plain_text(utf8));
  for (Lines lines(text); lines.next();) {
    if (lines.text().find('\0') != std::string_view::npos) {
      return RecordError{lines.number(), "binary data where text was expected; save the file as UTF-8"};
    }
  }
  // A title may stand above any format, so the first line that is something else decides.
  for (Lines lines(text); lines.next();) {
    if (opens_psq(lines.text())) return read_psq(lines);
    if (opens_json(lines.text())) return read_json(lines);
    if (opens_table(lines.text())) return read_table(lines);
  }
  return RecordError{0, "no moves found; expected JSON, a row,col pair a line, or a Piskvork record"};
}

// ICU may take UTF-8 that has few accents for an older encoding. That spoils only the look of a title, but
// a move with a garbled comma would be skipped as one, and change the verdict.
bool reads_otherwise_as_utf8(std::string_view bytes, const Record& record) {
  if (bytes.find('\0') != std::string_view::npos || valid_utf8(bytes) != bytes) return false;
  const Reading reading = read_text(bytes);
  const auto* other = std::get_if<Record>(&reading);
  return other == nullptr || *other != record;
}

}  // namespace

Reading read_record(std::string_view bytes) {
  if (bytes.size() > max_record_bytes) {
    return RecordError{0, fmt::format("larger than {} MiB, the limit for a record", max_record_mib)};
  }
  if (bytes.starts_with("PK\3\4") || bytes.starts_with("\xD0\xCF\x11\xE0")) {
    return RecordError{0, "a spreadsheet or an archive; save the moves as CSV"};
  }
  const auto decoded = decode(bytes);
  if (!decoded) return RecordError{0, "not text in any known encoding; save the file as UTF-8"};
  Reading reading = read_text(decoded->utf8);
  if (decoded->utf8 == bytes) return reading;

  if (const auto* record = std::get_if<Record>(&reading); record && reads_otherwise_as_utf8(bytes, *record)) {
    reading = RecordError{0, "the moves depend on the encoding"};
  }
  if (auto* error = std::get_if<RecordError>(&reading)) {
    error->message += fmt::format(
        " (read as {}; if that is wrong, save the file as UTF-8 with a byte-order mark)", decoded->encoding);
  }
  return reading;
}

}  // namespace inarow
