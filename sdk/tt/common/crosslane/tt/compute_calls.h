// What a compute kernel asks of the runtime. Each call is for one of the three TRISCs.
#pragma once

#include <cstdint>

namespace crosslane::engine {

/// In place of a circular buffer.
constexpr std::uint32_t noBuffer = ~0U;

/// What converts between a circular buffer's format and the registers'.
enum class Port : std::uint8_t { SrcA, SrcB, Packer };

enum class Operation : std::uint8_t {
  None,
  Copy,
  Transpose,
  Tilize,
  Untilize,
  Add,
  Subtract,
  Multiply,
  Matmul,
  Reduce
};

/// Which part of SrcB stands for all of it.
enum class Broadcast : std::uint8_t { None, Column, Row, Scalar };
/// Which operand comes from DST.
enum class Reuse : std::uint8_t { None, AsSrcA, AsSrcB };
/// What is folded into one value.
enum class Reduction : std::uint8_t { None, EachRow, EachColumn, All };

/// What an init prepares the matrix unit for, and what an operation needs.
struct Mode {
  Operation operation = Operation::None;
  Broadcast broadcast = Broadcast::None;
  Reuse reuse = Reuse::None;
};

/// What only an init can choose.
enum InitOption : std::uint32_t { SwapsFaces = 1, TransposesFaces = 2, Accumulates = 4 };

enum class SfpuFunction : std::uint16_t {
#define SFPU(form, name, ...) name,
#include "sfpu_functions.def"
};

/// The tiles of DST that a function of the vector unit works on, and its scalars.
struct SfpuCall {
  SfpuFunction function;
  /// A bit for each.
  std::uint8_t faces;
  std::uint32_t output;
  std::uint32_t inputs[3];
  std::uint32_t parameters[3];
};

constexpr unsigned sfpuLanes = 32;

extern "C" {

// Any TRISC.
[[noreturn]] void crosslane_tt_refuse_small_tiles();

// UNPACK, or for Port::Packer, PACK. Nothing changes if `old` has the format of `buffer`.
void crosslane_tt_configure(Port port, std::uint32_t buffer, std::uint32_t old);
void crosslane_tt_configure_if_unset(Port port, std::uint32_t buffer);

// UNPACK.
void crosslane_tt_unpack(std::uint32_t bufferA, std::uint32_t tileA, std::uint32_t bufferB,
                         std::uint32_t tileB);
/// Gathers a tile from rows that are `width` tiles long.
void crosslane_tt_unpack_rows(std::uint32_t buffer, std::uint32_t tile, std::uint32_t width);

// MATH.
void crosslane_tt_acquire_dst();
void crosslane_tt_commit_dst();
void crosslane_tt_init_math(Mode mode, std::uint32_t options);
/// Undoes what the inits of tilize and untilize do to the unpackers.
void crosslane_tt_uninit_layout();
/// `row` is the one that Broadcast::Row takes.
void crosslane_tt_math(Mode mode, std::uint32_t dst, std::uint32_t row);
void crosslane_tt_reduce(Reduction reduction, bool takesMaximum, std::uint32_t dst);
void crosslane_tt_transpose_dst(std::uint32_t dst);
void crosslane_tt_init_sfpu(SfpuFunction function);
void crosslane_tt_sfpu(const SfpuCall *call);
/// `vector` counts from the start of DST's tile 0. `mask` has a word for each lane.
void crosslane_tt_load_lanes(std::uint32_t vector, void *lanes);
void crosslane_tt_store_lanes(std::uint32_t vector, const void *lanes, const void *mask,
                              bool areFloats);

// PACK.
void crosslane_tt_wait_dst();
void crosslane_tt_release_dst();
void crosslane_tt_reset_packer();
/// The low half is a ReluType, and the high half a threshold.
void crosslane_tt_set_pack_relu(std::uint32_t setting);
void crosslane_tt_set_pack_accumulation(bool accumulates);
/// The packer writes zeros for all but the reduction's results.
void crosslane_tt_set_pack_mask(Reduction reduction);
void crosslane_tt_set_pack_untilizing(bool untilizes);
void crosslane_tt_pack_next(std::uint32_t dst, std::uint32_t buffer);
void crosslane_tt_pack_at(std::uint32_t dst, std::uint32_t buffer, std::uint32_t tile);
/// Scatters a tile over rows that are `width` tiles long. The first form writes after what has been
/// packed since the last push, and the second from the buffer's back.
void crosslane_tt_pack_next_rows(std::uint32_t dst, std::uint32_t buffer, std::uint32_t tile,
                                 std::uint32_t width);
void crosslane_tt_pack_rows_at(std::uint32_t dst, std::uint32_t buffer, std::uint32_t tile,
                               std::uint32_t width);
}

} // namespace crosslane::engine
