#pragma once

#include "compiler/CpuJobs.h"
#include "device/cpu/BufferFacts.h"
#include "device/cpu/running/Grid.h"
#include "runtime/Error.h"
#include "runtime/Launch.h"

#include <memory>

namespace crosslane::cpu {

class CpuModule;

/// A kernel, and the variants of it that have been built so far.
class CpuKernel final : public Kernel {
public:
  CpuKernel(CpuModule &module, const UnitSignature &unit, KernelSignature signature)
      : owner(module), unitSignature(unit), kernelSignature(std::move(signature)) {}

  [[nodiscard]] const KernelSignature &signature() const override { return kernelSignature; }
  [[nodiscard]] const UnitSignature &unit() const override { return unitSignature; }
  [[nodiscard]] CpuModule &module() const { return owner; }

  /// The code for a valid launch, which lives as long as the kernel. If that code swaps the axes,
  /// so does this in the launch. Throws CompileFailed.
  GridCode codeFor(Launch &launch);

private:
  /// The part of a CpuVariant that the launch decides.
  struct Specialisation {
    Dimensions blockShape{};
    bool plainGrid = true;
    BufferFacts buffers;
    bool swapsAxes = false;
    Watching watching = Watching::Nothing;

    bool operator==(const Specialisation &) const = default;
  };

  struct Variant {
    Specialisation specialisation;
    /// Null if it could not be built. A failure is kept too, so that it is reported only once.
    std::unique_ptr<KernelCode> code;
    std::string failure;
  };

  GridCode vectorCodeFor(const Launch &launch, const BufferFacts &buffers, bool swapsAxes);
  KernelCode &variantFor(Specialisation wanted);
  Dimensions shapeFor(const Dimensions &block);
  [[nodiscard]] Variant build(const Specialisation &specialisation) const;

  CpuModule &owner;
  const UnitSignature &unitSignature;
  const KernelSignature kernelSignature;
  std::mutex mutex;
  std::vector<Dimensions> exactShapes;
  std::vector<Variant> variants;
};

} // namespace crosslane::cpu
