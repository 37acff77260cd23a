// The functions that compute kernels call.
#include "device/tensix/compute/Coprocessor.h"
#include "device/tensix/compute/TileArithmetic.h"
#include "device/tensix/core/Core.h"

#include <crosslane/tt/compute_calls.h>

namespace crosslane::engine {
namespace {

using tensix::Risc;

[[gnu::always_inline]] inline tensix::Coprocessor &units() {
  return *Risc::current().core.coprocessor;
}

[[gnu::always_inline]] inline tensix::CircularBuffer &bufferAt(uint32_t index) {
  return Risc::current().core.buffer(Risc::current(), index);
}

tensix::Converter &converterOf(Port port) {
  if (port == Port::Packer)
    return units().packer.converter;
  return port == Port::SrcA ? units().unpacker.srcA : units().unpacker.srcB;
}

} // namespace

extern "C" {

void crosslane_tt_refuse_small_tiles() {
  Risc::current().fail({findings::kind::apiMisuse,
                        "Crosslane does not support tiles of other than four whole faces",
                        "leave face_r_dim at 16 and num_faces at 4"});
}

void crosslane_tt_configure(Port port, uint32_t buffer, uint32_t old) {
  converterOf(port).configure(Risc::current(), buffer, old);
}

void crosslane_tt_configure_if_unset(Port port, uint32_t buffer) {
  if (!converterOf(port).isSet())
    crosslane_tt_configure(port, buffer, noBuffer);
}

void crosslane_tt_unpack(uint32_t bufferA, uint32_t tileA, uint32_t bufferB, uint32_t tileB) {
  units().unpacker.unpack(Risc::current(), bufferA, tileA, bufferB, tileB);
}

void crosslane_tt_unpack_rows(uint32_t buffer, uint32_t tile, uint32_t width) {
  units().unpacker.unpackRows(Risc::current(), buffer, tile, width);
}

void crosslane_tt_acquire_dst() { units().dst.acquire(Risc::current()); }
void crosslane_tt_commit_dst() { units().dst.commit(Risc::current()); }
void crosslane_tt_wait_dst() { units().dst.wait(Risc::current()); }
void crosslane_tt_release_dst() { units().dst.release(Risc::current()); }

void crosslane_tt_init_math(Mode mode, uint32_t options) {
  units().matrixUnit.setup.init(Risc::current(), mode, options);
}

void crosslane_tt_uninit_layout() { units().matrixUnit.setup.uninitLayout(); }

void crosslane_tt_math(Mode mode, uint32_t dst, uint32_t row) {
  units().matrixUnit.run(Risc::current(), mode, dst, row);
}

void crosslane_tt_reduce(Reduction reduction, bool takesMaximum, uint32_t dst) {
  units().matrixUnit.reduce(Risc::current(), reduction, takesMaximum, dst);
}

void crosslane_tt_transpose_dst(uint32_t dst) {
  tensix::transpose(units().dst.forMath(Risc::current(), dst), SwapsFaces | TransposesFaces);
}

void crosslane_tt_init_sfpu(SfpuFunction function) {
  units().vectorUnit.init(Risc::current(), function);
}

void crosslane_tt_sfpu(const SfpuCall *call) { units().vectorUnit.run(Risc::current(), *call); }

void crosslane_tt_load_lanes(uint32_t vector, void *lanes) {
  units().vectorUnit.load(Risc::current(), vector, static_cast<uint32_t *>(lanes));
}

void crosslane_tt_store_lanes(uint32_t vector, const void *lanes, const void *mask,
                              bool areFloats) {
  units().vectorUnit.store(Risc::current(), vector, static_cast<const uint32_t *>(lanes),
                           static_cast<const uint32_t *>(mask), areFloats);
}

void crosslane_tt_reset_packer() { units().packer.options = {}; }
void crosslane_tt_set_pack_relu(uint32_t setting) { units().packer.options.relu = setting; }

void crosslane_tt_set_pack_accumulation(bool accumulates) {
  units().packer.options.accumulates = accumulates;
}

void crosslane_tt_set_pack_mask(Reduction reduction) {
  units().packer.options.mask = reduction;
  units().packer.options.maskSite = &Risc::current().site();
}

void crosslane_tt_set_pack_untilizing(bool untilizes) {
  units().packer.options.untilizeSite = untilizes ? &Risc::current().site() : nullptr;
}

void crosslane_tt_pack_next(uint32_t dst, uint32_t buffer) {
  crosslane_tt_pack_at(dst, buffer, bufferAt(buffer).packedTiles++);
}

void crosslane_tt_pack_at(uint32_t dst, uint32_t buffer, uint32_t tile) {
  units().packer.checkUntilizing(Risc::current(), false);
  units().packer.pack(Risc::current(), dst, bufferAt(buffer), tile);
}

void crosslane_tt_pack_next_rows(uint32_t dst, uint32_t buffer, uint32_t tile, uint32_t width) {
  tensix::CircularBuffer &output = bufferAt(buffer);
  units().packer.packRows(Risc::current(), dst, output, output.packedTiles++ - tile, tile, width);
}

void crosslane_tt_pack_rows_at(uint32_t dst, uint32_t buffer, uint32_t tile, uint32_t width) {
  units().packer.checkUntilizing(Risc::current(), true);
  units().packer.packRows(Risc::current(), dst, bufferAt(buffer), 0, tile, width);
}
}

} // namespace crosslane::engine
