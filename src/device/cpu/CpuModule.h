#pragma once

#include "device/Builder.h"
#include "device/cpu/CpuKernel.h"
#include "device/cpu/DeviceState.h"

namespace crosslane::cpu {

class CpuModule final : public Module, public std::enable_shared_from_this<CpuModule> {
public:
  /// Throws InvalidImage. The module is not ready until its initialisers have run.
  CpuModule(std::shared_ptr<DeviceState> device, const std::vector<std::string_view> &containers);
  CpuModule(const CpuModule &) = delete;
  CpuModule &operator=(const CpuModule &) = delete;
  ~CpuModule() override;

  Kernel &kernel(std::string_view name) override;
  Allocation global(std::string_view name) override;

  [[nodiscard]] DeviceState &device() const { return *state; }
  [[nodiscard]] bool isConstant(const void *address) const;
  /// Whether a variable or a constant of any kind may lie there.
  bool holdsData(const void *address);

  /// Builds a variant and links it with the module's variables.
  [[nodiscard]] std::unique_ptr<KernelCode> loadKernel(const std::string &name,
                                                       const CpuVariant &variant);
  /// Waits for them too.
  void runInitialisers();
  /// Gives the variables the values they had before the initialisers ran.
  void restoreGlobals();

private:
  void addKernels(const UnitSignature &unit);
  void addGlobals(const UnitSignature &unit);
  void *findData(std::string_view symbol);

  const std::shared_ptr<DeviceState> state;
  /// A copy, since the library that holds them may be unloaded.
  const std::vector<std::string> containers;
  const std::vector<UnitSignature> units;
  const Builder builder;
  std::mutex dataMutex;
  /// The variables and constants. Many modules have none, so it is built on first use.
  std::optional<Image> data;
  /// The keys point into the units.
  std::map<std::string_view, CpuKernel> kernels;
  std::map<std::string_view, Allocation> globals;
  std::vector<Allocation> constants;
};

} // namespace crosslane::cpu
