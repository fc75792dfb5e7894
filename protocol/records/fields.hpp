// Splits a line of a record into fields, and reads numbers and words from them.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace inarow::records {

using Fields = std::vector<std::string_view>;
// What is wrong with a piece of a record, if anything.
using Complaint = std::optional<std::string>;

inline constexpr std::string_view digits = "0123456789";

// A semicolon, comma, tab or bar, in that order, if one stands outside quotes; else a space.
char separator_of(std::string_view line);

// Fields come without their padding and quotes. Empty ones count, except at the end and between spaces.
Fields split(std::string_view line, char separator);

// Also for a line that is in brackets, or in quotes as a whole.
Fields split(std::string_view line);

// The pieces between any of these characters, none of them empty.
Fields split_at_any(std::string_view text, std::string_view separators);

// `7`, `+7`, `7.0` or `7e+00`. A number too large for any board stays too large: it never wraps.
std::optional<int> whole_number(std::string_view field);
int saturated(double number);

// The ASCII letters alone, in lower case: `Row ` and `# row` both give `row`.
std::string keyword(std::string_view field);

bool has_digit(std::string_view text);
bool all_digits(std::string_view text);
bool starts_with_letter(std::string_view text);

// Whether there are enough letters, in any script, for more than a mistyped digit.
bool has_words(std::string_view text);

bool among(std::string_view word, std::initializer_list<std::string_view> words);

// What a typist or a spreadsheet leaves where a number should be, such as `O`, `NaN` or `#REF!`.
bool like_a_lost_number(std::string_view field);

// Whether an empty field stands between two others.
bool has_gap(std::string_view line);

bool is_comment(std::string_view line);

// Up to a comment at the line's end.
std::string_view without_remark(std::string_view line);

}  // namespace inarow::records
