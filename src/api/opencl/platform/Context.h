#pragma once

#include "api/opencl/platform/DeviceObject.h"

#include <string>
#include <vector>

namespace crosslane::opencl {

class Context : public Handled<Context, cl_context, CL_INVALID_CONTEXT> {
public:
  using Listener = void(CL_CALLBACK *)(const char *, const void *, size_t, void *);

  Context(DeviceObject &device, std::vector<cl_context_properties> properties, Listener listener,
          void *listenerData)
      : member(device), given(std::move(properties)), listener(listener),
        listenerData(listenerData) {}

  [[nodiscard]] DeviceObject &device() const { return member; }
  [[nodiscard]] Device &runtime() const { return member.runtime(); }
  /// As the program gave them, with their terminator; empty if it gave none.
  [[nodiscard]] const std::vector<cl_context_properties> &properties() const { return given; }

  /// Tells the program's callback, if it has one, of an error. Any thread may call it.
  void notify(const std::string &message) const;
  /// Notifies, then fails the call.
  [[noreturn]] void refuse(cl_int code, const std::string &message) const;

private:
  DeviceObject &member;
  std::vector<cl_context_properties> given;
  Listener listener;
  void *listenerData;
};

/// An object that belongs to a context, and keeps it alive.
class ContextMember : public Object {
public:
  [[nodiscard]] Context &context() const { return *owner; }
  [[nodiscard]] cl_context contextHandle() const { return owner->handle(); }

  /// Refuses with CL_INVALID_CONTEXT.
  void checkContext(const Context &expected) const {
    check(owner.get() == &expected, CL_INVALID_CONTEXT);
  }

protected:
  ContextMember(cl_int kind, Context &context) : Object(kind), owner(context) {}

private:
  Ref<Context> owner;
};

} // namespace crosslane::opencl
