// Where C's calls meet our objects and exceptions. Most of Metal's calls return no error, so a
// broken rule is thrown as a Misuse and reported here.
#pragma once

#include "api/metal/base/Object.h"
#include "runtime/Monitor.h"
#include "runtime/Recorder.h"

#include <crosslane/metal.h>
#include <fmt/format.h>
#include <functional>

namespace crosslane::metal {

/// Makes it a finding, or else prints it unless it is tolerated or has been printed before.
void report(const Misuse &misuse);

/// Reports the exception that is being handled, and returns its message.
std::string reportCurrentException() noexcept;

template <typename... Values>
[[noreturn]] void refuse(const char *hint, fmt::format_string<Values...> message,
                         Values &&...values) {
  throw Misuse{fmt::format(message, std::forward<Values>(values)...), hint};
}

[[noreturn]] void refuseUnsupported(std::string_view feature);

/// Null for null.
template <typename Type> Type *objectOrNull(const void *handle) {
  auto *object = static_cast<Object *>(const_cast<void *>(handle));
  auto *typed = dynamic_cast<Type *>(object);
  if (object && !typed)
    refuse("check the casts, and that the object has not been released",
           "this call does not take an object of the type {}", object->typeName);
  return typed;
}

template <typename Type> Type &required(const void *handle, const char *noun) {
  if (!handle)
    refuse("check that the call which made it succeeded", "the {} is nil", noun);
  return *objectOrNull<Type>(handle);
}

/// Calls `body` on the handle's object. The result is zero if there is none, or if it throws.
template <typename Type, typename Body>
auto with(const void *handle, Body body, const char *function = __builtin_FUNCTION()) noexcept {
  const ThreadSpan span(spans::Activity::Call, function);
  using Result = std::remove_cvref_t<std::invoke_result_t<Body, Type &>>;
  try {
    if (Type *object = objectOrNull<Type>(handle))
      return static_cast<Result>(std::invoke(body, *object));
  } catch (...) {
    reportCurrentException();
  }
  return Result();
}

} // namespace crosslane::metal
