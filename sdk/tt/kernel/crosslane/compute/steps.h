// The steps that the API's functions are made of. Each TRISC's build keeps only its own share.
#pragma once

#include "types.h"

#include <crosslane/tt/compute_calls.h>

__CROSSLANE_BEGIN
namespace crosslane::engine {

inline void configureSrcA(uint32_t buffer, uint32_t old = noBuffer) {
  UNPACK((crosslane_tt_configure(Port::SrcA, buffer, old)));
}

inline void configureSrcB(uint32_t buffer, uint32_t old = noBuffer) {
  UNPACK((crosslane_tt_configure(Port::SrcB, buffer, old)));
}

inline void configurePacker(uint32_t buffer, uint32_t old = noBuffer) {
  PACK((crosslane_tt_configure(Port::Packer, buffer, old)));
}

/// What a full init does, and a short one leaves out.
inline void startUp(uint32_t srcA, uint32_t srcB, uint32_t output) {
  configureSrcA(srcA);
  configureSrcB(srcB);
  configurePacker(output);
  MATH((crosslane_tt_uninit_layout()));
  PACK((crosslane_tt_reset_packer()));
}

inline void prepare(Mode mode, uint32_t options = 0) {
  MATH((crosslane_tt_init_math(mode, options)));
}

inline void operate(Mode mode, uint32_t bufferA, uint32_t tileA, uint32_t bufferB, uint32_t tileB,
                    uint32_t dst, uint32_t row = 0) {
  UNPACK((crosslane_tt_unpack(bufferA, tileA, bufferB, tileB)));
  MATH((crosslane_tt_math(mode, dst, row)));
}

inline void requireWholeTiles(uint32_t faceRows, uint32_t faces) {
  if (faceRows != 16 || faces != 4)
    crosslane_tt_refuse_small_tiles();
}

template <ckernel::EltwiseBinaryType type> constexpr Operation operationOf() {
  using namespace ckernel;
  static_assert(type == ELWADD || type == ELWSUB || type == ELWMUL,
                "the matrix unit only adds, subtracts and multiplies");
  return type == ELWADD   ? Operation::Add
         : type == ELWSUB ? Operation::Subtract
                          : Operation::Multiply;
}

} // namespace crosslane::engine

namespace ckernel {
namespace __engine = crosslane::engine;
}
__CROSSLANE_END
