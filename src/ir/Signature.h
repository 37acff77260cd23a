#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace crosslane {

enum class ArgumentKind : uint8_t {
  Value,
  Buffer,
  LocalPointer,
  Image,
  Sampler,
  SpecialisationConstant,
};

struct ArgumentSignature {
  std::string name;
  std::string typeName;
  ArgumentKind kind = ArgumentKind::Value;
  /// Where the argument lies in the launch's packed argument buffer.
  uint32_t offset = 0;
  uint32_t size = 0;
};

struct KernelSignature {
  /// The symbol in the bitcode, and the name that the host registers.
  std::string name;
  std::string displayName;
  std::string file;
  uint32_t line = 0;
  /// One for each parameter of the function, in order.
  std::vector<ArgumentSignature> arguments;
  uint32_t argumentBytes = 0;
  uint32_t staticSharedBytes = 0;
  /// From `__launch_bounds__`; 0 when the kernel sets no bound.
  uint32_t maxBlockThreads = 0;
};

enum class GlobalKind : uint8_t { Device, Constant, Managed };

struct GlobalSignature {
  std::string name;
  GlobalKind kind = GlobalKind::Device;
  uint64_t size = 0;
};

/// All that the runtime needs to know of a translation unit without reading its bitcode.
struct UnitSignature {
  /// "cuda" or "hip": whose launch limits apply. For the API alone; it changes no kernel's meaning.
  std::string dialect;
  uint32_t warpSize = 32;
  /// The `__CUDA_ARCH__` the unit saw; 0 when its language has none.
  uint32_t cudaArch = 0;
  bool flushDenormals = false;
  bool fastMath = false;
  /// Whether single-precision arithmetic yields the one NaN 0x7fffffff.
  bool canonicalNaN = false;
  /// Whether the unit is linked with the program's other relocatable units.
  bool relocatable = false;
  std::vector<KernelSignature> kernels;
  std::vector<GlobalSignature> globals;
  /// Kernels without arguments that one thread runs, in order, when the module is loaded.
  std::vector<std::string> initialisers;
};

} // namespace crosslane
