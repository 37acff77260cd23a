#include "api/opencl/base/Object.h"

#include "api/opencl/base/HandlePool.h"

#include <memory>

namespace crosslane::opencl {
namespace {

// Programs call the API from static constructors and destructors.
constinit HandlePool pool;
static_assert(std::is_trivially_destructible_v<HandlePool>);

/// Adds `step` unless the count is 0, and returns what it was.
uint32_t addUnlessZero(std::atomic<uint32_t> &count, int step) {
  uint32_t before = count.load();
  while (before != 0 && !count.compare_exchange_weak(before, before + step)) {
  }
  return before;
}

} // namespace

struct Object::DestructorCallback {
  std::function<void()> run;
  DestructorCallback *earlier;
};

Object::Object(cl_int kind) : place(pool.occupy(*this, kind)) {}

Object::~Object() { pool.vacate(*place); }

Object *Object::find(const void *handle, cl_int kind) {
  const HandleSlot *slot = pool.find(handle);
  return slot && slot->kind == kind ? slot->object.load() : nullptr;
}

void Object::retain() {
  addOwner();
  ++references;
}

void Object::release() {
  check(addUnlessZero(references, -1) != 0, place->kind);
  dropOwner();
}

void Object::addDestructorCallback(std::function<void()> callback) {
  auto *added = new DestructorCallback{std::move(callback), lastCallback};
  while (!lastCallback.compare_exchange_weak(added->earlier, added)) {
  }
}

void Object::destroy() {
  // No kind is a success code, so from here on a callback cannot bring the object back.
  place->kind.store(CL_SUCCESS, std::memory_order_relaxed);
  for (std::unique_ptr<DestructorCallback> callback(lastCallback); callback;
       callback.reset(callback->earlier))
    callback->run();
  delete this;
}

WeakRef::WeakRef(const Object &object) : slot(object.place), generation(slot->generation) {}

Ref<Object> WeakRef::lock() const {
  std::unique_lock frozen = pool.freeze();
  Object *object = slot->object;
  if (slot->generation != generation || addUnlessZero(object->owners, 1) == 0)
    return {};
  frozen.unlock();
  Ref<Object> owner = object;
  object->dropOwner();
  return owner;
}

} // namespace crosslane::opencl
