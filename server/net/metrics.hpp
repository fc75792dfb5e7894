// What the server counts, as Prometheus text.
#pragma once

#include <memory>
#include <string>

#include "server/play/ports/monitor.hpp"

namespace inarow {

class Metrics final : public Monitor {
 public:
  Metrics();
  ~Metrics() override;

  void move_told(Duration since_read) override;
  void game_ended(GameId game, Result result, Reason reason) override;
  void player_erased(PlayerId player) override;
  void refused(ErrorCode code) override;
  void committed(Duration took) override;
  void delayed();
  void set_connections(std::size_t count);

  std::string text(const Census& census);

 private:
  struct Series;
  std::unique_ptr<Series> series_;
};

}  // namespace inarow
