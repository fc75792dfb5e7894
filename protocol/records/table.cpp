#include "protocol/records/table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdint>

#include "protocol/records/fields.hpp"

namespace inarow::records {
namespace {

enum class Column : std::uint8_t { row, col, side, order, other };
using Columns = std::vector<Column>;

Column column_named(std::string_view field) {
  const std::string name = keyword(field);
  // Some write x for the row. That mirrors the board, which changes no verdict.
  if (among(name, {"row", "rows", "rowindex", "r", "i", "y"})) return Column::row;
  if (among(name, {"col", "cols", "colindex", "column", "columns", "c", "j", "x"})) return Column::col;
  if (among(name, {"side", "player", "mark", "colour", "color"})) return Column::side;
  if (among(name, {"move", "ply", "turn", "movenumber", "moveno", "index"}) || field == "#") {
    return Column::order;
  }
  return Column::other;
}

std::ptrdiff_t count(const Columns& columns, Column column) {
  return std::count(columns.begin(), columns.end(), column);
}

bool locates_moves(const Columns& columns) {
  return count(columns, Column::row) == 1 && count(columns, Column::col) == 1;
}

// The columns that a line names; none unless it is a header.
Columns header_in(std::string_view line) {
  const bool comment = is_comment(line);
  if (line.starts_with("# ")) line.remove_prefix(2);
  const Fields fields = split(line);
  if (fields.size() < 2 || std::any_of(fields.begin(), fields.end(), whole_number)) return {};
  Columns columns(fields.size());
  std::transform(fields.begin(), fields.end(), columns.begin(), column_named);
  if (count(columns, Column::other) == std::ssize(columns)) return {};
  // Prose may mention a row or a move.
  const bool prose = separator_of(line) == ' ' && count(columns, Column::other) > 0;
  if (prose && (comment || columns.size() > 3 || !locates_moves(columns))) return {};
  return comment && !locates_moves(columns) ? Columns{} : columns;
}

// Years, dates and times are longer.
bool like_a_coordinate(std::string_view field) { return field.size() <= 3 && whole_number(field); }

bool holds_a_pair(std::string_view line) {
  std::string spaced(line);
  constexpr std::string_view punctuation = ",;|\t()[]\"";
  const auto separates = [&](char letter) { return punctuation.find(letter) != std::string_view::npos; };
  std::replace_if(spaced.begin(), spaced.end(), separates, ' ');
  const Fields words = split(spaced, ' ');
  return std::adjacent_find(words.begin(), words.end(), [](std::string_view left, std::string_view right) {
           return like_a_coordinate(left) && like_a_coordinate(right);
         }) != words.end();
}

bool is_date(std::string_view line) {
  const auto marks = [&](char mark) { return std::count(line.begin(), line.end(), mark) == 2; };
  return split(line, ',').size() == 1 && (marks('-') || marks('/') || marks('.'));
}

class Table {
 public:
  Complaint take_header(std::string_view line, Columns columns) {
    if (!locates_moves(columns)) {
      return fmt::format("the header {} must name one column row and one col", excerpt(line));
    }
    // Each move costs as much as the header is wide.
    constexpr std::size_t most_columns = 100;
    if (columns.size() > most_columns)
      return fmt::format("the header has more than {} columns", most_columns);
    columns_ = std::move(columns);
    separator_ = separator_of(line);
    return std::nullopt;
  }

  Complaint take_move(std::string_view line, int number) {
    const bool wide = columns_.size() > 2 && line.find(separator_) != std::string_view::npos;
    Fields fields = wide ? split(line, separator_) : split(without_remark(line));
    if (columns_.size() <= 2) {
      // Empty columns mean nothing where the pair is all there is.
      std::erase(fields, "");
      if (fields.size() != 2) return not_a_pair(line, fields);
    } else if (fields.size() > columns_.size()) {
      return fmt::format("{} has more columns than the header", excerpt(line));
    }
    fields.resize(columns_.size());
    const auto row = whole_number(field(fields, Column::row));
    const auto col = whole_number(field(fields, Column::col));
    if (!row || !col) return not_a_pair(line, {});
    if (auto complaint = check_side(field(fields, Column::side))) return complaint;
    if (auto complaint = check_order(field(fields, Column::order))) return complaint;
    record_.add({*row, *col}, number);
    return std::nullopt;
  }

