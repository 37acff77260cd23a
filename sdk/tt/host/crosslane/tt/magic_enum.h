// tt-metal gave its programs the library magic_enum. These are the calls of it that they make.
#pragma once

#include <crosslane/tt/host/enum_names.h>
#include <optional>

namespace magic_enum {

template <class E> constexpr auto enum_values() { return crosslane::metalium::enumValues<E>(); }
template <class E> constexpr std::size_t enum_count() { return enum_values<E>().size(); }
template <class E> constexpr auto enum_integer(E value) { return std::underlying_type_t<E>(value); }

template <class E> constexpr std::string_view enum_name(E value) {
  return crosslane::metalium::enumName(value);
}

template <class E> constexpr std::optional<E> enum_cast(std::string_view name) {
  for (const E value : enum_values<E>())
    if (enum_name(value) == name)
      return value;
  return std::nullopt;
}

} // namespace magic_enum
