// `Play` in this process: a `Service`, and the answers to the HTTP API's questions.
#pragma once

#include "server/play/play.hpp"
#include "server/play/service.hpp"

namespace inarow {

class LocalPlay final : public Play {
 public:
  LocalPlay(const Policy& policy, Service::Ports ports, const Recovered& recovered, ReadClock clock)
      : clock_(std::move(clock)), service_(policy, ports, recovered, clock_()) {}

  Service& service() { return service_; }
  [[nodiscard]] const Service& service() const { return service_; }

  void connect(ConnectionId connection, const IpAddress& address) override;
  bool receive(ConnectionId connection, std::string_view text, Moment now) override;
  void disconnect(ConnectionId connection, Moment now) override;
  [[nodiscard]] bool has_said_hello(ConnectionId connection) const override;
  void flush(Moment now) override;
  [[nodiscard]] std::optional<Instant> next_wake() const override;

  void ask(Question question, Answer<Findings> answer) override;
  [[nodiscard]] Health health() const override;
  [[nodiscard]] Census census() const override { return service_.census(); }

  void drain() override {}
  void stop() override { has_stopped_ = true; }
  [[nodiscard]] bool is_idle() const override { return has_stopped_ || service_.is_idle(); }

 private:
  void find(const LiveQuestion& question, const Answer<Findings>& answer);
  void find(TournamentQuestion question, const Answer<Findings>& answer);
  void find(OwnerAct act, const Answer<Findings>& answer);

  ReadClock clock_;
  Service service_;
  bool has_stopped_ = false;
};

}  // namespace inarow
