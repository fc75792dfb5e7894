#include "protocol/records/encoding.hpp"

#include <unicode/ucsdet.h>
#include <unicode/unistr.h>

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
  // Each of these calls does nothing once `status` holds a failure.
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
  ucsdet_setText(detector.getAlias(), bytes.data(), static_cast<std::int32_t>(bytes.size()), &status);
  const UCharsetMatch* match = ucsdet_detect(detector.getAlias(), &status);
  const char* encoding = ucsdet_getName(match, &status);
  if (U_FAILURE(status)) return std::nullopt;
  return Decoded{encoding, to_utf8(bytes, encoding)};
}

std::string valid_utf8(std::string_view bytes) { return to_utf8(bytes, "UTF-8"); }

}  // namespace inarow::records
