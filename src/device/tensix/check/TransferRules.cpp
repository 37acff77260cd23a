#include "device/tensix/check/TransferRules.h"

namespace crosslane::tensix {
namespace {

using findings::Severity;

void checkAlignment(Risc &risc, const Transfer &transfer, const Place &target) {
  const Place &source = transfer.source;
  const auto alignmentOn = [&](const Model &model) {
    return source.endpoint.kind == Endpoint::Kind::Dram ? model.dramAlignment : Model::l1Alignment;
  };
  const auto failsOn = [&](const Model &model) {
    return (source.address - target.address) % alignmentOn(model) != 0;
  };
  const auto describeOn = [&](const Model &model) {
    const uint32_t alignment = alignmentOn(model);
    return fmt::format("{} and {} modulo {} on {}", source.address % alignment,
                       target.address % alignment, alignment, model.name);
  };
  const auto mistake = [&](Severity severity) {
    return Mistake{
        findings::kind::misaligned,
        fmt::format("a transfer from {:#x} to {:#x} {}: the addresses are {}, and {}",
                    source.address, target.address,
                    severity == Severity::Error ? "is misaligned"
                                                : "would be misaligned on Blackhole",
                    describeOn(Model::wormhole), describeOn(Model::blackhole)),
        "both must have the same remainder; pad the pages, or read into an aligned place and copy",
        severity};
  };
  if (failsOn(risc.core.model))
    risc.report([&] { return mistake(Severity::Error); });
  else if (failsOn(Model::blackhole))
    risc.report([&] { return mistake(Severity::Warning); });
}

bool isInBuffer(const Place &place, const Launch &launch) {
  const bool isDram = place.endpoint.kind == Endpoint::Kind::Dram;
  const uint64_t address =
      isDram ? place.address % launch.chip->model.dramBankBytes : place.address;
  return std::ranges::any_of(launch.allocations, [&](const Allocation &buffer) {
    return buffer.isDram == isDram && address >= buffer.address &&
           address + place.bytes.size() <= buffer.address + buffer.bytes;
  });
}

/// Kernels often read more than they use, so only a write is an error.
void checkFarEnd(Risc &risc, const Place &place, bool writes) {
  if (place.core || place.bytes.empty() || place.endpoint.kind == Endpoint::Kind::Other ||
      isInBuffer(place, risc.core.launch))
    return;
  risc.report([&] {
    const bool isDram = place.endpoint.kind == Endpoint::Kind::Dram;
    return Mistake{
        findings::kind::outOfBounds,
        fmt::format("a NoC {} of {} bytes {} {}, {}", writes ? "write" : "read", place.bytes.size(),
                    writes ? "goes to" : "comes from", describe(place, risc.core),
                    isDram ? "which no one buffer holds"
                           : "which is in no buffer, on a core that the program does not use"),
        "check the page's index and size, and that coordinates come from "
        "worker_core_from_logical_core",
        writes ? Severity::Error : Severity::Warning};
  });
}

} // namespace

void checkTransfer(Risc &risc, const Transfer &transfer) {
  if (transfer.targets.empty())
    return;
  if (transfer.source.bytes.data() && !transfer.source.bytes.empty())
    checkAlignment(risc, transfer, transfer.targets.front());
  if (transfer.kind == Transfer::Kind::Read)
    checkFarEnd(risc, transfer.source, false);
  else if (transfer.targets.size() == 1)
    checkFarEnd(risc, transfer.targets.front(), true);
}

} // namespace crosslane::tensix
