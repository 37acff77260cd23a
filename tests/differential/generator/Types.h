#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace crosslane::differential {

enum class Kind : uint8_t { Bool, Signed, Unsigned, Float };

struct Type {
  /// The alias that generated code uses.
  const char *name;
  const char *spelling;
  Kind kind;
  uint32_t bytes;
};

inline constexpr Type boolType{"bool", "bool", Kind::Bool, 1};
inline constexpr Type i8{"i8", "signed char", Kind::Signed, 1};
inline constexpr Type u8{"u8", "unsigned char", Kind::Unsigned, 1};
inline constexpr Type i16{"i16", "short", Kind::Signed, 2};
inline constexpr Type u16{"u16", "unsigned short", Kind::Unsigned, 2};
inline constexpr Type i32{"i32", "int", Kind::Signed, 4};
inline constexpr Type u32{"u32", "unsigned", Kind::Unsigned, 4};
inline constexpr Type i64{"i64", "long long", Kind::Signed, 8};
inline constexpr Type u64{"u64", "unsigned long long", Kind::Unsigned, 8};
inline constexpr Type f32{"f32", "float", Kind::Float, 4};
inline constexpr Type f64{"f64", "double", Kind::Float, 8};

inline constexpr const Type *numberTypes[] = {&i8,  &u8,  &i16, &u16, &i32,
                                              &u32, &i64, &u64, &f32, &f64};

struct Field {
  /// Follows an element: ".x", or nothing if the element is a scalar.
  const char *suffix;
  const Type *type;
};

/// What an array holds: a scalar, or an aggregate with no padding.
struct Element {
  std::string name;
  uint32_t bytes = 0;
  std::vector<Field> fields;
};

inline Element scalarElement(const Type &type) { return {type.name, type.bytes, {{"", &type}}}; }

} // namespace crosslane::differential
