#include "server/store/postgres/url.hpp"

#include <libpq-fe.h>

#include <algorithm>
#include <map>
#include <memory>
#include <sstream>
#include <stdexcept>

#include "server/store/postgres/open.hpp"

namespace inarow::postgres {
namespace {

// libpq's own message would quote the URL.
[[noreturn]] void refuse_url() {
  throw std::runtime_error(
      "the PostgreSQL URL is not valid. Write postgres://USER:PASSWORD@HOST:PORT/DATABASE?NAME=VALUE, with "
      "%40 for @, %2F for /, %3F for ? and %25 for % inside a part");
}

// With such a one, libpq takes some of the password for a user, a host or a database, and quotes those.
bool has_stray_at_sign(std::string_view url) {
  const std::string_view rest = url.substr(url.find("//") + 2);
  const std::size_t at = rest.rfind('@');
  return at != std::string_view::npos && rest.find_first_of("@/?") != at;
}

std::map<std::string, std::string> parse_url(const std::string& url) {
  const std::unique_ptr<PQconninfoOption, decltype(&PQconninfoFree)> options(
      PQconninfoParse(url.c_str(), nullptr), PQconninfoFree);
  if (!options) refuse_url();
  std::map<std::string, std::string> parts;
  for (const PQconninfoOption* option = options.get(); option->keyword != nullptr; ++option) {
    if (option->val != nullptr) parts[option->keyword] = option->val;
  }
  return parts;
}

std::string hosts_with_ports(const std::string& host_list, const std::string& port_list) {
  std::istringstream hosts(host_list);
  std::istringstream ports(port_list);
  std::string text;
  for (std::string host; std::getline(hosts, host, ',');) {
    if (!text.empty()) text += ',';
    text += host.find(':') == std::string::npos ? host : '[' + host + ']';
    if (std::string port; std::getline(ports, port, ',') && !port.empty()) text += ':' + port;
  }
  return text;
}

}  // namespace

Url::Url(std::string text) : text_(std::move(text)) {
  if (!is_url(text_) || has_stray_at_sign(text_)) refuse_url();
  auto parts = parse_url(text_);
  // Where the host was forgotten, the password stands in the port's place.
  if (parts["port"].find_first_not_of("0123456789,") != std::string::npos) refuse_url();

  const std::string& user = parts["user"];
  description_ = "postgres://" + (user.empty() ? "" : user + '@') +
                 hosts_with_ports(parts["host"], parts["port"]) + '/' + parts["dbname"];
  std::ranges::replace_if(description_, [](unsigned char byte) { return byte < ' '; }, '?');
}

}  // namespace inarow::postgres
