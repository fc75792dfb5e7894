#include "server/net/http/router.hpp"

#include <doctest/doctest.h>

#include <vector>

namespace inarow {
namespace {

struct Responses final : Responder {
  void respond(HttpResponse response) override { all.push_back(std::move(response)); }
  void respond_from_encoder(MakeResponse make) override { respond(make()); }
  void step_aside() override {}

  std::vector<HttpResponse> all;
};

// Each route answers with its name and the id that it was given.
HttpResponse ask(const std::string& method, const std::string& path) {
  const auto named_route = [](const std::string& name) {
    return [name](const HttpRequest& request, const Respond& respond) {
      respond({.body = name + ":" + request.path_id});
    };
  };
  const std::vector<Route> routes{
      {"GET", "/games", named_route("list")},
      {"POST", "/games", named_route("create")},
      {"GET", "/games/{id}", named_route("game")},
      {"GET", "/games/{id}.psq", named_route("record")},
      {"GET", "/games/{id}/analysis", named_route("analysis")},
      {"GET", "/games/*", named_route("other")},
      {"POST", "/import", named_route("import")},
  };
  const auto responses = std::make_shared<Responses>();
  dispatch(routes, {.method = method, .path = path}, Respond(responses));
  REQUIRE(responses->all.size() == 1);
  return responses->all.front();
}

TEST_CASE("the first route with the path and the method answers") {
  CHECK(ask("GET", "/games").body == "list:");
  CHECK(ask("POST", "/games").body == "create:");
  CHECK(ask("GET", "/games/k3").body == "game:k3");
  CHECK(ask("GET", "/games/").body == "game:");
  CHECK(ask("GET", "/games/*").body == "game:*");
  CHECK(ask("GET", "/games/k3.psq").body == "record:k3");
  CHECK(ask("GET", "/games/k3/analysis").body == "analysis:k3");
  for (const char* path : {"/games/k3/", "/games/k3.psq.psq", "/games/k3/analysis/1"}) {
    CHECK(ask("GET", path).body == "other:");
  }
  for (const char* path : {"/", "/game", "/gamess"}) CHECK(ask("GET", path).status == 404);
}

TEST_CASE("a wrong method is told each right one once") {
  CHECK(ask("PUT", "/games").status == 405);
  CHECK(ask("PUT", "/games").headers["Allow"] == "GET, HEAD, POST");
  CHECK(ask("POST", "/games/k3").headers["Allow"] == "GET, HEAD");
  CHECK(ask("GET", "/import").headers["Allow"] == "POST");
}

}  // namespace
}  // namespace inarow
