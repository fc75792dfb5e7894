#include "server/store/postgres/leader_database.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "server/store/postgres/changes.hpp"
#include "server/store/postgres/compaction.hpp"
#include "server/store/postgres/old_records.hpp"

namespace inarow::postgres {

LeaderDatabase::LeaderDatabase(const Node& node, Epoch epoch, Queries& queries)
    : node_(node),
      epoch_(epoch),
      queries_(queries),
      connection_(node.url, {.name = node.connection_name(fmt::format("writer {}", epoch)),
                             .greet = [this] { greet(); }}) {}

// The new connection may be to a standby that was promoted without our last commits, so not even a load may
// come before the fence.
void LeaderDatabase::greet() {
  greet_as_node(connection_);
  check_fence();
  loader_.emplace(games_.emplace(connection_), failures_);
}

void LeaderDatabase::call(const std::function<void()>& work) {
  if (deposed_) throw Deposed(*deposed_);
  try {
    connection_.call(work);
  } catch (const Deposed& deposed) {
    deposed_ = deposed;
    throw;
  }
}

std::int64_t LeaderDatabase::check_fence() {
  return connection_
      .query("SELECT check_fence($1, $2, $3, $4)", epoch_, node_.id, confirmed_batch_, attempted_batch_)
      .first()
      .integer(0);
}

void LeaderDatabase::fenced(const std::function<std::int64_t(std::int64_t)>& work) {
  // The fence and the commit are one message, so that the lease's row is never locked across a round trip.
  std::string end;
  const auto run = [&] {
    const std::int64_t seen = check_fence();
    end = fmt::format("SELECT pass_fence({}, {}, {}, {}); COMMIT", epoch_, node_.id, seen, work(seen));
  };
  connection_.transact("BEGIN", run, end);
}

Recovered LeaderDatabase::recover() {
  Recovered recovered;
  about_database(node_.url, [&] {
    call([&] {
      compact_if_needed();
      CurrentGames games(connection_);
      recovered = tables::load_unfinished(games);
      // Had the epoch ended meanwhile, that might have read another leader's changes.
      check_fence();
    });
  });
  return recovered;
}

void LeaderDatabase::write(const Batch& batch, std::int64_t number) {
  if (number < attempted_batch_ || number > confirmed_batch_ + 1)
    throw std::logic_error("batches must be written in order");
  attempted_batch_ = number;
  if (std::ranges::any_of(batch.names,
                          [](const NameChange& change) { return change.erased_name.has_value(); })) {
    call([&] {
      fenced([&](std::int64_t seen) {
        if (seen < number) write_with_erasures(connection_, batch);
        return number;
      });
    });
  } else {
    Changes changes;
    changes.add_batch(batch);
    for (const NameChange& change : batch.names) changes.add_name_change(change);
    const auto rows = changes.take();
    const auto game_events = journal_row(batch);
    call([&] {
      connection_.query("SELECT write_batch($1, $2, $3, $4, $5, $6)", epoch_, node_.id, confirmed_batch_,
                        number, bytes_or_null(game_events), rows);
    });
  }
  confirmed_batch_ = number;
}

void LeaderDatabase::compact() {
  call([&] { compact_if_needed(); });
}

// It works from the table and not from memory, so an earlier try may have landed or not.
void LeaderDatabase::compact_if_needed() {
  const JournalTail journal = read_journal(connection_);
  if (journal.entries.empty()) {
    check_fence();
    return;
  }
  fenced([&](std::int64_t seen) {
    compact_journal(connection_, journal);
    return seen;
  });
}

bool LeaderDatabase::delete_old(const Retention& retention) {
  // After a failure the next pass begins afresh.
  const auto before = std::exchange(deletion_, std::nullopt).value_or(tables::DeletionPass{retention});
  tables::DeletionPass after;
  call([&] {
    fenced([&](std::int64_t seen) {
      compact_journal(connection_, read_journal(connection_));
      after = delete_next_page(connection_, before);
      return seen;
    });
  });
  if (!after.is_complete) deletion_ = after;
  return !after.is_complete;
}

Loaded LeaderDatabase::load(const Wanted& wanted) {
  // The idle page goes by the dates in games' rows.
  Wanted possible = wanted;
  if (wanted.idle_before_unix_ms && !attempt("the idle games", [&] { compact_if_needed(); }))
    possible.idle_before_unix_ms.reset();

  Loaded loaded;
  const auto read = [&] {
    games_->reader().forget();
    games_->catch_up();
    games_->expect(possible);
    loaded = loader_->load(possible);
    games_->reader().forget();
  };
  if (!attempt("what a batch asked for", read)) return {.failed = wanted};
  if (!possible.idle_before_unix_ms) loaded.failed.idle_before_unix_ms = wanted.idle_before_unix_ms;
  return loaded;
}

bool LeaderDatabase::attempt(std::string_view subject, const std::function<void()>& work) {
  try {
    call(work);
    return true;
  } catch (const Deposed&) {
    throw;
  } catch (const std::exception& error) {
    failures_.report(subject, error);
    return false;
  }
}

}  // namespace inarow::postgres
