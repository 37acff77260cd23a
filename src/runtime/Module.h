#pragma once

#include "ir/Signature.h"
#include "runtime/Memory.h"

#include <optional>
#include <string_view>

namespace crosslane {

/// What a kernel's code takes of a GPU.
struct KernelUsage {
  uint32_t maxBlockThreads = 0;
  uint32_t registers = 0;
  size_t privateBytes = 0;
};

/// As messages and reports call it.
inline const std::string &shownName(const KernelSignature &kernel) {
  return kernel.displayName.empty() ? kernel.name : kernel.displayName;
}

/// It lives as long as its module.
class Kernel {
public:
  virtual ~Kernel() = default;

  [[nodiscard]] virtual const KernelSignature &signature() const = 0;
  /// The translation unit that defines it, with the warp size and `__CUDA_ARCH__`.
  [[nodiscard]] virtual const UnitSignature &unit() const = 0;

  /// None on a CPU. This and the next compile the kernel if need be.
  virtual std::optional<KernelUsage> usage() { return std::nullopt; }
  /// How many blocks a core runs at once.
  virtual uint32_t residentBlocks(uint32_t /*threads*/, size_t /*dynamicSharedBytes*/) { return 1; }
};

/// Containers linked together and loaded on one device, with one copy of their variables. Kernels
/// are compiled when first launched. Queued launches keep their module alive.
class Module {
public:
  virtual ~Module() = default;

  /// By KernelSignature::name. Throws KernelNotFound.
  virtual Kernel &kernel(std::string_view name) = 0;
  /// By GlobalSignature::name. Only Device::reset may change the address, and
  /// Device::findAllocation knows it. Throws SymbolNotFound.
  virtual Allocation global(std::string_view name) = 0;
};

} // namespace crosslane
