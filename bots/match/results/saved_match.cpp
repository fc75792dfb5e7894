#include "bots/match/results/saved_match.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "protocol/records/text.hpp"

namespace inarow::match {
namespace {

using Json = nlohmann::json;

constexpr int most_faults_of_a_kind = 3;

Json json_of(const Identity& identity) {
  return {{"id", to_string(identity.id)}, {"name", identity.name}, {"token", identity.token}};
}

Identity identity_in(const Json& json) {
  return {parse_id_as<PlayerId>(json.at("id").get<std::string>()).value_or(PlayerId{}), json.at("name"),
          json.at("token")};
}

// Messages that differ only in their numbers, such as a cell's, say the same.
std::string without_digits(std::string text) {
  std::erase_if(text, [](char letter) { return (letter >= '0' && letter <= '9') || letter == '-'; });
  return text;
}

}  // namespace

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Term, name, value)

bool SavedEntrant::add_fault(Fault fault, const std::string& why) {
  const bool is_known = std::ranges::any_of(faults, [&](const ExplainedFault& known) {
    return known.fault == fault && without_digits(known.why) == without_digits(why);
  });
  if (is_known || std::ranges::count(faults, fault, &ExplainedFault::fault) >= most_faults_of_a_kind)
    return false;
  faults.push_back({fault, why});
  return true;
}

std::string encode_saved(const SavedMatch& saved) {
  Json json{{"terms", saved.terms},           {"began_at", saved.began_at}, {"host", json_of(saved.host)},
            {"tournament", saved.tournament}, {"copies", saved.copies},     {"entrants", Json::array()}};
  if (saved.verdict) json["verdict"] = word_for(*saved.verdict);
  for (const SavedEntrant& entrant : saved.entrants) {
    Json& item = json["entrants"].emplace_back(json_of(entrant.identity));
    item["faults"] = Json::array();
    for (const auto& [fault, why] : entrant.faults)
      item["faults"].push_back({{"kind", name_of(fault)}, {"why", why}});
    if (entrant.failure) item["failure"] = *entrant.failure;
  }
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::optional<SavedMatch> decode_saved(std::string_view text) {
  try {
    const Json json = Json::parse(text);
    SavedMatch saved{.terms = json.at("terms"),
                     .began_at = json.at("began_at"),
                     .host = identity_in(json.at("host")),
                     .tournament = json.at("tournament"),
                     .copies = json.at("copies")};
    if (json.contains("verdict"))
      saved.verdict = json.at("verdict") == "H0" ? Hypothesis::h0 : Hypothesis::h1;
    for (const Json& item : json.at("entrants")) {
      SavedEntrant& entrant = saved.entrants.emplace_back(SavedEntrant{identity_in(item)});
      for (const Json& fault : item.at("faults")) {
        entrant.add_fault(named<Fault>(fault.at("kind").get<std::string>()).value_or(Fault::crash),
                          fault.at("why"));
      }
      if (item.contains("failure")) entrant.failure = item.at("failure").get<std::string>();
    }
    return saved;
  } catch (const Json::exception&) {
    return std::nullopt;
  }
}

std::optional<std::string> difference_between(const std::vector<Term>& saved,
                                              const std::vector<Term>& asked) {
  const auto [was, is] = std::ranges::mismatch(saved, asked);
  if (was == saved.end() && is == asked.end()) return std::nullopt;
  const auto shown = [](auto term, auto end) {
    return term == end ? "none" : records::excerpt(term->value, 200);
  };
  return fmt::format("there {} is {}, and here {}", was == saved.end() ? is->name : was->name,
                     shown(was, saved.end()), shown(is, asked.end()));
}

}  // namespace inarow::match
