#include "server/net/metrics.hpp"

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>
#include <spdlog/spdlog.h>

namespace inarow {
namespace {

using prometheus::Registry;

prometheus::Gauge& gauge(Registry& registry, const std::string& name, const std::string& help) {
  return prometheus::BuildGauge().Name(name).Help(help).Register(registry).Add({});
}

prometheus::Family<prometheus::Counter>& counters(Registry& registry, const std::string& name,
                                                  const std::string& help) {
  return prometheus::BuildCounter().Name(name).Help(help).Register(registry);
}

// One counter for each word of an enum, so that each is there from the start.
template <class Enum>
std::vector<prometheus::Counter*> by_word(prometheus::Family<prometheus::Counter>& family,
                                          const std::string& label) {
  std::vector<prometheus::Counter*> each;
  for (const std::string_view word : words_of(Enum{}))
    each.push_back(&family.Add({{label, std::string(word)}}));
  return each;
}

prometheus::Histogram& latency(Registry& registry, const std::string& name, const std::string& help) {
  const std::vector<double> bounds{0.0005, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.25, 1, 5};
  return prometheus::BuildHistogram().Name(name).Help(help).Register(registry).Add({}, bounds);
}

double seconds(Duration duration) { return std::chrono::duration<double>(duration).count(); }

}  // namespace

struct Metrics::Series {
  Registry registry;
  prometheus::Gauge& connections = gauge(registry, "inarow_connections", "Open WebSockets");
  prometheus::Gauge& leader = gauge(registry, "inarow_leader", "1 on the node that runs the games");
  prometheus::Gauge& rooms = gauge(registry, "inarow_rooms", "Games in memory");
  prometheus::Gauge& seeks = gauge(registry, "inarow_seeks", "Players waiting to be paired");
  prometheus::Counter& moves = counters(registry, "inarow_moves_total", "Moves committed").Add({});
  std::vector<prometheus::Counter*> results =
      by_word<Result>(counters(registry, "inarow_results_total", "Finished games"), "result");
  std::vector<prometheus::Counter*> errors =
      by_word<ErrorCode>(counters(registry, "inarow_errors_total", "Refused requests"), "code");
  prometheus::Counter& delays =
      counters(registry, "inarow_delays_total", "Waits of an address that was over its share").Add({});
  prometheus::Histogram& commit_seconds =
      latency(registry, "inarow_commit_seconds", "Time to write one batch to disk");
  prometheus::Histogram& move_seconds =
      latency(registry, "inarow_move_seconds", "Time from reading a move to announcing it");
};

Metrics::Metrics() : series_(std::make_unique<Series>()) {}

Metrics::~Metrics() = default;

void Metrics::move_told(Duration since_read) {
  series_->moves.Increment();
  series_->move_seconds.Observe(seconds(since_read));
}

void Metrics::game_ended(GameId game, Result result, Reason reason) {
  series_->results.at(static_cast<std::size_t>(result))->Increment();
  if (spdlog::should_log(spdlog::level::debug)) {
    spdlog::debug("game {} ended: {} ({})", to_string(game), name_of(result), name_of(reason));
  }
}

// So that the owner can erase them again after restoring a backup.
void Metrics::player_erased(PlayerId player) { spdlog::info("player {} was erased", to_string(player)); }

void Metrics::refused(ErrorCode code) { series_->errors.at(static_cast<std::size_t>(code))->Increment(); }

void Metrics::committed(Duration took) { series_->commit_seconds.Observe(seconds(took)); }

void Metrics::delayed() { series_->delays.Increment(); }

void Metrics::set_connections(std::size_t count) { series_->connections.Set(static_cast<double>(count)); }

std::string Metrics::text(const Census& census) {
  series_->leader.Set(census.leads ? 1 : 0);
  series_->rooms.Set(static_cast<double>(census.rooms));
  series_->seeks.Set(static_cast<double>(census.seeks));
  return prometheus::TextSerializer().Serialize(series_->registry.Collect());
}

}  // namespace inarow
