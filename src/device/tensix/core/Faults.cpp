#include "device/tensix/core/Faults.h"

#include "compiler/Compiler.h"
#include "device/cpu/running/FaultHandler.h"
#include "device/tensix/check/Findings.h"
#include "device/tensix/core/Core.h"
#include "device/tensix/core/Program.h"

#include <csignal>

namespace crosslane::tensix {
namespace {

/// The handler loads the compiler, to find the line.
constexpr size_t signalStackBytes = size_t{1} << 20;

Mistake mistakeFor(const Risc &risc, int signal, const void *pointer) {
  if (signal == SIGILL || signal == SIGFPE)
    return {findings::kind::apiMisuse, "the kernel has reached a trap, or undefined behaviour"};
  const uint64_t address =
      reinterpret_cast<uintptr_t>(pointer) - reinterpret_cast<uintptr_t>(risc.core.l1.data());
  if (address >= windowBytes)
    return {findings::kind::outOfBounds, "the kernel uses a null or wild pointer",
            "an address in L1 has 32 bits; a NoC address is no pointer"};
  if (address - firstArea < processorCount * areaBytes)
    return {findings::kind::outOfBounds, "the kernel has overrun its stack or its variables",
            "a RISC has a few KiB for both; keep large data in L1"};
  return {findings::kind::outOfBounds,
          fmt::format("{:#x} is outside L1, which ends at {:#x}", address, risc.core.l1.size()),
          "DRAM is reached only over the NoC, and the hardware's registers are not modelled"};
}

findings::Location locate(const Risc &risc, const void *instruction) {
  const cpu::Image &image = risc.program.image;
  if (const std::optional<uint64_t> offset = image.textOffset(instruction)) {
    const SourceLine line = loadCompiler().locate(image.object(), *offset);
    if (line.line != 0)
      return {.label = "reached by " + risc.name(),
              .places = {{.file = line.file, .line = line.line}}};
  }
  if (risc.context.site)
    return risc.did("the last call before it, made", risc.site());
  return {.label = "in " + risc.name(), .places = {{.file = risc.program.path}}};
}

void onFault(int signal, const void *address, const void *instruction) {
  if (Risc *risc = Risc::running())
    risc->failAt(locate(*risc, instruction), mistakeFor(*risc, signal, address));
}

} // namespace

FaultCatching::FaultCatching() {
  cpu::catchFaults(onFault);
  stack_t alternate{};
  sigaltstack(nullptr, &alternate);
  if ((alternate.ss_flags & SS_DISABLE) == 0)
    return;
  signalStack = cpu::Mapping(signalStackBytes);
  alternate = {.ss_sp = signalStack.data(), .ss_flags = 0, .ss_size = signalStack.size()};
  sigaltstack(&alternate, nullptr);
}

FaultCatching::~FaultCatching() {
  const stack_t none{.ss_flags = SS_DISABLE};
  if (signalStack.data())
    sigaltstack(&none, nullptr);
}

} // namespace crosslane::tensix
