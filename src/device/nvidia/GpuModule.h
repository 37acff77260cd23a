#pragma once

#include "device/Builder.h"
#include "device/nvidia/Context.h"
#include "runtime/Launch.h"

namespace crosslane::nvidia {

class GpuModule;

/// A kernel's code, as the driver has loaded it.
struct Code {
  FunctionHandle function = nullptr;
  KernelUsage usage;
  bool prints = false;
};

class GpuKernel final : public Kernel {
public:
  GpuKernel(GpuModule &module, const UnitSignature &unit, KernelSignature signature)
      : module(module), owner(unit), own(std::move(signature)) {}

  [[nodiscard]] const KernelSignature &signature() const override { return own; }
  [[nodiscard]] const UnitSignature &unit() const override { return owner; }
  std::optional<KernelUsage> usage() override;
  uint32_t residentBlocks(uint32_t threads, size_t dynamicSharedBytes) override;

  /// Builds and loads it if need be. The variant's `kernel` is left empty.
  Code code(const PtxVariant &variant);

  GpuModule &module;

private:
  Code load(const PtxVariant &variant);

  const UnitSignature &owner;
  const KernelSignature own;
  std::mutex mutex;
  uint64_t generation = 0;
  std::map<PtxVariant, Code> variants;
};

/// Variables and the addresses of functions must exist once, so a module is one of the driver's. If
/// it can have neither, each variant of each kernel is one, and is built only when it is launched.
class GpuModule final : public Module, public std::enable_shared_from_this<GpuModule> {
public:
  GpuModule(std::shared_ptr<Context> context, const std::vector<std::string_view> &containers);
  ~GpuModule() override;

  Kernel &kernel(std::string_view name) override;
  Allocation global(std::string_view name) override;

  struct Loaded {
    ModuleHandle handle = nullptr;
    bool prints = false;
  };

  /// Inside Context::use.
  Loaded load(const PtxVariant &variant);

  const std::shared_ptr<Context> context;
  const std::vector<std::string> containers;
  const std::vector<UnitSignature> units;
  const bool hasVariants;

private:
  void findVariables(ModuleHandle handle);
  void runInitialisers(ModuleHandle handle);

  const Builder builder;
  std::map<std::string, GpuKernel, std::less<>> kernels;
  std::mutex mutex;
  uint64_t generation = 0;
  std::map<PtxVariant, Loaded> loaded;
  std::map<std::string, Allocation, std::less<>> variables;
};

} // namespace crosslane::nvidia
