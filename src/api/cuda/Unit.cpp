#include "api/cuda/Unit.h"

#include "api/cuda/Devices.h"
#include "ir/Container.h"
#include "ir/DeviceLaunches.h"

#include <algorithm>
#include <crosslane/host/launch_queue.h>

namespace crosslane::cuda {

Unit::Unit(std::shared_ptr<Binary> binary, const void *container)
    : binary(std::move(binary)), container(container) {
  const std::scoped_lock lock(this->binary->mutex);
  this->binary->units.push_back(this);
}

void Unit::leaveBinary() {
  const std::scoped_lock lock(binary->mutex);
  std::erase(binary->units, this);
  container = nullptr;
}

const UnitSignature &Unit::readSignature() {
  if (!knownSignature) {
    if (container == nullptr)
      throw ContainerError("the library that held this kernel has been unloaded");
    knownSignature = readContainer(containerAt(container)).signature;
  }
  return *knownSignature;
}

const UnitSignature *Unit::signature() {
  const std::scoped_lock lock(binary->mutex);
  try {
    return &readSignature();
  } catch (const ContainerError &) {
    return nullptr;
  }
}

void Unit::load() {
  check(container != nullptr, cudaErrorCudartUnloading);
  std::vector<Unit *> linked = {this};
  if (readSignature().relocatable) {
    linked = binary->units;
    std::erase_if(linked, [](Unit *unit) {
      return unit->loaded[currentOrdinal] != nullptr || !unit->readSignature().relocatable;
    });
  }

  std::vector<std::string_view> containers;
  containers.reserve(linked.size());
  for (Unit *unit : linked) {
    containers.push_back(containerAt(unit->container));
    // Each device would have a copy of its own.
    if (currentOrdinal != 0 && std::ranges::count(unit->readSignature().globals,
                                                  GlobalKind::Managed, &GlobalSignature::kind) != 0)
      refuseUnsupported("__managed__ variables on a device other than 0");
  }
  const std::shared_ptr<Module> module = usableDevice().loadModule(containers);
  const bool launches = std::ranges::any_of(linked, [](Unit *unit) {
    return std::ranges::count(unit->readSignature().globals, __CROSSLANE_LAUNCH_QUEUE,
                              &GlobalSignature::name) != 0;
  });
  std::map<uint64_t, std::string> numbered;
  for (Unit *unit : launches ? linked : std::vector<Unit *>())
    for (const KernelSignature &kernel : unit->readSignature().kernels)
      numbered[kernelNumber(kernel.name)] = kernel.name;
  for (Unit *unit : linked) {
    unit->loaded[currentOrdinal] = module;
    unit->hasLaunchQueue = launches;
    unit->kernelsByNumber = numbered;
  }
}

Kernel &Unit::kernelNumbered(uint64_t number) {
  Module &own = module();
  const std::scoped_lock lock(binary->mutex);
  const auto found = kernelsByNumber.find(number);
  if (found == kernelsByNumber.end())
    failLoudly(Fault::KernelNotFound,
               "a kernel launches one that is not linked with it; build both with -rdc=true");
  return own.kernel(found->second);
}

Module &Unit::module() {
  const std::scoped_lock lock(binary->mutex);
  try {
    if (loaded[currentOrdinal] == nullptr)
      load();
  } catch (const ContainerError &error) {
    failLoudly(Fault::InvalidImage, error.what());
  }
  return *loaded[currentOrdinal];
}

} // namespace crosslane::cuda
