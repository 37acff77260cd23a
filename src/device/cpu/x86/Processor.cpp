#include "device/cpu/Processor.h"

#include <array>
#include <bit>
#include <cpuid.h>
#include <pmmintrin.h>
#include <ucontext.h>

namespace crosslane::cpu {

std::string processorName() {
  constexpr unsigned firstBrandLeaf = 0x80000002;
  std::array<unsigned, 13> words{};
  for (size_t leaf = 0; leaf < 3; ++leaf) {
    unsigned *part = &words[4 * leaf];
    __cpuid(firstBrandLeaf + leaf, part[0], part[1], part[2], part[3]);
  }
  std::string name = reinterpret_cast<const char *>(words.data());
  name.erase(0, name.find_first_not_of(' '));
  name.erase(name.find_last_not_of(' ') + 1);
  return name;
}

void setKernelFloatingPointMode(bool flushDenormals) {
  _mm_setcsr(_MM_MASK_MASK | (flushDenormals ? _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON : 0));
}

const void *interruptedInstruction(const void *signalContext) {
  const mcontext_t &registers = static_cast<const ucontext_t *>(signalContext)->uc_mcontext;
  return std::bit_cast<const void *>(registers.gregs[REG_RIP]);
}

bool faultedOnWrite(const void *signalContext) {
  constexpr greg_t writeBit = 2;
  return (static_cast<const ucontext_t *>(signalContext)->uc_mcontext.gregs[REG_ERR] & writeBit) !=
         0;
}

} // namespace crosslane::cpu
