// A pointer to one of these classes is a handle of <crosslane/metal.h>, so they have no data. As
// with Objective-C's nil, releasing a null pointer does nothing.
//
// The caller owns what comes from alloc, new*, copy and Create*. All else is autoreleased, or lives
// as long as the object that gave it.
#pragma once

#include <crosslane/metal.h>
#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

namespace NS {

using Integer = std::intptr_t;
using UInteger = std::uintptr_t;
using TimeInterval = double;

constexpr Integer IntegerMax = std::numeric_limits<Integer>::max();
constexpr Integer IntegerMin = std::numeric_limits<Integer>::min();
constexpr UInteger UIntegerMax = std::numeric_limits<UInteger>::max();
constexpr Integer NotFound = IntegerMax;

struct Range {
  Range(UInteger location, UInteger length) : location(location), length(length) {}
  static Range Make(UInteger location, UInteger length) { return {location, length}; }

  bool Equal(const Range &other) const {
    return location == other.location && length == other.length;
  }
  bool LocationInRange(UInteger place) const { return place - location < length; }
  UInteger Max() const { return location + length; }

  UInteger location;
  UInteger length;
};

class String;

namespace detail {

/// From a handle to a class, or back.
template <class To> To *as(const void *object) {
  return static_cast<To *>(const_cast<void *>(object));
}

/// What the thread's innermost pool is to release. With no pool, nothing ever is.
inline thread_local std::vector<void *> *currentPool = nullptr;

template <class To> To *autoreleased(void *object) {
  if (object && currentPool)
    currentPool->push_back(object);
  return as<To>(object);
}

/// A pool for as long as it lives.
class PoolScope {
public:
  PoolScope() : outer(std::exchange(currentPool, &objects)) {}
  PoolScope(const PoolScope &) = delete;
  ~PoolScope() {
    while (!objects.empty())
      for (void *object : std::exchange(objects, {}))
        cmtlRelease(object);
    currentPool = outer;
  }

  std::vector<void *> objects;

private:
  std::vector<void *> *outer;
};

} // namespace detail

class Object {
public:
  Object() = delete;
  Object(const Object &) = delete;
  ~Object() = delete;

  Object *retain() {
    cmtlRetain(this);
    return this;
  }
  void release() { cmtlRelease(this); }
  Object *autorelease() { return detail::autoreleased<Object>(this); }
  UInteger retainCount() const { return cmtlRetainCount(this); }

  UInteger hash() const;
  bool isEqual(const Object *other) const;
  String *description() const;
  String *debugDescription() const { return description(); }
};

template <class Self, class Base = Object> class Referencing : public Base {
public:
  Self *retain() {
    cmtlRetain(this);
    return detail::as<Self>(this);
  }
  Self *autorelease() { return detail::autoreleased<Self>(this); }
};

namespace detail {

/// A class whose objects hold a State of the headers' own. `State::typeName` names it.
template <class Self, class State> class Boxed : public Referencing<Self> {
public:
  static Self *alloc() { return create(); }
  Self *init() { return as<Self>(this); }
  Self *copy() const { return create(state()); }

  /// These are not metal-cpp's.
  template <class... Parts> static Self *create(Parts &&...parts) {
    return as<Self>(cmtlNewBox(State::typeName, new State{std::forward<Parts>(parts)...},
                               [](void *state) { delete static_cast<State *>(state); }));
  }
  State *stateOrNull() const { return static_cast<State *>(cmtlBoxContents(this)); }
  State &state() const { return *stateOrNull(); }
};

struct PoolState {
  static constexpr const char *typeName = "NSAutoreleasePool";
  PoolScope scope;
};

} // namespace detail

/// A thread releases its pools in the reverse of the order in which it made them.
class AutoreleasePool : public detail::Boxed<AutoreleasePool, detail::PoolState> {
public:
  void drain() { release(); }
  void addObject(Object *object) { state().scope.objects.push_back(object); }
};

} // namespace NS
