#include "protocol/records/encoding.hpp"

#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <cstdint>

namespace inarow::records {
namespace {

std::string to_utf8(std::string_view bytes, const char* encoding) {
  std::string utf8;
  icu::UnicodeString(bytes.data(), static_cast<std::int32_t>(bytes.size()), encoding).toUTF8String(utf8);
  return utf8;
}

}  // namespace

std::optional<Decoded> decode(std::string_view bytes) {
  // ICU knows no ASCII, and takes some short texts in it for EBCDIC.
  const auto is_plain = [](unsigned char byte) { return byte != '\0' && byte != '\x1B' && byte < 0x80; };
  if (std::ranges::all_of(bytes, is_plain)) return Decoded{"UTF-8", std::string(bytes)};
  // Each of these calls does nothing once `status` holds a failure.
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
  ucsdet_setText(detector.getAlias(), bytes.data(), static_cast<std::int32_t>(bytes.size()), &status);
  const UCharsetMatch* match = ucsdet_detect(detector.getAlias(), &status);
  const char* encoding = ucsdet_getName(match, &status);
  if (U_FAILURE(status)) return std::nullopt;
  return Decoded{encoding, to_utf8(bytes, encoding)};
}

std::optional<Decoded> decode_as(std::string_view bytes, const std::string& encoding) {
  UErrorCode status = U_ZERO_ERROR;
  const char* known = ucnv_getAlias(encoding.c_str(), 0, &status);
  if (known == nullptr) return std::nullopt;
  return Decoded{known, to_utf8(bytes, known)};
}

std::string valid_utf8(std::string_view bytes) { return to_utf8(bytes, "UTF-8"); }

}  // namespace inarow::records
