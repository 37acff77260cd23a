#include "device/cpu/CpuModule.h"

#include "device/cpu/CpuQueue.h"
#include "device/cpu/running/Services.h"
#include "runtime/Process.h"
#include "runtime/Settings.h"

#include <algorithm>
#include <fmt/core.h>

namespace crosslane::cpu {

CpuModule::CpuModule(std::shared_ptr<DeviceState> device,
                     const std::vector<std::string_view> &containers)
    : state(std::move(device)), containers(containers.begin(), containers.end()),
      units(readSignatures(this->containers)),
      builder({this->containers.begin(), this->containers.end()}, state->options.useCache) {
  for (const UnitSignature &unit : units) {
    addKernels(unit);
    addGlobals(unit);
  }
  for (const auto &[name, global] : globals)
    state->memory.addGlobal(global);
}

CpuModule::~CpuModule() {
  if (isForkedChild())
    return;
  for (const auto &[name, global] : globals)
    state->memory.removeGlobal(global);
}

/// Several units may hold the same instance of a template; the first serves for all.
void CpuModule::addKernels(const UnitSignature &unit) {
  for (const KernelSignature &kernel : unit.kernels)
    kernels.try_emplace(kernel.name, *this, unit, kernel);
  for (const std::string &name : unit.initialisers)
    kernels.try_emplace(name, *this, unit, KernelSignature{.name = name, .displayName = name});
}

void CpuModule::addGlobals(const UnitSignature &unit) {
  for (const GlobalSignature &signature : unit.globals) {
    auto *address = static_cast<std::byte *>(findData(signature.name));
    if (!address)
      continue;
    const MemoryKind kind =
        signature.kind == GlobalKind::Managed ? MemoryKind::Managed : MemoryKind::Device;
    const Allocation global{
        .base = address, .size = signature.size, .kind = kind, .isGlobal = true};
    globals.emplace(signature.name, global);
    if (signature.kind == GlobalKind::Constant)
      constants.push_back(global);
  }
}

Kernel &CpuModule::kernel(std::string_view name) {
  const auto found = kernels.find(name);
  if (found == kernels.end())
    throw Error(Fault::KernelNotFound, fmt::format("the module has no kernel '{}'", name));
  return found->second;
}

Allocation CpuModule::global(std::string_view name) {
  const auto found = globals.find(name);
  if (found == globals.end())
    throw Error(Fault::SymbolNotFound, fmt::format("the module has no variable '{}'", name));
  return found->second;
}

bool CpuModule::isConstant(const void *address) const {
  return std::ranges::any_of(
      constants, [&](const Allocation &constant) { return constant.contains(address, 1); });
}

bool CpuModule::holdsData(const void *address) {
  const std::scoped_lock lock(dataMutex);
  return data && data->contains(address);
}

std::unique_ptr<KernelCode> CpuModule::loadKernel(const std::string &name,
                                                  const CpuVariant &variant) {
  const auto resolve = [&](std::string_view symbol) {
    void *function = globals.contains(symbol) ? nullptr : findRuntimeSymbol(symbol);
    return function ? function : findData(symbol);
  };
  auto code = std::make_unique<KernelCode>(builder.kernel(name, variant), resolve);
  if (variant.debuggable)
    code->image.showToDebugger();
  else if (settings::servesPerf())
    code->image.showToPerf(name);
  return code;
}

void *CpuModule::findData(std::string_view symbol) {
  const std::scoped_lock lock(dataMutex);
  if (!data)
    data.emplace(builder.globals(), [](std::string_view) { return nullptr; });
  return data->find(symbol);
}

void CpuModule::restoreGlobals() {
  const std::scoped_lock lock(dataMutex);
  if (data)
    data->restore();
}

void CpuModule::runInitialisers() {
  CpuQueue queue(state, Timeline::Role::Independent);
  for (const UnitSignature &unit : units)
    for (const std::string &name : unit.initialisers) {
      queue.launch(kernel(name), Launch{});
      queue.synchronize();
    }
}

} // namespace crosslane::cpu
