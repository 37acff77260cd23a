#include "device/tensix/compute/VectorUnit.h"

#include "device/tensix/compute/SfpuFunctions.h"
#include "device/tensix/compute/TileArithmetic.h"
#include "device/tensix/compute/x86/FlushedDenormals.h"
#include "device/tensix/core/Risc.h"

#include <fmt/format.h>

namespace crosslane::tensix {
namespace {

using engine::sfpuLanes;

/// A plain store truncates; the built-in functions round first.
uint32_t stored(uint32_t bits, Precision precision) {
  const uint32_t cut = truncated(flushed(bits), static_cast<unsigned>(precision));
  return precision == Precision::Float16 ? inFloat16Range(cut) : cut;
}

} // namespace

void VectorUnit::init(Risc &risc, engine::SfpuFunction function) {
  if (rowOf(function).needsInit) {
    prepared = function;
    site = &risc.site();
  }
}

void VectorUnit::run(Risc &risc, const engine::SfpuCall &call) {
  const SfpuRow &row = rowOf(call.function);
  if (row.needsInit && (!site || prepared != call.function))
    reportStale(risc, call.function);
  SfpuOperands operands{.parameters = std::to_array(call.parameters)};
  for (size_t i = 0; i < operands.inputs.size(); ++i)
    operands.inputs[i] = &dst.forMath(risc, call.inputs[i]);
  Tile &output = dst.forMath(risc, call.output);

  const FlushedDenormals flushing;
  Tile exact;
  Tile narrow;
  row.compute(exact, operands);
  if (row.givesFloats)
    tensix::narrow(narrow, exact, dst.precision);
  const Tile &result = row.givesFloats ? narrow : exact;
  for (size_t face = 0; face < 4; ++face)
    if (call.faces >> face & 1)
      std::copy_n(&result[face * faceValues], faceValues, &output[face * faceValues]);
}

void VectorUnit::load(Risc &risc, uint32_t vector, uint32_t *lanes) {
  const uint32_t *first = firstLane(risc, vector);
  for (size_t lane = 0; lane < sfpuLanes; ++lane)
    lanes[lane] = first[2 * lane];
}

void VectorUnit::store(Risc &risc, uint32_t vector, const uint32_t *lanes, const uint32_t *mask,
                       bool areFloats) {
  uint32_t *first = firstLane(risc, vector);
  const bool narrows = areFloats && dst.precision != Precision::Float32;
  std::array<uint32_t, sfpuLanes> values;
  for (size_t lane = 0; lane < sfpuLanes; ++lane)
    values[lane] = narrows ? stored(lanes[lane], dst.precision) : lanes[lane];
  for (size_t lane = 0; lane < sfpuLanes; ++lane)
    first[2 * lane] ^= (first[2 * lane] ^ values[lane]) & mask[lane];
}

uint32_t *VectorUnit::firstLane(Risc &risc, uint32_t vector) {
  constexpr uint32_t perTile = tileValues / sfpuLanes;
  return &dst.forMath(risc, vector / perTile)[vector % perTile / 2 * 2 * sfpuLanes + vector % 2];
}

// A warning, since which functions have constants varies with the chip and the release.
void VectorUnit::reportStale(Risc &risc, engine::SfpuFunction wanted) const {
  risc.report([&] {
    const char *name = rowOf(wanted).name;
    Mistake mistake{findings::kind::apiMisuse,
                    fmt::format("no init has set up the vector unit for {}", name),
                    fmt::format("call {}_init first", name), findings::Severity::Warning};
    if (site) {
      mistake.message = fmt::format("stale init: this is {}, but the vector unit is set up for {}",
                                    name, rowOf(prepared).name);
      mistake.notes = {risc.did("last set up", *site)};
    }
    return mistake;
  });
}

} // namespace crosslane::tensix
