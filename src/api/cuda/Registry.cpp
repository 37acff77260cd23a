#include "api/cuda/Registry.h"

#include "api/cuda/Immortal.h"
#include "api/cuda/Unit.h"
#include "runtime/Settings.h"
#include "support/HostMemory.h"

#include <algorithm>
#include <cstring>
#include <dlfcn.h>
#include <map>
#include <shared_mutex>
#include <unistd.h>

namespace crosslane::cuda {
namespace {

/// For a program with no kernels: what the compiler assumes when it is not told.
constexpr ProgramTarget defaultTarget = {.warpSize = 32, .cudaArch = 800};

struct Variable {
  std::shared_ptr<Unit> unit;
  std::string name;
  bool isReference;
};

struct Registry {
  /// Never held while a unit loads.
  std::shared_mutex mutex;
  std::map<const void *, std::weak_ptr<Binary>> binaries;
  std::vector<std::shared_ptr<Unit>> units;
  // Every unit that instantiates a template registers it, at one address. The first one counts.
  std::multimap<const void *, std::shared_ptr<Function>> functions;
  std::multimap<const void *, std::shared_ptr<Variable>> variables;
  std::atomic<uint64_t> generation = 1;
  /// The process that first loaded a unit.
  std::atomic<pid_t> loader = 0;
};

Registry &registry() { return immortal<Registry>(); }

template <typename Entry>
std::shared_ptr<Entry> findFirst(const std::multimap<const void *, std::shared_ptr<Entry>> &entries,
                                 const void *address) {
  const std::shared_lock lock(registry().mutex);
  const auto first = entries.lower_bound(address);
  return first != entries.end() && first->first == address ? first->second : nullptr;
}

std::shared_ptr<Binary> binaryHolding(const void *address) {
  Dl_info place{};
  dladdr(address, &place);
  const std::scoped_lock lock(registry().mutex);
  std::weak_ptr<Binary> &known = registry().binaries[place.dli_fbase];
  std::shared_ptr<Binary> binary = known.lock();
  if (binary == nullptr)
    known = binary = std::make_shared<Binary>();
  return binary;
}

Module &moduleOf(Unit &unit) {
  if (registry().loader == 0)
    registry().loader = getpid();
  return unit.module();
}

} // namespace

Kernel &Function::kernel() {
  std::atomic<Kernel *> &loaded = devices[currentOrdinal].loaded;
  if (loaded == nullptr)
    loaded = &moduleOf(*unit).kernel(name);
  return *loaded;
}

Unit &registerUnit(const void *container, std::shared_ptr<Binary> binary) {
  auto unit =
      std::make_shared<Unit>(binary ? std::move(binary) : binaryHolding(container), container);
  const std::scoped_lock lock(registry().mutex);
  return *registry().units.emplace_back(std::move(unit));
}

void registerFunction(Unit &unit, const void *stub, const char *name) {
  auto function = std::make_shared<Function>(unit.shared_from_this(), name);
  const std::scoped_lock lock(registry().mutex);
  registry().functions.emplace(stub, std::move(function));
}

void registerVariable(Unit &unit, const void *shadow, const char *name, bool isReference) {
  auto variable = std::make_shared<Variable>(unit.shared_from_this(), name, isReference);
  const std::scoped_lock lock(registry().mutex);
  registry().variables.emplace(shadow, std::move(variable));
}

void unregisterUnit(Unit &unit) {
  // A forked child can run nothing, and must not wait for locks whose holders it lacks.
  if (registry().loader != 0 && registry().loader != getpid())
    return;
  unit.leaveBinary();
  const std::shared_ptr<Unit> leaving = unit.shared_from_this();
  const auto isItsOwn = [&](const auto &entry) { return entry.second->unit == leaving; };
  const std::scoped_lock lock(registry().mutex);
  std::erase_if(registry().functions, isItsOwn);
  std::erase_if(registry().variables, isItsOwn);
  std::erase(registry().units, leaving);
  ++registry().generation;
}

uint64_t registryGeneration() { return registry().generation; }

std::shared_ptr<Function> findFunction(const void *stub) {
  return findFirst(registry().functions, stub);
}

std::optional<Allocation> findVariable(const void *shadow) {
  const std::shared_ptr<Variable> variable = findFirst(registry().variables, shadow);
  if (variable == nullptr)
    return std::nullopt;
  return moduleOf(*variable->unit).global(variable->name);
}

const void *findVariableNamed(const void *text) {
  const std::shared_lock lock(registry().mutex);
  for (const auto &[shadow, variable] : registry().variables) {
    const std::string &name = variable->name;
    if (isAccessible(text, name.size() + 1, Touch::Read) &&
        std::memcmp(text, name.data(), name.size() + 1) == 0)
      return shadow;
  }
  return nullptr;
}

void resetRegistry() {
  ++registry().generation;
  const std::shared_lock lock(registry().mutex);
  for (const auto &[stub, function] : registry().functions) {
    FunctionOnDevice &settings = function->devices[currentOrdinal];
    settings.maxDynamicSharedBytes = settings.sharedCarveout = FunctionOnDevice::unset;
  }
}

ProgramTarget programTarget() {
  std::shared_lock lock(registry().mutex);
  const std::vector<std::shared_ptr<Unit>> units = registry().units;
  lock.unlock();

  ProgramTarget target = {.warpSize = defaultTarget.warpSize};
  for (const std::shared_ptr<Unit> &unit : units) {
    if (const UnitSignature *signature = unit->signature()) {
      target.warpSize = std::max(target.warpSize, signature->warpSize);
      target.cudaArch = std::max(target.cudaArch, signature->cudaArch);
    }
  }
  if (target.cudaArch == 0)
    target.cudaArch = settings::cudaArch().value_or(defaultTarget.cudaArch);
  return target;
}

bool isForOldToolkit() {
  constexpr uint32_t firstLaterArch = 300;
  if (programTarget().cudaArch < firstLaterArch)
    return true;
  const std::shared_lock lock(registry().mutex);
  return std::ranges::any_of(registry().variables,
                             [](const auto &entry) { return entry.second->isReference; });
}

} // namespace crosslane::cuda
