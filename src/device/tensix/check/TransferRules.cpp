#include "device/tensix/check/TransferRules.h"

namespace crosslane::tensix {
namespace {

using findings::Severity;

uint64_t addressInBank(const Place &place, const Model &model) {
  return place.endpoint.kind == Endpoint::Kind::Dram ? place.address % model.dramBankBytes
                                                     : place.address;
}

/// The one that holds all of the place, or null.
const Allocation *bufferOf(const Place &place, const Launch &launch) {
  const uint64_t address = addressInBank(place, launch.chip->model);
  const auto found = std::ranges::find_if(launch.allocations, [&](const Allocation &buffer) {
    return buffer.isDram == (place.endpoint.kind == Endpoint::Kind::Dram) &&
           address >= buffer.address &&
           address + place.bytes.size() <= buffer.address + buffer.bytes;
  });
  return found != launch.allocations.end() ? &*found : nullptr;
}

/// The part of an address that is the program's own choice. The rest, a buffer's start or a DRAM
/// page's, is aligned on whichever chip the host allocates it.
uint64_t chosenOffset(const Place &place, const Core &core) {
  if (const Allocation *buffer = bufferOf(place, core.launch)) {
    const uint64_t offset = addressInBank(place, core.model) - buffer->address;
    return buffer->isDram && buffer->stride != 0 ? offset % buffer->stride : offset;
  }
  if (place.core)
    for (const CircularBufferPlace &buffer : place.core->program.buffers)
      if (place.address - buffer.address < buffer.bytes)
        return place.address - buffer.address;
  return place.address;
}

/// The two ends of a transfer, modulo a chip's alignment.
struct Remainders {
  Remainders(const Risc &risc, const Model &model, const Place &from, const Place &to)
      : alignment(from.endpoint.kind == Endpoint::Kind::Dram ? model.dramAlignment
                                                             : Model::l1Alignment),
        chip(model.name) {
    const bool isThisChip = &model == &risc.core.model;
    source = (isThisChip ? from.address : chosenOffset(from, risc.core)) % alignment;
    target = (isThisChip ? to.address : chosenOffset(to, risc.core)) % alignment;
  }

  [[nodiscard]] std::string text() const {
    return fmt::format("{} and {} modulo {} on {}", source, target, alignment, chip);
  }

  uint32_t alignment;
  std::string_view chip;
  uint32_t source;
  uint32_t target;
};

void checkAlignment(Risc &risc, const Place &source, const Place &target) {
  const auto on = [&](const Model &model) { return Remainders(risc, model, source, target); };
  const auto mistake = [&](std::string_view verdict, Severity severity) {
    return Mistake{
        findings::kind::misaligned,
        fmt::format("a transfer from {:#x} to {:#x} {}: the addresses are {}, and {}",
                    source.address, target.address, verdict, on(Model::wormhole).text(),
                    on(Model::blackhole).text()),
        "both must have the same remainder; pad the pages, or read into an aligned place and copy",
        severity};
  };
  if (const Remainders here = on(risc.core.model); here.source != here.target) {
    // tt-metal's examples have moved single words so.
    if (source.bytes.size() == sizeof(uint32_t))
      risc.report([&] { return mistake("is misaligned", Severity::Warning); });
    else
      risc.report([&] { return mistake("is misaligned", Severity::Error); });
  } else if (const Remainders there = on(Model::blackhole);
             source.endpoint.kind == Endpoint::Kind::Dram && there.source != there.target) {
    risc.report([&] { return mistake("would be misaligned on Blackhole", Severity::Warning); });
  }
}

/// Kernels often read more than they use, so only a write is an error.
void checkFarEnd(Risc &risc, const Place &place, bool writes) {
  if (place.core || place.bytes.empty() || bufferOf(place, risc.core.launch))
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
    checkAlignment(risc, transfer.source, transfer.targets.front());
  if (transfer.kind == Transfer::Kind::Read)
    checkFarEnd(risc, transfer.source, false);
  else if (transfer.targets.size() == 1)
    checkFarEnd(risc, transfer.targets.front(), true);
}

} // namespace crosslane::tensix
