#include "tests/server/rig.hpp"

#include <stdexcept>
#include <utility>

#include "server/store/changes.hpp"
#include "server/store/loads.hpp"
#include "server/store/schema.hpp"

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

Rig::Rig(const Policy& policy, std::uint64_t seed)
    : policy_(policy), random_(seed), database_(":memory:", SQLite::OPEN_READWRITE) {
  migrate(database_);
  crash();
}

ConnectionId Rig::connect() {
  service_->connect(++last_connection_, "192.0.2.1");
  return last_connection_;
}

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

void Rig::write_overdue() {
  if (const auto batch = std::exchange(overdue_, std::nullopt))
    write_batch(database_, *batch, journal_row_++);
}

void Rig::write() {
  write_overdue();
  write_batch(database_, *batch_, journal_row_);
}

void Rig::commit() {
  const Wanted& wanted = batch_->wanted;
  if (tells_before_commit && wanted.empty()) {
    write_overdue();
    overdue_ = *batch_;
  } else {
    write();
    ++journal_row_;
  }
  Loaded loaded;
  if (!wanted.empty()) {
    file_journal(database_);
    loaded = load(database_, wanted);
  }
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
  file_journal(database_);
  service_.emplace(policy_, Service::Ports{*this, *this, *this, *this, *this}, recover(database_), now_);
}

}  // namespace inarow::testing
