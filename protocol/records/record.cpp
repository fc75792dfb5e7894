#include "protocol/records/record.hpp"

#include <fmt/core.h>

#include "protocol/records/json.hpp"
#include "protocol/records/psq.hpp"
#include "protocol/records/table.hpp"
#include "protocol/records/text.hpp"

namespace inarow {

Reading read_record(std::string_view bytes) {
  using namespace records;
  if (bytes.size() > max_record_bytes) {
    return RecordError{0, fmt::format("larger than {} MiB, the limit for a record", max_record_mib)};
  }
  if (bytes.starts_with("PK\3\4") || bytes.starts_with("\xD0\xCF\x11\xE0")) {
    return RecordError{0, "a spreadsheet or an archive; save the moves as CSV"};
  }
  const std::string text = decode_text(bytes);
  for (Lines lines(text); lines.next();) {
    if (lines.text().find('\0') != std::string_view::npos) {
      return RecordError{lines.number(), "binary data where text was expected"};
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

}  // namespace inarow
