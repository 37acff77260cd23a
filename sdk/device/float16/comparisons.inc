// Comparisons. On pairs they give 1.0 or 0.0 each, a mask, or (with a b) whether both hold.

#define __CROSSLANE_TRUTH(holds)                                                                   \
  __CROSSLANE_FROM_BITS(__crosslane::__bits16((holds) ? __CROSSLANE_CODEC::__one : 0))

#define __CROSSLANE_COMPARISON(name, holds)                                                        \
  __CROSSLANE_FUNCTION bool __h##name(__CROSSLANE_H __a, __CROSSLANE_H __b) {                      \
    const float __x = __CROSSLANE_WIDE(__a), __y = __CROSSLANE_WIDE(__b);                          \
    return holds;                                                                                  \
  }                                                                                                \
  __CROSSLANE_FUNCTION __CROSSLANE_H2 __h##name##2(__CROSSLANE_H2 __a, __CROSSLANE_H2 __b) {       \
    return {__CROSSLANE_TRUTH(__h##name(__a.x, __b.x)),                                            \
            __CROSSLANE_TRUTH(__h##name(__a.y, __b.y))};                                           \
  }                                                                                                \
  __CROSSLANE_FUNCTION unsigned __h##name##2_mask(__CROSSLANE_H2 __a, __CROSSLANE_H2 __b) {        \
    return __h##name(__a.x, __b.x) * 0xffffu | __h##name(__a.y, __b.y) * 0xffff0000u;              \
  }                                                                                                \
  __CROSSLANE_FUNCTION bool __hb##name##2(__CROSSLANE_H2 __a, __CROSSLANE_H2 __b) {                \
    return __h##name##2_mask(__a, __b) == 0xffffffffu;                                             \
  }

// A comparison that NaN fails, and its opposite, which NaN passes.
#define __CROSSLANE_OPPOSITES(ordered, unordered, holds)                                           \
  __CROSSLANE_COMPARISON(ordered, holds)                                                           \
  __CROSSLANE_COMPARISON(unordered, !(holds))

__CROSSLANE_OPPOSITES(eq, neu, __x == __y)
__CROSSLANE_OPPOSITES(ne, equ, __builtin_islessgreater(__x, __y))
__CROSSLANE_OPPOSITES(lt, geu, __x < __y)
__CROSSLANE_OPPOSITES(le, gtu, __x <= __y)
__CROSSLANE_OPPOSITES(gt, leu, __x > __y)
__CROSSLANE_OPPOSITES(ge, ltu, __x >= __y)

__CROSSLANE_FUNCTION bool __hisnan(__CROSSLANE_H __a) {
  return __CROSSLANE_CODEC::__is_nan(__a.__x);
}
__CROSSLANE_FUNCTION __CROSSLANE_H2 __hisnan2(__CROSSLANE_H2 __a) {
  return {__CROSSLANE_TRUTH(__hisnan(__a.x)), __CROSSLANE_TRUTH(__hisnan(__a.y))};
}
// -1 for minus infinity.
__CROSSLANE_FUNCTION int __hisinf(__CROSSLANE_H __a) {
  return int(__a.__x == __CROSSLANE_CODEC::__infinity) -
         int(__a.__x == (__CROSSLANE_CODEC::__infinity | __crosslane::__sign16));
}
__CROSSLANE_FUNCTION __CROSSLANE_H2 __hisinf2(__CROSSLANE_H2 __a) {
  return {__CROSSLANE_TRUTH(__hisinf(__a.x)), __CROSSLANE_TRUTH(__hisinf(__a.y))};
}

#undef __CROSSLANE_TRUTH
#undef __CROSSLANE_COMPARISON
#undef __CROSSLANE_OPPOSITES
