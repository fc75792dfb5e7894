// How a struct says what its JSON looks like.
//
// Its BOOST_DESCRIBE_STRUCT list gives the fields, in the order they are written. A field has its member's
// name, and an unset optional is left out. A static member or a member function in the list is written but
// never read. A struct's `forms` lists the members that differ from this.
#pragma once

#include <array>
#include <boost/describe/class.hpp>
#include <cstdint>
#include <string_view>

namespace inarow::form {

enum class Kind : std::uint8_t { flat, nullable, omitted_if_empty, required, renamed, word_if_unset, only };

struct Form {
  Kind kind;
  std::string_view member;
  std::string_view word;
};

// The member's own fields stand in its place.
constexpr Form flat(std::string_view member) { return {Kind::flat, member}; }

// Unset, it is written as null. If it is also flat, each of its fields is.
constexpr Form nullable(std::string_view member) { return {Kind::nullable, member}; }

constexpr Form omitted_if_empty(std::string_view member) { return {Kind::omitted_if_empty, member}; }

// A request without it is refused.
constexpr Form required(std::string_view member) { return {Kind::required, member}; }

constexpr Form renamed(std::string_view member, std::string_view key) { return {Kind::renamed, member, key}; }

// For an optional enum: one more word, which means none of the others.
constexpr Form word_if_unset(std::string_view member, std::string_view word) {
  return {Kind::word_if_unset, member, word};
}

// Of the member's own fields, only those named in such forms are written.
constexpr Form only(std::string_view member, std::string_view key) { return {Kind::only, member, key}; }

}  // namespace inarow::form

namespace inarow {

// Specialised for a struct that cannot have a `forms` of its own.
template <class Struct>
inline constexpr auto forms_of = [] {
  if constexpr (requires { Struct::forms; }) {
    return Struct::forms;
  } else {
    return std::array<form::Form, 0>{};
  }
}();

}  // namespace inarow
