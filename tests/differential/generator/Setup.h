#pragma once

#include "differential/generator/Types.h"

#include <array>

namespace crosslane::differential {

using Shape = std::array<uint32_t, 3>;

inline uint32_t volume(const Shape &shape) { return shape[0] * shape[1] * shape[2]; }

/// Each thread owns this many elements of an output buffer.
constexpr uint32_t slotsPerThread = 4;

/// A kernel's pointer argument.
struct Buffer {
  std::string name;
  Element element;
  const char *qualifier = "";
  /// Otherwise it starts with random values.
  bool zeroed = false;
  /// The argument points this many elements into its allocation, so alignments vary.
  uint32_t offset = 0;
};

/// A kernel's 32-bit argument.
struct Scalar {
  std::string name;
  const Type *type;
  uint32_t bits;
};

/// How a kernel is built and launched. It takes any of the arguments, by name.
struct Setup {
  uint64_t seed = 0;
  Shape grid{};
  Shape block{};
  uint32_t warpSize = 32;
  /// 0 lets the compiler choose.
  uint32_t width = 0;
  std::string instructionSet;
  bool specialiseShape = true;
  /// Whether the device is told that its cache holds nothing, so that it streams stores.
  bool hasTinyCache = false;
  /// Whether a GPU takes the vector engine's place. Its warps do not keep in step by themselves.
  bool isOnGpu = false;

  /// A power of two that is at least 256, and at least the number of threads.
  uint32_t capacity = 0;
  /// The length of every buffer: enough for each thread's slots, in any layout.
  uint32_t elements = 0;
  std::vector<Buffer> buffers;
  std::vector<Scalar> scalars;

  [[nodiscard]] const Buffer &buffer(std::string_view name) const;
};

/// Only the instruction set depends on the machine.
Setup drawSetup(uint64_t seed);

std::string describe(const Setup &setup);

} // namespace crosslane::differential
