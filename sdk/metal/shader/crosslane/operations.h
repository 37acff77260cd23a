// The operations of the kernel IR that the library uses. docs/kernel-ir.md defines them.
#pragma once

uint __crosslane_lane_index() __asm__("crosslane.lane.index");
void __crosslane_barrier() __asm__("crosslane.barrier");
ulong __crosslane_warp_active() __asm__("crosslane.warp.active");
void __crosslane_warp_sync(ulong __mask) __asm__("crosslane.warp.sync");
ulong __crosslane_warp_ballot(ulong __mask, uint __predicate) __asm__("crosslane.warp.ballot");
uint __crosslane_warp_shuffle(ulong __mask, uint __value,
                              uint __lane) __asm__("crosslane.warp.shuffle");
void __crosslane_hint(uint __kind, ulong __value) __asm__("crosslane.hint");
[[noreturn]] void __crosslane_assert_fail(const char *__expression, const char *__file, uint __line,
                                          const char *__function) __asm__("crosslane.assert.fail");

namespace metal::__operation {

#define __CROSSLANE_MATH(Result, name, ...)                                                        \
  Result name(__VA_ARGS__) __asm__("crosslane.math." #name ".f32");
#define __CROSSLANE_UNARY(name) __CROSSLANE_MATH(float, name, float)
#define __CROSSLANE_BINARY(name) __CROSSLANE_MATH(float, name, float, float)

__CROSSLANE_UNARY(acos)
__CROSSLANE_UNARY(acosh)
__CROSSLANE_UNARY(asin)
__CROSSLANE_UNARY(asinh)
__CROSSLANE_UNARY(atan)
__CROSSLANE_UNARY(atanh)
__CROSSLANE_UNARY(cos)
__CROSSLANE_UNARY(cosh)
__CROSSLANE_UNARY(cospi)
__CROSSLANE_UNARY(exp)
__CROSSLANE_UNARY(exp10)
__CROSSLANE_UNARY(exp2)
__CROSSLANE_UNARY(log)
__CROSSLANE_UNARY(log10)
__CROSSLANE_UNARY(log2)
__CROSSLANE_UNARY(rsqrt)
__CROSSLANE_UNARY(sin)
__CROSSLANE_UNARY(sinh)
__CROSSLANE_UNARY(sinpi)
__CROSSLANE_UNARY(tan)
__CROSSLANE_UNARY(tanh)
__CROSSLANE_UNARY(tanpi)
__CROSSLANE_UNARY(fast_exp)
__CROSSLANE_UNARY(fast_exp10)
__CROSSLANE_UNARY(fast_log)
__CROSSLANE_UNARY(fast_log10)
__CROSSLANE_UNARY(fast_log2)
__CROSSLANE_UNARY(fast_rsqrt)
__CROSSLANE_BINARY(atan2)
__CROSSLANE_BINARY(fdim)
__CROSSLANE_BINARY(fmod)
__CROSSLANE_BINARY(nextafter)
__CROSSLANE_BINARY(pow)
__CROSSLANE_MATH(float, frexp, float, int *)
__CROSSLANE_MATH(int, ilogb, float)
__CROSSLANE_MATH(float, ldexp, float, int)
__CROSSLANE_MATH(void, sincos, float, float *, float *)

#undef __CROSSLANE_MATH
#undef __CROSSLANE_UNARY
#undef __CROSSLANE_BINARY

} // namespace metal::__operation
