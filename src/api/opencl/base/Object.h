// What every OpenCL object has: a handle, owners, and the program's references.
//
//   class Sampler : public Handled<Sampler, cl_sampler, CL_INVALID_SAMPLER, ContextMember> {
//     explicit Sampler(Context &context) : Handled(context) {}
//   };
//
//   cl_sampler clCreateSampler(cl_context context, ..., cl_int *code) {
//     return boundary(code, [&] { return publish(make<Sampler>(Context::from(context), ...)); });
//   }
//   cl_int clRetainSampler(cl_sampler sampler) { return retainHandle<Sampler>(sampler); }
#pragma once

#include "api/opencl/base/Boundary.h"

#include <atomic>
#include <concepts>
#include <functional>
#include <utility>

namespace crosslane::opencl {

/// What a handle points to. It outlives its object.
struct HandleSlot;

/// An object lives while it has an owner: a Ref, or a reference that the program holds. Its handle
/// is valid for as long, since queries hand out objects that the program has already released.
class Object {
public:
  Object(const Object &) = delete;
  Object &operator=(const Object &) = delete;

  /// The program's references alone.
  [[nodiscard]] cl_uint referenceCount() const { return references.load(); }
  void retain();
  /// Refuses if the program holds no reference. It may destroy the object.
  void release();

  /// The callbacks run just before the destructor, the last added first.
  void addDestructorCallback(std::function<void()> callback);

  /// For Ref.
  void addOwner() { owners.fetch_add(1, std::memory_order_relaxed); }
  void dropOwner() {
    if (owners.fetch_sub(1, std::memory_order_acq_rel) == 1)
      destroy();
  }

protected:
  /// The kind of an object is the code for a bad handle of that kind.
  explicit Object(cl_int kind);
  virtual ~Object();

  [[nodiscard]] HandleSlot *slot() const { return place; }
  /// Null unless the handle, which may be any number at all, names a live object of the kind.
  static Object *find(const void *handle, cl_int kind);

private:
  friend class WeakRef;
  struct DestructorCallback;
  void destroy();

  HandleSlot *place;
  std::atomic<uint32_t> owners = 0;
  std::atomic<uint32_t> references = 0;
  std::atomic<DestructorCallback *> lastCallback = nullptr;
};

/// An owner of an object, or null.
template <typename Type> class Ref {
public:
  Ref() = default;
  Ref(Type *object) : object(object) {
    if (object)
      object->addOwner();
  }
  Ref(Type &object) : Ref(&object) {}
  template <std::derived_from<Type> Derived> Ref(const Ref<Derived> &other) : Ref(other.get()) {}
  Ref(const Ref &other) : Ref(other.object) {}
  Ref(Ref &&other) noexcept : object(std::exchange(other.object, nullptr)) {}
  Ref &operator=(Ref other) noexcept {
    std::swap(object, other.object);
    return *this;
  }
  ~Ref() {
    if (object)
      object->dropOwner();
  }

  [[nodiscard]] Type *get() const { return object; }
  Type *operator->() const { return object; }
  Type &operator*() const { return *object; }
  explicit operator bool() const { return object != nullptr; }
  bool operator==(const Ref &) const = default;

private:
  Type *object = nullptr;
};

/// Names an object without owning it.
class WeakRef {
public:
  explicit WeakRef(const Object &object);

  /// Null once the object is gone.
  [[nodiscard]] Ref<Object> lock() const;

private:
  HandleSlot *slot;
  uint32_t generation;
};

template <typename Type, typename... Arguments> Ref<Type> make(Arguments &&...arguments) {
  return Ref<Type>(new Type(std::forward<Arguments>(arguments)...));
}

/// The base of `Self`, whose handles have the type `HandleType` and are refused with `Invalid`.
/// `Base` is Object or ContextMember.
template <typename Self, typename HandleType, cl_int Invalid, typename Base = Object>
class Handled : public Base {
public:
  using Handle = HandleType;

  /// It takes no reference.
  [[nodiscard]] Handle handle() const { return reinterpret_cast<Handle>(this->slot()); }

  /// Null for a handle that is null, made up, of another kind or platform, or whose object is gone.
  static Self *find(Handle handle) { return static_cast<Self *>(Object::find(handle, Invalid)); }

  static Self &from(Handle handle, cl_int code = Invalid) {
    Self *object = find(handle);
    check(object != nullptr, code);
    return *object;
  }

private:
  friend Self;
  template <typename... Arguments>
  explicit Handled(Arguments &&...arguments)
      : Base(Invalid, std::forward<Arguments>(arguments)...) {}
};

/// Gives the program a reference.
template <typename Type> auto publish(const Ref<Type> &object) {
  object->retain();
  return object->handle();
}

/// The whole of a clRetain call, and of a clRelease call.
template <typename Type>
cl_int retainHandle(typename Type::Handle handle, const char *function = __builtin_FUNCTION()) {
  return boundary([&] { Type::from(handle).retain(); }, function);
}
template <typename Type>
cl_int releaseHandle(typename Type::Handle handle, const char *function = __builtin_FUNCTION()) {
  return boundary([&] { Type::from(handle).release(); }, function);
}

} // namespace crosslane::opencl
