#include "support/InstructionSets.h"

#include <algorithm>
#include <cpuid.h>

namespace crosslane {
namespace {

constexpr InstructionSet instructionSets[] = {
    {"avx512", "x86-64-v4", 16, 32, true, true},
    {"avx2", "x86-64-v3", 8, 16, true, false},
    {"sse4", "x86-64-v2", 4, 16, false, false},
};

bool hasAvx2() {
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
         __builtin_cpu_supports("bmi2");
}

bool hasAvx512() {
  return __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") &&
         __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512cd");
}

} // namespace

std::span<const InstructionSet> hostInstructionSets() {
  __builtin_cpu_init();
  return std::span(instructionSets).last(1 + (hasAvx2() ? 1 : 0) + (hasAvx512() ? 1 : 0));
}

const InstructionSet *findInstructionSet(std::string_view name) {
  const auto *found = std::ranges::find(instructionSets, name, &InstructionSet::name);
  return found != std::end(instructionSets) ? found : nullptr;
}

bool hostGathersQuickly() { return !__builtin_cpu_is("amd"); }

unsigned hostProcessorSignature() {
  unsigned signature = 0;
  unsigned unused = 0;
  __get_cpuid(1, &signature, &unused, &unused, &unused);
  return signature;
}

} // namespace crosslane
