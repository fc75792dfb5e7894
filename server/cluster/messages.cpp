#include "server/cluster/messages.hpp"

#include <fmt/core.h>

#include "server/cluster/packing.hpp"
#include "server/play/ports/opponents.hpp"
#include "server/play/ports/sink.hpp"
#include "server/play/question.hpp"

namespace inarow::cluster {
namespace {

template <class Value>
std::string pack_after(std::string bytes, const Value& value) {
  packing::Appender appender{bytes};
  msgpack::packer packer(appender);
  packing::write(packer, value);
  return bytes;
}

}  // namespace

template <class Value>
std::string pack(const Value& value) {
  return pack_after({}, value);
}

template <class Value>
Value unpack(std::string_view bytes) {
  constexpr std::size_t max_depth = 16;
  // Nothing can be longer than the bytes that hold it, whatever it claims.
  const msgpack::unpack_limit limit(bytes.size(), 0, bytes.size(), bytes.size(), 0, max_depth);
  const auto refers_to_input = [](msgpack::type::object_type, std::size_t, void*) { return true; };
  try {
    return packing::read<Value>(
        *msgpack::unpack(bytes.data(), bytes.size(), refers_to_input, nullptr, limit));
  } catch (const std::exception&) {
    throw Unreadable("it is not inarow's");
  }
}

template std::string pack(const Turn&);
template std::string pack(const IpAddress&);
template std::string pack(const Expulsion&);
template std::string pack(const Question&);
template std::string pack(const std::optional<Findings>&);
template std::string pack(const SearchJob&);
template std::string pack(const SearchResult&);

template Turn unpack(std::string_view);
template IpAddress unpack(std::string_view);
template Expulsion unpack(std::string_view);
template Question unpack(std::string_view);
template std::optional<Findings> unpack(std::string_view);
template SearchJob unpack(std::string_view);
template SearchResult unpack(std::string_view);

std::string encode(const Message& message) { return pack_after({char{bus_version}}, message); }

Message decode(std::string_view bytes) {
  if (bytes.empty()) throw Unreadable("it is empty");
  if (bytes.front() != bus_version) {
    throw Unreadable(fmt::format("its version is {}, and this node's is {}. Upgrade every node",
                                 static_cast<unsigned char>(bytes.front()), bus_version));
  }
  return unpack<Message>(bytes.substr(1));
}

}  // namespace inarow::cluster
