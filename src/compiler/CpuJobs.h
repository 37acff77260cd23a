#pragma once

#include "compiler/CpuAbi.h"

#include <array>
#include <compare>
#include <string>
#include <string_view>
#include <vector>

namespace crosslane {

/// Memory that an argument points to, and that stays as it is throughout the launch.
struct KnownBytes {
  uint32_t argument = 0;
  /// From the argument's value.
  uint32_t offset = 0;
  std::string bytes;

  auto operator<=>(const KnownBytes &) const = default;
};

/// What a kernel tells a Watcher of. From Accesses on, each includes the one before.
enum class Watching : uint8_t { Nothing, Counts, Accesses, NonFiniteResults };

/// All that distinguishes one build of a kernel for the CPU from another.
struct CpuVariant {
  abi::Engine engine = abi::Engine::Vector;
  /// The block's size in each dimension; 0 leaves it to the launch. A block that is partial in
  /// some dimension needs a 0 there.
  std::array<uint32_t, 3> blockShape = {0, 0, 0};
  /// The launch has no offset, and its global indices fit an `int`, partial blocks filled up.
  bool plainGrid = false;
  /// The launch, and `blockShape`, give the kernel's x as y, and its y as x.
  bool swapsAxes = false;
  /// Every Buffer argument is a multiple of this power of two, which is at most 16.
  uint32_t argumentAlignment = 1;
  /// A bit for each Buffer argument whose memory no other with a bit can reach, and is under 2 GiB.
  uint64_t separateBuffers = 0;
  /// The launch's data is too large to stay in the cache.
  bool exceedsCache = false;
  /// The formats of images.
  std::vector<KnownBytes> knownBytes;
  /// 8, 16, 32 or 64, raised where the kernel needs a whole warp; 0 lets the compiler choose.
  uint32_t width = 0;
  /// A name from support/InstructionSets.h.
  std::string instructionSet;
  /// Whether a kernel that lockstep cannot run may use the reference engine, or is an error.
  bool allowFallback = true;
  /// Whether a debugger is to see the kernel's variables. Only for the reference engine.
  bool debuggable = false;
  Watching watching = Watching::Nothing;

  auto operator<=>(const CpuVariant &) const = default;
};

enum class CpuOutput : uint8_t { Object, Assembly };

struct CpuKernelJob {
  /// The containers of one linked module.
  std::vector<std::string_view> units;
  std::string kernel;
  CpuVariant variant;
  CpuOutput output = CpuOutput::Object;
};

struct SourceLine {
  std::string file;
  /// 0 when unknown.
  uint32_t line = 0;

  auto operator<=>(const SourceLine &) const = default;
};

/// Why a line is slow on the CPU.
struct Remark {
  SourceLine where;
  std::string text;

  auto operator<=>(const Remark &) const = default;
};

struct CpuKernelBuild {
  /// Empty on success.
  std::string error;
  std::string code;
  abi::KernelDescriptor descriptor{};
  /// Why the vector engine was asked for and the reference engine given.
  std::string fallbackReason;
  std::vector<Remark> remarks;
};

struct CpuGlobalsBuild {
  /// Empty on success.
  std::string error;
  /// Defines a symbol for each global, under its name in the signature, and for each of the
  /// module's other constants. It has no undefined symbols.
  std::string object;
};

} // namespace crosslane
