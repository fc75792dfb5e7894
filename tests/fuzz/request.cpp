// Any bytes decode to a request whose fields are in range, or to a refusal that can be sent.
#include "protocol/request.hpp"

#include <boost/locale/encoding_utf.hpp>
#include <cstdint>
#include <cstdlib>

#include <inarow/engine/judge.hpp>

namespace inarow {
namespace {

void require(bool holds) {
  if (!holds) std::abort();
}

// Strings are echoed in text frames, and a browser closes on one that is not UTF-8. This throws then.
void check_text(const std::optional<std::string>& text) {
  if (text) boost::locale::conv::utf_to_utf<char>(*text, boost::locale::conv::stop);
}

void check_settings(const Settings& settings) {
  const Rules& rules = settings.rules;
  require(rules.k >= Settings::min_size && rules.k <= rules.size && rules.size <= Settings::max_size);
  if (settings.time) require(settings.time->initial_ms >= 100 && settings.time->increment_ms >= 0);
}

template <typename Body>
void check(const Body& body) {
  if constexpr (requires { body.settings; }) check_settings(body.settings);
  if constexpr (requires { body.name; }) check_text(body.name);
  if constexpr (std::is_same_v<Body, Refusal>) {
    require(!body.message.empty());
    check_text(body.message);
    check_text(body.field);
  }
  if constexpr (std::is_same_v<Body, request::CreateTournament>) {
    require(body.games_per_pair >= 2 && body.games_per_pair % 2 == 0);
    for (const auto& opening : body.openings) {
      const Judgement judgement = judge(opening, body.settings.rules);
      require(!judgement.illegal && judgement.verdict == Verdict::pending);
    }
  }
}

}  // namespace
}  // namespace inarow

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const inarow::Request request = inarow::decode_request({reinterpret_cast<const char*>(data), size});
  for (const auto& text : {request.type, request.game, request.tournament}) inarow::check_text(text);
  std::visit([](const auto& body) { inarow::check(body); }, request.body);
  return 0;
}
