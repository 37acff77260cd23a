#pragma once

#include "Object.hpp"

#include <cstddef>
#include <type_traits>

namespace NS {

template <class Class> class SharedPtr {
  template <class Other>
  using IfConvertible = std::enable_if_t<std::is_convertible_v<Other *, Class *>>;

public:
  SharedPtr() = default;
  SharedPtr(std::nullptr_t) {}
  SharedPtr(const SharedPtr &other) : object(other.object) { cmtlRetain(object); }
  SharedPtr(SharedPtr &&other) noexcept : object(std::exchange(other.object, nullptr)) {}
  template <class Other, class = IfConvertible<Other>>
  SharedPtr(const SharedPtr<Other> &other) : object(other.get()) {
    cmtlRetain(object);
  }
  ~SharedPtr() { cmtlRelease(object); }

  SharedPtr &operator=(SharedPtr other) noexcept {
    std::swap(object, other.object);
    return *this;
  }

  Class *get() const { return object; }
  Class *operator->() const { return object; }
  explicit operator bool() const { return object != nullptr; }

  void reset() { *this = nullptr; }
  /// Forgets the object without releasing it.
  void detach() { object = nullptr; }

private:
  template <class Other> friend SharedPtr<Other> TransferPtr(Other *object);

  Class *object = nullptr;
};

/// Takes over the caller's reference.
template <class Class> SharedPtr<Class> TransferPtr(Class *object) {
  SharedPtr<Class> owner;
  owner.object = object;
  return owner;
}

/// Adds a reference of its own.
template <class Class> SharedPtr<Class> RetainPtr(Class *object) {
  cmtlRetain(object);
  return TransferPtr(object);
}

template <class Left, class Right>
bool operator==(const SharedPtr<Left> &left, const SharedPtr<Right> &right) {
  return left.get() == right.get();
}

template <class Left, class Right>
bool operator!=(const SharedPtr<Left> &left, const SharedPtr<Right> &right) {
  return !(left == right);
}

} // namespace NS
