#include "bots/token_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <openssl/sha.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>

namespace inarow::bots {

std::filesystem::path usual_token_file(std::string_view url, std::string_view name) {
  const std::string key = fmt::format("{} {}", url, name);
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256(reinterpret_cast<const unsigned char*>(key.data()), key.size(), digest.data());
  return fmt::format("{:02x}.token", fmt::join(digest.begin(), digest.begin() + 6, ""));
}

std::string load_token(const std::filesystem::path& file) {
  if (!std::filesystem::exists(file)) return "";
  constexpr int longest_token = 256;
  std::ifstream input(file);
  const bool readable = input.is_open() && std::filesystem::is_regular_file(file);
  std::string token;
  std::string more;
  input.width(longest_token);
  if (readable && input >> token) {
    input.width(1);
    input >> more;
  }
  const bool printable =
      std::ranges::all_of(token, [](char letter) { return letter > ' ' && letter <= '~'; });
  if (!readable || !printable || !more.empty()) {
    throw std::runtime_error(
        fmt::format("cannot read a token from {}; name another --token-file", file.string()));
  }
  return token;
}

void save_token(const std::filesystem::path& file, std::string_view token) {
  const std::string earlier = load_token(file);
  if (earlier == token) return;
  if (!earlier.empty()) std::filesystem::rename(file, file.string() + ".old");
  const std::string line = fmt::format("{}\n", token);
  const int descriptor = ::open(file.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
  const bool written = descriptor >= 0 && ::write(descriptor, line.data(), line.size()) == std::ssize(line);
  const int cause = errno;
  if (descriptor >= 0) ::close(descriptor);
  if (!written) throw std::system_error(cause, std::generic_category(), "cannot write " + file.string());
}

}  // namespace inarow::bots
