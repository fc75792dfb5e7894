// Turns bytes in an unknown encoding into UTF-8, through ICU.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace inarow::records {

struct Decoded {
  std::string encoding;  // ICU's name for it; on a short text it may be wrong
  std::string utf8;      // with U+FFFD for what that encoding does not allow
};

// Nothing if the bytes look like text in no encoding.
std::optional<Decoded> decode(std::string_view bytes);

// For text that names its own encoding. Nothing if ICU knows none by that name.
std::optional<Decoded> decode_as(std::string_view bytes, const std::string& encoding);

// For bytes that should be UTF-8 already: U+FFFD stands for any that are not.
std::string valid_utf8(std::string_view bytes);

}  // namespace inarow::records
