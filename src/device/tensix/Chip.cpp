#include "device/tensix/Chip.h"

#include "compiler/TensixAbi.h"
#include "device/tensix/Kernel.h"
#include "device/tensix/check/Findings.h"

namespace crosslane::tensix {

Chip::Chip(const Model &model, uint32_t id)
    : model(model), id(id), windows((model.workers() + 1) * windowBytes, cpu::Access::None),
      firstWindow(reinterpret_cast<std::byte *>(
          cpu::roundUp(reinterpret_cast<uintptr_t>(windows.data()), windowBytes))),
      banks(model.dramBanks * model.dramBankBytes) {
  findingsLog(); // Its first line says that the process is checked.
  for (uint32_t worker = 0; worker < model.workers(); ++worker) {
    const std::span<std::byte> memory = l1(model.coreOfL1Bank(worker));
    cpu::setAccess(memory, cpu::Access::ReadWrite);
    // Each stack runs on into the next area's variables.
    std::byte *area = memory.data() + firstArea;
    cpu::setAccess({area, variablesEnd}, cpu::Access::ReadWrite);
    for (unsigned risc = 0; risc < processorCount; ++risc, area += areaBytes)
      cpu::setAccess({area + stackOffset, areaBytes - stackOffset + variablesEnd},
                     cpu::Access::ReadWrite);
  }
}

Chip::~Chip() = default;

std::span<std::byte> Chip::l1(Coordinate core) const {
  return {firstWindow + (model.indexOf(core) * windowBytes), model.l1Bytes};
}

std::span<std::byte> Chip::dram(uint32_t bank) const {
  return {banks.data() + (bank * model.dramBankBytes), model.dramBankBytes};
}

} // namespace crosslane::tensix
