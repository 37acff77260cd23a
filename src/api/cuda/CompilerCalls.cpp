// The functions that compiled host code calls without the program asking: registration before main,
// the two halves of `<<<...>>>`, and each use of a `__managed__` variable.
#include "api/cuda/Boundary.h"
#include "api/cuda/Registry.h"

#include <array>
#include <cstdio>
#include <cstdlib>
#include <utility>

namespace crosslane::cuda {
namespace {

struct FatBinaryWrapper {
  uint32_t magic;
  uint32_t version;
  const void *container;
};

/// What stood between `<<<` and `>>>`. They nest, as a launch's arguments may launch too.
struct Configuration {
  dim3 grid;
  dim3 block;
  size_t sharedBytes;
  cudaStream_t stream;
  Configuration *outer;
};

/// It owns the list. A smart pointer would be gone before the program's static destructors run.
thread_local Configuration *innermost = nullptr;

void *loadManagedVariable(const void *shadow) noexcept {
  const OnDevice scope(0);
  try {
    if (const std::optional<Allocation> variable = findVariable(shadow))
      return variable->base;
    reportError("a __managed__ variable is used while its library is not loaded");
  } catch (const std::exception &error) {
    reportError(std::string("a __managed__ variable cannot be loaded: ") + error.what());
  }
  // The caller is an ordinary expression, which can take no error.
  std::fflush(nullptr);
  std::_Exit(EXIT_FAILURE);
}

} // namespace

extern "C" {

Unit *__cudaRegisterFatBinary(const FatBinaryWrapper *wrapper) {
  return &registerUnit(wrapper->container);
}

// Clang passes these more arguments, which repeat what the unit's signature says.
void __cudaRegisterFunction(Unit *unit, const void *stub, const char *name) {
  registerFunction(*unit, stub, name);
}

void __cudaRegisterVar(Unit *unit, const void *shadow, const char *name) {
  registerVariable(*unit, shadow, name, /*isReference=*/false);
}

void __cudaRegisterTexture(Unit *unit, const void *shadow, const char *name) {
  registerVariable(*unit, shadow, name, /*isReference=*/true);
}

void __cudaRegisterSurface(Unit *unit, const void *shadow, const char *name) {
  registerVariable(*unit, shadow, name, /*isReference=*/true);
}

void __cudaRegisterFatBinaryEnd(Unit * /*unit*/) {}

void __cudaUnregisterFatBinary(Unit *unit) { unregisterUnit(*unit); }

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t sharedMem, cudaStream_t stream) {
  return boundary({.name = "<<<...>>>"}, [&] {
    innermost = new Configuration{grid, block, sharedMem, stream, innermost};
  });
}

unsigned __cudaPushCallConfiguration_ptsz(dim3 grid, dim3 block, size_t sharedMem,
                                          cudaStream_t stream) {
  return __cudaPushCallConfiguration(grid, block, sharedMem,
                                     stream == nullptr ? cudaStreamPerThread : stream);
}

cudaError_t __cudaPopCallConfiguration(dim3 *grid, dim3 *block, size_t *sharedMem,
                                       cudaStream_t *stream) {
  // A kernel was called as a function. Its stub goes on regardless, so give it an empty grid.
  Configuration popped = {.grid = dim3(0)};
  const bool isConfigured = innermost != nullptr;
  if (isConfigured) {
    popped = *innermost;
    delete std::exchange(innermost, popped.outer);
  }
  expectChevronLaunch();
  *grid = popped.grid;
  *block = popped.block;
  *sharedMem = popped.sharedBytes;
  *stream = popped.stream;
  return isConfigured ? cudaSuccess : cudaErrorMissingConfiguration;
}

void *__crosslaneManagedAddress(const void *shadow) {
  // Host loops call this for every element, so each thread remembers its last answers.
  struct Answer {
    const void *shadow;
    uint64_t generation;
    void *address;
  };
  constexpr size_t slots = 61;
  thread_local std::array<Answer, slots> answers;

  Answer &answer = answers[reinterpret_cast<uintptr_t>(shadow) % slots];
  const uint64_t generation = registryGeneration();
  if (answer.shadow != shadow || answer.generation != generation)
    answer = {shadow, generation, loadManagedVariable(shadow)};
  return answer.address;
}

} // extern "C"

} // namespace crosslane::cuda
