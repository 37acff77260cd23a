#pragma once

#include "ir/Signature.h"
#include "runtime/Memory.h"

#include <string_view>

namespace crosslane {

/// It lives as long as its module.
class Kernel {
public:
  virtual ~Kernel() = default;

  [[nodiscard]] virtual const KernelSignature &signature() const = 0;
  /// The translation unit that defines it, with the warp size and `__CUDA_ARCH__`.
  [[nodiscard]] virtual const UnitSignature &unit() const = 0;
};

/// Containers linked together and loaded on one device, with one copy of their variables. Kernels
/// are compiled when first launched. Queued launches keep their module alive.
class Module {
public:
  virtual ~Module() = default;

  /// By KernelSignature::name. Throws KernelNotFound.
  virtual Kernel &kernel(std::string_view name) = 0;
  /// By GlobalSignature::name. The address never changes, and Device::findAllocation knows it.
  /// Throws SymbolNotFound.
  virtual Allocation global(std::string_view name) = 0;
};

} // namespace crosslane
