#include "tests/server/rig.hpp"

#include <stdexcept>
#include <utility>

namespace inarow::testing {

Heard::Heard(std::string_view json) {
  if (parse_json_object(json, root))
    throw std::runtime_error("the server sent bad JSON: " + std::string(json));
}

std::string Heard::text(std::string_view field) const {
  const JsonValue* value = root.member(field);
  return value != nullptr ? value->text : "";
}

int Heard::number(std::initializer_list<std::string_view> path) const {
  const JsonValue* value = &root;
  for (const std::string_view field : path) {
    value = value->member(field);
    if (value == nullptr) return -1;
  }
  return static_cast<int>(value->number);
}

std::vector<Cell> cells_of(const JsonValue& moves) {
  std::vector<Cell> cells;
  cells.reserve(moves.items.size());
  for (const JsonValue& move : moves.items) {
    cells.push_back({static_cast<int>(move.items.at(0).number), static_cast<int>(move.items.at(1).number)});
  }
  return cells;
}

Rig::Rig(const Policy& policy, std::uint64_t seed) : policy_(policy), random_(seed) {
  stalls_.read(paused_in_all_, now_.unix_ms);
  crash();
}

void Rig::pass(Duration time) {
  now_.instant += time;
  shift_date(time);
}

void Rig::pause(Duration time) {
  paused_in_all_ += time;
  const Duration downtime = stalls_.read(paused_in_all_, now_.unix_ms).downtime;
  now_.instant += time - (downtime - std::exchange(now_.downtime, downtime));
  shift_date(time);
}

void Rig::commit(const Batch& batch) {
  batch_ = &batch;
  on_hand_over(batch);
}

ConnectionId Rig::connect(const std::string& address) {
  service_->connect(++last_connection_, parse_address(address).value());
  return last_connection_;
}

void Rig::connect_remotely_from_now_on() { last_connection_ += first_remote_connection; }

void Rig::disconnect(ConnectionId connection) {
  paused_.erase(connection);
  service_->disconnect(connection, now_);
}

void Rig::say(ConnectionId connection, std::string_view json) {
  if (!service_->receive(connection, json, now_)) paused_.insert(connection);
}

void Rig::settle() {
  for (flush(); is_committing(); flush()) commit();
}

void Rig::write(const Batch& batch) {
  disk_.write(batch, batch_number_);
  on_write(batch);
}

void Rig::write_overdue() {
  if (const auto batch = std::exchange(overdue_, std::nullopt)) {
    write(*batch);
    ++batch_number_;
  }
}

void Rig::write() {
  write_overdue();
  write(*batch_);
}

void Rig::commit() {
  const Wanted& wanted = batch_->wanted;
  if (tells_before_commit && wanted.empty()) {
    write_overdue();
    overdue_ = *batch_;
  } else {
    write();
    ++batch_number_;
  }
  acknowledge(wanted.empty() ? Loaded{} : database().load(wanted));
}

void Rig::commit_without_reading() {
  write();
  ++batch_number_;
  acknowledge({.failed = batch_->wanted});
}

void Rig::acknowledge(const Loaded& loaded) {
  batch_ = nullptr;
  if (!service_->storage_works()) service_->storage_changed(true, now_);
  service_->committed(loaded, now_);
}

void Rig::fail() {
  if (service_->storage_works()) service_->storage_changed(false, now_);
}

void Rig::crash() {
  batch_ = nullptr;
  overdue_.reset();
  paused_.clear();
  searches.clear();
  ++batch_number_;
  service_.emplace(policy_, Service::Ports{*this, *this, *this, *this, *this}, database().recover(), now_);
}

}  // namespace inarow::testing
