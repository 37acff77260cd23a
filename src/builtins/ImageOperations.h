// The kernel IR's image functions. docs/kernel-ir.md defines them.
#pragma once

#include "builtins/Types.h"

namespace crosslane::builtins {

/// T is float or int.
template <int Dimensions, typename T> struct Texels;

#define TEXELS(n, T, suffix)                                                                       \
  template <> struct Texels<n, T> {                                                                \
    static Vector<T, 4> read(const void *image, uint sampler, int x, int y, int z,                 \
                             int layer) __asm__("crosslane.image.load." #n "d." suffix);           \
    static Vector<T, 4> read(const void *image, uint sampler, float x, float y, float z,           \
                             int layer) __asm__("crosslane.image.sample." #n "d." suffix);         \
    static void write(const void *image, int x, int y, int z, int layer,                           \
                      Vector<T, 4> colour) __asm__("crosslane.image.store." #n "d." suffix);       \
  }

TEXELS(1, float, "f32");
TEXELS(2, float, "f32");
TEXELS(3, float, "f32");
TEXELS(1, int, "i32");
TEXELS(2, int, "i32");
TEXELS(3, int, "i32");
#undef TEXELS

int imageExtent(const void *image, uint dimension) __asm__("crosslane.image.extent");
uint imageLayers(const void *image) __asm__("crosslane.image.layers");
uint imageOrder(const void *image) __asm__("crosslane.image.order");
uint imageType(const void *image) __asm__("crosslane.image.type");

} // namespace crosslane::builtins
