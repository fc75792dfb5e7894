#include "server/store/records/encoding.hpp"

#include "server/store/records/damaged.hpp"

namespace inarow::stored {
namespace {

// Far deeper than any record nests.
constexpr std::size_t max_depth = 16;

[[noreturn]] void throw_damaged() { throw Damaged("a stored event is damaged"); }

// The stream that msgpack writes to. Most of its writes are a single byte.
struct StringStream {
  std::string& bytes;

  void write(const char* data, std::size_t size) {
    if (size == 1) {
      bytes.push_back(*data);
    } else {
      bytes.append(data, size);
    }
  }
};

using Packer = msgpack::packer<StringStream>;

template <class Record>
struct Envelope {
  Code code = 0;
  int sequence = 0;
  std::optional<std::int64_t> elapsed_ms;
  Record record;
  MSGPACK_DEFINE(code, sequence, elapsed_ms, record)
};

struct JournalEnvelope {
  std::int64_t game = 0;
  Envelope<msgpack::object> entry;
  MSGPACK_DEFINE(game, entry)
};

template <class AnyRecord>
void pack_entry(Packer& packer, std::int64_t& last_unix_ms, const Entry<AnyRecord>& entry) {
  std::optional<std::int64_t> elapsed_ms;
  if (entry.unix_ms) elapsed_ms = *entry.unix_ms - std::exchange(last_unix_ms, *entry.unix_ms);
  std::visit(
      [&]<class Record>(const Record& record) {
        packer.pack(Envelope<const Record&>{Record::code, entry.sequence, elapsed_ms, record});
      },
      entry.record);
}

template <class... Record>
void unpack_record(const Envelope<msgpack::object>& envelope, std::variant<Record...>& record) {
  const auto unpack_as = [&]<class Kind>(std::type_identity<Kind>) {
    if (envelope.code == Kind::code) envelope.record.convert(record.template emplace<Kind>());
    return envelope.code == Kind::code;
  };
  if (!(unpack_as(std::type_identity<Record>()) || ...)) throw_damaged();
}

std::int64_t advance_date(std::int64_t& last_unix_ms, std::int64_t elapsed_ms) {
  if (__builtin_add_overflow(last_unix_ms, elapsed_ms, &last_unix_ms)) throw_damaged();
  return last_unix_ms;
}

template <class AnyRecord>
Entry<AnyRecord> unpack_entry(const Envelope<msgpack::object>& envelope, std::int64_t& last_unix_ms) {
  Entry<AnyRecord> entry{.sequence = envelope.sequence};
  if (envelope.elapsed_ms) entry.unix_ms = advance_date(last_unix_ms, *envelope.elapsed_ms);
  unpack_record(envelope, entry.record);
  return entry;
}

// Takes one msgpack value off the front of `bytes`, and calls `visit` with it.
template <class Value, class Visit>
void take_value(std::string_view& bytes, Visit visit) {
  // Kept from one value to the next, since making one costs more than a small value does.
  thread_local msgpack::zone zone;
  zone.clear();
  // A damaged length must not be able to ask for more memory than the bytes could fill.
  const std::size_t most = bytes.size();
  const msgpack::unpack_limit limit(most, most, most, most, most, max_depth);
  try {
    std::size_t size = 0;
    visit(msgpack::unpack(zone, bytes.data(), bytes.size(), size, nullptr, nullptr, limit).as<Value>());
    bytes.remove_prefix(size);
  } catch (const msgpack::unpack_error&) {
    throw_damaged();
  } catch (const msgpack::type_error&) {
    throw_damaged();
  }
}

template <class AnyRecord>
Entry<AnyRecord> take_entry(std::string_view& bytes, std::int64_t& last_unix_ms) {
  Entry<AnyRecord> entry;
  take_value<Envelope<msgpack::object>>(bytes, [&](const Envelope<msgpack::object>& envelope) {
    entry = unpack_entry<AnyRecord>(envelope, last_unix_ms);
  });
  return entry;
}

}  // namespace

void append_entry(std::string& bytes, std::int64_t& last_unix_ms, const GameEntry& entry) {
  StringStream stream{bytes};
  Packer packer(stream);
  pack_entry(packer, last_unix_ms, entry);
}

std::string encode(const TournamentEntry& entry) {
  std::string bytes;
  StringStream stream{bytes};
  Packer packer(stream);
  std::int64_t last_unix_ms = 0;
  pack_entry(packer, last_unix_ms, entry);
  return bytes;
}

std::string encode(std::span<const JournalEntry> entries) {
  std::string bytes;
  StringStream stream{bytes};
  Packer packer(stream);
  std::int64_t last_unix_ms = 0;
  for (const auto& [game, entry] : entries) {
    packer.pack_array(2).pack(game);
    pack_entry(packer, last_unix_ms, entry);
  }
  return bytes;
}

void for_each_game_entry(std::string_view bytes, const std::function<void(const GameEntry&)>& visit) {
  std::int64_t last_unix_ms = 0;
  while (!bytes.empty()) visit(take_entry<GameRecord>(bytes, last_unix_ms));
}

std::vector<GameEntry> decode_game_entries(std::string_view bytes) {
  std::vector<GameEntry> entries;
  for_each_game_entry(bytes, [&](const GameEntry& entry) { entries.push_back(entry); });
  return entries;
}

GameEntry decode_first_game_entry(std::string_view bytes) {
  std::int64_t last_unix_ms = 0;
  return take_entry<GameRecord>(bytes, last_unix_ms);
}

TournamentEntry decode_tournament_entry(std::string_view bytes) {
  std::int64_t last_unix_ms = 0;
  TournamentEntry entry = take_entry<TournamentRecord>(bytes, last_unix_ms);
  if (!bytes.empty()) throw_damaged();
  return entry;
}

std::vector<JournalEntry> decode_journal_entries(std::string_view bytes) {
  std::vector<JournalEntry> entries;
  std::int64_t last_unix_ms = 0;
  while (!bytes.empty()) {
    take_value<JournalEnvelope>(bytes, [&](const JournalEnvelope& envelope) {
      entries.push_back({envelope.game, unpack_entry<GameRecord>(envelope.entry, last_unix_ms)});
    });
  }
  return entries;
}

}  // namespace inarow::stored
