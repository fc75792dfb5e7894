#include "server/net/http/admin/admin_gate.hpp"

#include <openssl/crypto.h>
#include <openssl/sha.h>
#include <spdlog/spdlog.h>

#include <array>
#include <boost/algorithm/string/predicate.hpp>

namespace inarow {
namespace {

auto digest_of(std::string_view text) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256(reinterpret_cast<const unsigned char*>(text.data()), text.size(), digest.data());
  return digest;
}

// By their digests, so that the time taken tells nothing of the token's length either.
bool are_equal_in_constant_time(std::string_view given, std::string_view token) {
  return CRYPTO_memcmp(digest_of(given).data(), digest_of(token).data(), SHA256_DIGEST_LENGTH) == 0;
}

HttpResponse unauthorized(std::string_view message) {
  HttpResponse response = http_error(401, "unauthorized", message);
  response.headers["WWW-Authenticate"] = "Bearer";
  return response;
}

}  // namespace

AdminGate::AdminGate(const NetPolicy& policy)
    : token_(policy.admin_token),
      wrong_tokens_(policy.address_limits ? std::optional(policy.wrong_admin_tokens) : std::nullopt) {}

std::optional<HttpResponse> AdminGate::check(const HttpRequest& request, Instant now) {
  if (token_.empty())
    return http_error(404, "not_found", "This server has no admin routes. Start it with --admin-token.");
  constexpr std::string_view scheme = "Bearer ";
  const std::string_view header = request.authorization;
  if (!boost::istarts_with(header, scheme))
    return unauthorized("Send the admin token as `Authorization: Bearer TOKEN`.");
  // Before the token is looked at, or a guesser could still tell the right one.
  if (const auto retry_ms = wrong_tokens_.take(request.address, now)) {
    return http_rate_limited("Your address has sent too many wrong tokens. Wait, then try again.", *retry_ms);
  }
  if (!are_equal_in_constant_time(header.substr(scheme.size()), token_)) {
    spdlog::warn("admin from {}: wrong token", request.address);
    return unauthorized("That is not this server's admin token.");
  }
  wrong_tokens_.refund(request.address);
  return std::nullopt;
}

}  // namespace inarow