  Record finish() && { return std::move(record_); }

 private:
  [[nodiscard]] std::string_view field(const Fields& fields, Column column) const {
    const auto found = std::find(columns_.begin(), columns_.end(), column);
    return found == columns_.end() ? "" : fields.at(static_cast<std::size_t>(found - columns_.begin()));
  }

  static std::string not_a_pair(std::string_view line, const Fields& fields) {
    if (std::count_if(fields.begin(), fields.end(), whole_number) >= 2) {
      return fmt::format("{} has {} columns; write one move a line, or name row and col in a header",
                         excerpt(line), fields.size());
    }
    return fmt::format("{} is not a row and a column in whole numbers; correct it, or start it with #",
                       excerpt(line));
  }

  // The judge hands out moves by turns, so a table that says otherwise would be misread.
  Complaint check_side(std::string_view written) {
    if (written.empty()) return std::nullopt;
    const std::string side(written.size() == 1 && !has_digit(written) ? keyword(written) : written);
    const std::size_t turn = record_.moves.size() % 2;
    if (record_.moves.empty() && among(side, {"o", "b", "2"})) {
      return fmt::format("{} moves first here, but the first move is always A's (x)", excerpt(written));
    }
    if (side == sides_.at(1 - turn)) return fmt::format("{} moves out of turn", excerpt(written));
    sides_.at(turn) = side;
    return std::nullopt;
  }

  Complaint check_order(std::string_view written) {
    const auto order = whole_number(written);
    if (!order) return std::nullopt;
    // A number may stand twice, for a move and its reply.
    if (order_ && *order != *order_ && *order != *order_ + 1) {
      return fmt::format("move {} follows move {}; list every move, in the order played", *order, *order_);
    }
    order_ = order;
    return std::nullopt;
  }

  Columns columns_{Column::row, Column::col};
  char separator_ = ',';
  std::array<std::string, 2> sides_;
  std::optional<int> order_;
  Record record_;
};

}  // namespace

bool opens_table(std::string_view line) {
  if (!header_in(line).empty()) return true;
  if (is_comment(line)) return false;
  const Fields fields = split(line);
  if (fields.size() == 2 && std::all_of(fields.begin(), fields.end(), like_a_lost_number)) return true;
  if (!has_digit(line)) return false;
  if (holds_a_pair(line) || (!has_words(line) && !is_date(line))) return true;
  return separator_of(line) != ' ' && std::any_of(fields.begin(), fields.end(), like_a_coordinate);
}

Reading read_table(Lines lines) {
  RecordError no_header{lines.number(), fmt::format("{} is neither a move nor a header, and no move follows",
                                                    excerpt(lines.text()))};
  // A name such as `x1` may be a mistyped move, so only the moves under it show it to be a name.
  const bool needs_moves = has_digit(lines.text());
  Table table;
  bool first = true;
  do {
    Complaint complaint;
    if (Columns header = first ? header_in(lines.text()) : Columns{}; !header.empty()) {
      complaint = table.take_header(lines.text(), std::move(header));
      // A comment that names the columns may be followed by the header proper.
      first = is_comment(lines.text());
    } else if (!is_comment(lines.text())) {
      complaint = table.take_move(lines.text(), lines.number());
      first = false;
    }
    if (complaint) return RecordError{lines.number(), *complaint};
  } while (lines.next());
  Record record = std::move(table).finish();
  if (needs_moves && record.moves.empty()) return no_header;
  return record;
}

}  // namespace inarow::records
