#include "device/cpu/loader/Helpers.h"

#include "device/cpu/loader/Architecture.h"

#include <bit>
#include <cmath>
#include <dlfcn.h>
#include <fnmatch.h>
#include <string>

namespace crosslane::cpu {
namespace {

struct HelperFamily {
  const char *library;
  /// The names, as an extended shell pattern.
  const char *pattern;
};

constexpr HelperFamily families[] = {
    {"libc.so.6", "@(memcmp|bcmp)"},
    {"libm.so.6", "@(fma|sqrt|fmod|fmin|fmax|ldexp|frexp|modf)?(f)"},
    {"libm.so.6", "@(floor|ceil|trunc|nearbyint|roundeven|?(l|ll)@(round|rint))?(f)"},
    {"libm.so.6", "@(fminimum|fmaximum)?(_num)?(f)"},
    {"libgcc_s.so.1", "__@(div|mod|udiv|umod|mul|ashl|ashr|lshr)ti3"},
    {"libgcc_s.so.1", "__@(float?(un)ti[hsd]f|fix?(uns)[hsd]fti|powi[sd]f2)"},
    {"libgcc_s.so.1", "__@(extendhf[sd]f2|trunc[sd]fhf2)"},
    {"libatomic.so.1", "__atomic_*"},
};

// The libgcc of GCC 12 has no bfloat16 conversions.
float floatToBfloat(float value) {
  const auto bits = std::bit_cast<uint32_t>(value);
  constexpr uint32_t quietBit = 0x40;
  if (std::isnan(value))
    return asBfloatResult((bits >> 16) | quietBit);
  return asBfloatResult((bits + 0x7fff + ((bits >> 16) & 1)) >> 16);
}

/// Rounds to odd on the way, which keeps the second rounding from adding an error.
float doubleToBfloat(double value) {
  const auto nearest = static_cast<float>(value);
  auto bits = std::bit_cast<uint32_t>(nearest);
  if (std::abs(nearest) > std::abs(value))
    --bits;
  return floatToBfloat(std::bit_cast<float>(bits | (nearest != value ? 1 : 0)));
}

} // namespace

void *findCodeGeneratorHelper(std::string_view name) {
  if (name == "__truncsfbf2")
    return reinterpret_cast<void *>(floatToBfloat);
  if (name == "__truncdfbf2")
    return reinterpret_cast<void *>(doubleToBfloat);

  const std::string symbol(name);
  for (const HelperFamily &family : families) {
    if (fnmatch(family.pattern, symbol.c_str(), FNM_EXTMATCH) != 0)
      continue;
    void *library = dlopen(family.library, RTLD_LAZY | RTLD_LOCAL);
    return library ? dlsym(library, symbol.c_str()) : nullptr;
  }
  return nullptr;
}

} // namespace crosslane::cpu
