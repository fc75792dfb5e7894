// Any plain value as msgpack: a struct is the array of its fields, and a variant is [index, value].
#pragma once

#include <boost/mp11/algorithm.hpp>
#include <boost/pfr/core.hpp>
#include <msgpack.hpp>
#include <optional>
#include <span>
#include <variant>

#include "server/play/ports/store.hpp"
#include "server/play/time/time.hpp"

namespace inarow::cluster::packing {

template <class Value, template <class...> class Template>
concept InstanceOf = boost::mp11::mp_similar<Value, Template<int>>::value;

template <class Value>
concept Struct = std::is_aggregate_v<Value> && !std::is_same_v<Value, IpAddress>;

struct Appender {
  std::string& bytes;

  void write(const char* data, std::size_t size) { bytes.append(data, size); }
};

template <class Value>
void write(msgpack::packer<Appender>& out, const Value& value) {
  if constexpr (std::is_enum_v<Value>) {
    out.pack(static_cast<std::int64_t>(value));
  } else if constexpr (std::is_same_v<Value, Duration>) {
    out.pack(value.count());
  } else if constexpr (std::is_same_v<Value, AddressBan>) {
    out.pack_array(2).pack(value.range.text()).pack(value.banned);
  } else if constexpr (InstanceOf<Value, std::optional>) {
    value ? write(out, *value) : void(out.pack_nil());
  } else if constexpr (InstanceOf<Value, std::vector>) {
    out.pack_array(value.size());
    for (const auto& item : value) write(out, item);
  } else if constexpr (InstanceOf<Value, std::variant>) {
    out.pack_array(2).pack(value.index());
    std::visit([&](const auto& content) { write(out, content); }, value);
  } else if constexpr (Struct<Value>) {
    out.pack_array(boost::pfr::tuple_size_v<Value>);
    boost::pfr::for_each_field(value, [&](const auto& field) { write(out, field); });
  } else {
    out.pack(value);
  }
}

inline std::span<const msgpack::object> items_of(const msgpack::object& array,
                                                 std::optional<std::size_t> count = std::nullopt) {
  if (array.type != msgpack::type::ARRAY || (count && count != array.via.array.size))
    throw msgpack::type_error();
  return {array.via.array.ptr, array.via.array.size};
}

// Throws if `object` has another shape.
template <class Value>
Value read(const msgpack::object& object) {
  if constexpr (std::is_enum_v<Value>) {
    return static_cast<Value>(object.as<std::underlying_type_t<Value>>());
  } else if constexpr (std::is_same_v<Value, Duration>) {
    return Duration(object.as<Duration::rep>());
  } else if constexpr (std::is_same_v<Value, AddressBan>) {
    const auto items = items_of(object, 2);
    return {AddressRange::parse(items[0].as<std::string>()).value(), items[1].as<bool>()};
  } else if constexpr (InstanceOf<Value, std::optional>) {
    return object.is_nil() ? Value() : Value(read<typename Value::value_type>(object));
  } else if constexpr (InstanceOf<Value, std::vector>) {
    Value values;
    values.reserve(items_of(object).size());
    for (const auto& item : items_of(object)) values.push_back(read<typename Value::value_type>(item));
    return values;
  } else if constexpr (InstanceOf<Value, std::variant>) {
    const auto items = items_of(object, 2);
    const auto index = items[0].as<std::size_t>();
    if (index >= std::variant_size_v<Value>) throw msgpack::type_error();
    return boost::mp11::mp_with_index<std::variant_size_v<Value>>(
        index, [&](auto chosen) { return Value(read<std::variant_alternative_t<chosen, Value>>(items[1])); });
  } else if constexpr (Struct<Value>) {
    auto item = items_of(object, boost::pfr::tuple_size_v<Value>).begin();
    Value value;
    boost::pfr::for_each_field(value, [&]<class Field>(Field& field) { field = read<Field>(*item++); });
    return value;
  } else {
    return object.as<Value>();
  }
}

}  // namespace inarow::cluster::packing
