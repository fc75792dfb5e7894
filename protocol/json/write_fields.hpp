// Writes a struct's fields from its field list.
#pragma once

#include "protocol/json/for_each_field.hpp"
#include "protocol/json/json_writer.hpp"

namespace inarow {

// Writes them into the object that is open.
template <class Struct>
void write_fields(JsonWriter& json, const Struct& owner);

template <class Entry>
void write_set_field(JsonWriter& json, const typename Entry::Content& content) {
  if constexpr (Entry::is(form::Kind::flat)) {
    write_fields(json, content);
  } else if constexpr (Entry::is(form::Kind::omitted_if_empty)) {
    if (!content.empty()) json.field(Entry::key, content);
  } else if constexpr (Entry::is(form::Kind::only)) {
    json.key(Entry::key);
    json.object([&] {
      for_each_field<typename Entry::Content>([&]<class Inner>(Inner /*field*/) {
        if constexpr (Entry::shows(Inner::key)) json.field(Inner::key, Inner::value_in(content));
      });
    });
  } else {
    json.field(Entry::key, content);
  }
}

template <class Entry>
void write_unset_field(JsonWriter& json) {
  constexpr std::optional<bool> null;
  if constexpr (Entry::is(form::Kind::word_if_unset)) {
    json.field(Entry::key, Entry::word_of(form::Kind::word_if_unset));
  } else if constexpr (Entry::is(form::Kind::nullable) && Entry::is(form::Kind::flat)) {
    for (const std::string_view key : keys_of<typename Entry::Content>()) json.field(key, null);
  } else if constexpr (Entry::is(form::Kind::nullable)) {
    json.field(Entry::key, null);
  }
}

template <class Struct>
void write_fields(JsonWriter& json, const Struct& owner) {
  for_each_field<Struct>([&]<class Entry>(Entry /*field*/) {
    const auto& value = Entry::value_in(owner);
    if constexpr (!is_optional<typename Entry::Type>) {
      write_set_field<Entry>(json, value);
    } else if (value) {
      write_set_field<Entry>(json, *value);
    } else {
      write_unset_field<Entry>(json);
    }
  });
}

}  // namespace inarow
