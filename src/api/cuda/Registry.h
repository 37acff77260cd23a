// The translation units of the program and its libraries, and which kernel or variable each of
// their host addresses stands for. Registering only takes note: a unit is loaded when first used.
#pragma once

#include "api/cuda/Devices.h"
#include "runtime/Module.h"

#include <atomic>
#include <memory>
#include <optional>
#include <string>

namespace crosslane::cuda {

class Unit;
struct Binary;

/// What a device has of a kernel, and what the program has set for it there.
struct FunctionOnDevice {
  static constexpr int unset = -1;

  std::atomic<Kernel *> loaded = nullptr;
  std::atomic<int> maxDynamicSharedBytes = unset;
  std::atomic<int> sharedCarveout = unset;
};

struct Function {
  /// For the current device. Loads the kernel's unit if need be.
  Kernel &kernel();

  std::shared_ptr<Unit> unit;
  std::string name;
  ForEachDevice<FunctionOnDevice> devices;
};

/// The unit lives until it is unregistered. By default its binary is the one that holds it.
Unit &registerUnit(const void *container, std::shared_ptr<Binary> binary = nullptr);
void registerFunction(Unit &unit, const void *stub, const char *name);
/// A reference is a `texture<>` or a `surface<>`.
void registerVariable(Unit &unit, const void *shadow, const char *name, bool isReference);
void unregisterUnit(Unit &unit);

/// Changes whenever an address may have stopped meaning what it did.
uint64_t registryGeneration();

/// Null if `stub` is no kernel's.
std::shared_ptr<Function> findFunction(const void *stub);

/// Loads the variable's unit if need be.
std::optional<Allocation> findVariable(const void *shadow);

/// The address that stands for the variable whose name is at `text`, or null.
const void *findVariableNamed(const void *text);

/// After the current device's reset, which forgets kernels' attributes and may move variables.
void resetRegistry();

/// What the program's kernels were compiled for. The device describes itself to match.
struct ProgramTarget {
  uint32_t warpSize = 0;
  uint32_t cudaArch = 0;
};

/// The greatest of each among the registered units.
ProgramTarget programTarget();

/// Whether the release of CUDA that we stand for could not have built the program: it is for
/// compute capability 2, or declares a reference.
bool isForOldToolkit();

} // namespace crosslane::cuda
