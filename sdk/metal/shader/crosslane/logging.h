// os_log, printf and assert. The compiler needs a literal format to print a vector.
#pragma once

extern "C" int printf(constant char *__format, ...);

#ifdef NDEBUG
#define assert(condition) ((void)0)
#else
#define assert(condition)                                                                          \
  ((condition) ? (void)0 : __crosslane_assert_fail(#condition, __FILE__, __LINE__, __func__))
#endif

namespace metal {

/// Every message is a line of the program's output, whatever its level.
struct os_log {
  constexpr os_log(constant char *, constant char *) {}

#define __CROSSLANE_LEVEL(name) void name(constant char *__format, ...) const __asm__("metal.log");
  __CROSSLANE_LEVEL(log)
  __CROSSLANE_LEVEL(log_debug)
  __CROSSLANE_LEVEL(log_info)
  __CROSSLANE_LEVEL(log_error)
  __CROSSLANE_LEVEL(log_fault)
#undef __CROSSLANE_LEVEL
};

constexpr constant os_log os_log_default(nullptr, nullptr);

} // namespace metal
