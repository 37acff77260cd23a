// The names of an enum's values from 0 to 255, read from the compiler's name for a function.
#pragma once

#include <array>
#include <string_view>
#include <type_traits>
#include <utility>

namespace crosslane::metalium {

/// Empty for a value that has no name, which compilers spell as a cast.
template <auto Value> constexpr auto spelling() {
  std::string_view text = __PRETTY_FUNCTION__;
  text.remove_suffix(1);
  text.remove_prefix(text.find_last_of(": )") + 1);
  return text[0] == '-' || (text[0] >= '0' && text[0] <= '9') ? std::string_view() : text;
}

template <class E, int Number> constexpr std::string_view spellingOfNumber() {
  if constexpr (requires { typename std::integral_constant<E, static_cast<E>(Number)>; })
    return static_cast<int>(static_cast<E>(Number)) == Number ? spelling<static_cast<E>(Number)>()
                                                              : std::string_view();
  else
    return {};
}

template <class E, int... Numbers> constexpr auto spellAll(std::integer_sequence<int, Numbers...>) {
  return std::array{spellingOfNumber<E, Numbers>()...};
}

template <class E>
inline constexpr auto enumNames = spellAll<E>(std::make_integer_sequence<int, 256>());

template <class E> constexpr std::string_view enumName(E value) {
  const auto number = static_cast<std::size_t>(value);
  return number < enumNames<E>.size() ? enumNames<E>[number] : std::string_view();
}

template <class E> constexpr std::size_t enumCount() {
  std::size_t count = 0;
  for (const auto name : enumNames<E>)
    count += name.empty() ? 0 : 1;
  return count;
}

template <class E> constexpr auto enumValues() {
  std::array<E, enumCount<E>()> values{};
  for (std::size_t number = 0, found = 0; found < values.size(); ++number)
    if (!enumNames<E>[number].empty())
      values[found++] = static_cast<E>(number);
  return values;
}

} // namespace crosslane::metalium
