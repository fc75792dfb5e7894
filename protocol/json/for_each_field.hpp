// Walks a struct's field list at compile time.
#pragma once

#include <algorithm>
#include <boost/describe/members.hpp>
#include <optional>
#include <string_view>
#include <type_traits>
#include <vector>

#include "protocol/json/field_list.hpp"

namespace inarow {

template <class Value>
inline constexpr bool is_optional = false;
template <class Value>
inline constexpr bool is_optional<std::optional<Value>> = true;

template <class Value>
struct WithoutOptional : std::type_identity<Value> {};
template <class Value>
struct WithoutOptional<std::optional<Value>> : std::type_identity<Value> {};

template <class Struct>
constexpr std::optional<form::Form> find_form(std::string_view member, form::Kind kind) {
  for (const form::Form& entry : forms_of<Struct>) {
    if (entry.member == member && entry.kind == kind) return entry;
  }
  return std::nullopt;
}

// One entry of `Struct`'s field list.
template <class Struct, class Descriptor>
struct Field {
  static constexpr auto pointer = Descriptor::pointer;
  static constexpr std::string_view member = Descriptor::name;

  // False for a constant or a function, which reading passes over.
  static constexpr bool is_stored = std::is_member_object_pointer_v<decltype(pointer)>;

  static constexpr bool is(form::Kind kind) { return find_form<Struct>(member, kind).has_value(); }
  static constexpr std::string_view word_of(form::Kind kind) { return find_form<Struct>(member, kind)->word; }

  static constexpr std::string_view key = is(form::Kind::renamed) ? word_of(form::Kind::renamed) : member;

  // Whether one of the member's own fields is written.
  static constexpr bool shows(std::string_view inner_key) {
    return !is(form::Kind::only) || std::ranges::any_of(forms_of<Struct>, [&](const form::Form& entry) {
      return entry.kind == form::Kind::only && entry.member == member && entry.word == inner_key;
    });
  }

  static decltype(auto) value_in(const Struct& owner) {
    if constexpr (is_stored) {
      return (owner.*pointer);
    } else if constexpr (std::is_member_function_pointer_v<decltype(pointer)>) {
      return (owner.*pointer)();
    } else {
      return (*pointer);
    }
  }

  using Type = std::remove_cvref_t<decltype(value_in(std::declval<Struct>()))>;
  using Content = typename WithoutOptional<Type>::type;
};

// Calls `visit` with a `Field` for each entry, in order.
template <class Struct, class Visit>
void for_each_field(Visit visit) {
  namespace describe = boost::describe;
  using Descriptors = describe::describe_members<Struct, describe::mod_public | describe::mod_any_member>;
  [&]<template <class...> class List, class... Descriptor>(List<Descriptor...> /*descriptors*/) {
    constexpr auto names_a_field = [](const form::Form& entry) {
      return ((entry.member == Descriptor::name) || ...);
    };
    static_assert(std::ranges::all_of(forms_of<Struct>, names_a_field));
    (visit(Field<Struct, Descriptor>{}), ...);
  }(Descriptors{});
}

// The keys of `Struct`'s JSON object, in order, with those of its flat members.
template <class Struct>
const std::vector<std::string_view>& keys_of() {
  static const auto all_keys = [] {
    std::vector<std::string_view> keys;
    for_each_field<Struct>([&]<class Entry>(Entry /*field*/) {
      if constexpr (Entry::is(form::Kind::flat)) {
        for (const std::string_view key : keys_of<typename Entry::Content>()) keys.push_back(key);
      } else {
        keys.push_back(Entry::key);
      }
    });
    return keys;
  }();
  return all_keys;
}

}  // namespace inarow
