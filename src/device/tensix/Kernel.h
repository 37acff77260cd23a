#pragma once

#include "device/tensix/Model.h"

#include <crosslane/tt/vocabulary.h>
#include <map>
#include <memory>
#include <vector>

namespace crosslane::tensix {

/// The RISC-V cores of a Tensix.
enum class Processor : uint8_t { Brisc, Ncrisc, Unpack, Math, Pack };
constexpr unsigned processorCount = 5;

enum class KernelKind : uint8_t { Brisc, Ncrisc, Compute };

constexpr KernelKind kindOf(Processor processor) {
  return processor < Processor::Unpack ? static_cast<KernelKind>(processor) : KernelKind::Compute;
}

struct ComputeSettings {
  /// As MathFidelity: 0, 2, 3 or 4.
  uint32_t fidelity = 4;
  bool hasFloat32Dst = false;
  bool syncsWholeDst = false;
  bool approximates = false;
  bool packsBfp8Precisely = false;
  /// A bit for each circular buffer whose Float32 tiles reach DST whole.
  uint64_t unpacksToDst = 0;
};

struct KernelSource {
  /// A file that exists, or what messages call `text`.
  std::string path;
  std::optional<std::string> text;
  std::vector<std::string> includeFolders;
  std::map<std::string, std::string> defines;
  std::vector<uint32_t> arguments;
  std::map<std::string, uint32_t> namedArguments;
  /// Of the circular buffers on any of its cores, by index.
  std::map<uint32_t, tt::DataFormat> formats;

  KernelKind kind = KernelKind::Brisc;
  uint32_t noc = 0;
  ComputeSettings compute;
};

class Kernel;

/// Builds the kernels side by side, or finds them in the cache. Warnings go to stderr. Throws
/// CompileFailed, with the compiler's messages.
std::vector<std::shared_ptr<const Kernel>> buildKernels(const Model &model,
                                                        std::span<const KernelSource> sources);

} // namespace crosslane::tensix
