#include "frontend/opencl/Leniency.h"

namespace crosslane {
namespace {

/// AMD let a class's functions work on a `constant` object, and Clang's `this` cannot point to one.
/// Both spaces are the same memory here.
constexpr std::string_view constantAsGlobal = R"(
#define __constant __global
#define constant __global
)";

/// Devices without fp64 took `2.0` for a float, so `pow(x, 2.0)` and `vector * 0.5` compiled. A
/// source that names a double is not written for them, and must not lose its precision.
constexpr std::string_view withoutDoubles = R"(
#pragma GCC poison double double2 double3 double4 double8 double16
#warning constants such as 2.0 are taken as float, since the source does not compile otherwise
)";

} // namespace

std::optional<BuildOptions> lenientOptions(BuildOptions options, llvm::StringRef log) {
  if (options.staticCxx && log.contains("__constant")) {
    options.lenientPrelude = constantAsGlobal;
  } else if (log.contains("is ambiguous") || log.contains("has greater rank")) {
    options.lenientPrelude = withoutDoubles;
    options.forClang.emplace_back("-cl-single-precision-constant");
  } else {
    return std::nullopt;
  }
  return options;
}

} // namespace crosslane
