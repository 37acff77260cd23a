// A sampler is the bits that docs/kernel-ir.md lists.
#pragma once

namespace metal {

enum class coord { normalized, pixel };
enum class filter { nearest, linear };
enum class mag_filter { nearest, linear };
enum class min_filter { nearest, linear };
enum class mip_filter { none, nearest, linear };
enum class border_color { transparent_black };

#define __CROSSLANE_ADDRESSING(name)                                                               \
  enum class name {                                                                                \
    clamp_to_edge = 0,                                                                             \
    clamp_to_zero = 1,                                                                             \
    clamp_to_border = 1,                                                                           \
    repeat = 2,                                                                                    \
    mirrored_repeat = 3                                                                            \
  };
__CROSSLANE_ADDRESSING(address)
__CROSSLANE_ADDRESSING(s_address)
__CROSSLANE_ADDRESSING(t_address)
__CROSSLANE_ADDRESSING(r_address)
#undef __CROSSLANE_ADDRESSING

// A texture has one level, which is only ever magnified, so these choose nothing.
struct max_anisotropy {
  constexpr max_anisotropy(int) {}
};
struct lod_clamp {
  constexpr lod_clamp(float, float) {}
};
struct level {
  constexpr explicit level(float) {}
};
struct bias {
  constexpr explicit bias(float) {}
};

struct sampler {
  constexpr sampler() = default;

  template <class _First, class... _Rest, enable_if_t<!is_same_v<_First, sampler>, int> = 0>
  constexpr sampler(_First __first, _Rest... __rest) {
    __choose(__first);
    (__choose(__rest), ...);
  }

  ulong __bits = 1;

private:
  template <class _Option> constexpr void __put(int __shift, ulong __mask, _Option __option) {
    __bits = (__bits & ~(__mask << __shift)) | ulong(__option) << __shift;
  }

  constexpr void __choose(coord __option) { __put(0, 1, __option == coord::normalized); }
  constexpr void __choose(filter __option) { __put(1, 1, __option); }
  constexpr void __choose(mag_filter __option) { __put(1, 1, __option); }
  constexpr void __choose(address __option) { __put(4, 0xfff, ulong(__option) * 0x111); }
  constexpr void __choose(s_address __option) { __put(4, 0xf, __option); }
  constexpr void __choose(t_address __option) { __put(8, 0xf, __option); }
  constexpr void __choose(r_address __option) { __put(12, 0xf, __option); }
  constexpr void __choose(min_filter) {}
  constexpr void __choose(mip_filter) {}
  constexpr void __choose(border_color) {}
  constexpr void __choose(max_anisotropy) {}
  constexpr void __choose(lod_clamp) {}
};

} // namespace metal
