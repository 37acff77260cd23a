#pragma once

#include "SharedPtr.hpp"
#include "String.hpp"

namespace NS {
namespace detail {

using Objects = std::vector<SharedPtr<Object>>;

inline Objects retainAll(const Object *const *objects, UInteger count) {
  Objects owned;
  for (UInteger index = 0; index < count; ++index)
    owned.push_back(RetainPtr(const_cast<Object *>(objects[index])));
  return owned;
}

struct ArrayState {
  static constexpr const char *typeName = "NSArray";
  Objects objects;
};

struct DictionaryState {
  static constexpr const char *typeName = "NSDictionary";
  Objects keys;
  Objects values;
};

struct NumberState {
  static constexpr const char *typeName = "NSNumber";
  /// It holds any integer of 64 bits.
  long double value = 0;
  /// As a literal of its own type.
  std::string text = "0";
};

} // namespace detail

class Array : public detail::Boxed<Array, detail::ArrayState> {
public:
  static Array *array() { return alloc()->autorelease(); }
  static Array *array(const Object *object) { return array(&object, 1); }
  static Array *array(const Object *const *objects, UInteger count) {
    return alloc()->init(objects, count)->autorelease();
  }

  using Boxed::init;
  Array *init(const Object *const *objects, UInteger count) {
    state().objects = detail::retainAll(objects, count);
    return this;
  }

  UInteger count() const { return stateOrNull() ? state().objects.size() : 0; }
  template <class Class = Object> Class *object(UInteger index) const {
    return detail::as<Class>(state().objects.at(index).get());
  }
};

class Dictionary : public detail::Boxed<Dictionary, detail::DictionaryState> {
public:
  static Dictionary *dictionary() { return alloc()->autorelease(); }
  static Dictionary *dictionary(const Object *value, const Object *key) {
    return dictionary(&value, &key, 1);
  }
  static Dictionary *dictionary(const Object *const *values, const Object *const *keys,
                                UInteger count) {
    return alloc()->init(values, keys, count)->autorelease();
  }

  using Boxed::init;
  Dictionary *init(const Object *const *values, const Object *const *keys, UInteger count) {
    state() = {detail::retainAll(keys, count), detail::retainAll(values, count)};
    return this;
  }

  UInteger count() const { return stateOrNull() ? state().keys.size() : 0; }
  template <class Class = Object> Class *object(const Object *key) const {
    for (UInteger index = 0; index < count(); ++index)
      if (state().keys[index]->isEqual(key))
        return detail::as<Class>(state().values[index].get());
    return nullptr;
  }
};

class Number : public detail::Boxed<Number, detail::NumberState> {
  template <class Value> using IfNumber = std::enable_if_t<std::is_arithmetic_v<Value>>;

public:
  template <class Value, class = IfNumber<Value>> static Number *number(Value value) {
    return alloc()->init(value)->autorelease();
  }

  template <class Value, class = IfNumber<Value>> Number *init(Value value) {
    state() = {static_cast<long double>(value), std::to_string(value)};
    if constexpr (std::is_floating_point_v<Value>) {
      char digits[32];
      std::snprintf(digits, sizeof digits, "%#.17g", static_cast<double>(value));
      state().text = digits;
    }
    return this;
  }

  bool boolValue() const { return state().value != 0; }
  int intValue() const { return static_cast<int>(state().value); }
  unsigned unsignedIntValue() const { return static_cast<unsigned>(state().value); }
  Integer integerValue() const { return static_cast<Integer>(state().value); }
  UInteger unsignedIntegerValue() const { return static_cast<UInteger>(state().value); }
  float floatValue() const { return static_cast<float>(state().value); }
  double doubleValue() const { return static_cast<double>(state().value); }
  String *stringValue() const { return detail::stringOf(state().text.c_str()); }
};

} // namespace NS
