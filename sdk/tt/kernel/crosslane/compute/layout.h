// Between tiles and rows. The functions for blocks take and give back DST by themselves.
#pragma once

#include "copy.h"
#include "pack.h"
#include "registers.h"

__CROSSLANE_BEGIN
namespace ckernel {

inline void tilize_init_short(uint32_t, uint32_t, uint32_t = 16) {
  __engine::prepare({__engine::Operation::Tilize});
}

/// A full init until 2025 and a short one since, so it sets the formats that it names.
inline void tilize_init(uint32_t input, uint32_t width, uint32_t output = 16) {
  __engine::configureSrcA(input);
  UNPACK((__engine::crosslane_tt_configure_if_unset(__engine::Port::SrcB, input)));
  __engine::configurePacker(output);
  tilize_init_short(input, width);
}

inline void tilize_init_short_with_dt(uint32_t old, uint32_t input, uint32_t width, uint32_t = 16) {
  __engine::configureSrcA(input, old);
  tilize_init_short(input, width);
}

inline void tilize_uninit(uint32_t, uint32_t = 16) {
  MATH((__engine::crosslane_tt_uninit_layout()));
}

inline void tilize_uninit_with_dt(uint32_t old = 0, uint32_t input = 1, uint32_t = 16) {
  tilize_uninit(old);
  __engine::configureSrcA(input, old);
}

template <bool isOutOfOrder>
void __tilize(uint32_t input, uint32_t width, uint32_t output, uint32_t firstIn,
              uint32_t firstOut) {
  for (uint32_t i = 0; i < width; ++i) {
    acquire_dst();
    UNPACK((__engine::crosslane_tt_unpack_rows(input, firstIn + i, width)));
    MATH((__engine::crosslane_tt_math({__engine::Operation::Tilize}, 0, 0)));
    pack_tile<isOutOfOrder>(0, output, firstOut + i);
    release_dst();
  }
}

inline void tilize_block(uint32_t input, uint32_t width, uint32_t output) {
  __tilize<false>(input, width, output, 0, 0);
}

inline void tilize_block(uint32_t input, uint32_t width, uint32_t output, uint32_t firstIn,
                         uint32_t firstOut = 0) {
  __tilize<true>(input, width, output, firstIn, firstOut);
}

inline void fast_tilize_init(uint32_t input, uint32_t width, uint32_t) {
  tilize_init_short(input, width);
}

inline void fast_tilize_init_with_dt(uint32_t input, uint32_t width, uint32_t) {
  reconfig_data_format(input, input);
  tilize_init_short(input, width);
}

inline void fast_tilize_uninit(uint32_t input, uint32_t) { tilize_uninit(input); }

inline void fast_tilize_block(uint32_t input, uint32_t width, uint32_t output, uint32_t firstIn = 0,
                              uint32_t firstOut = 0) {
  tilize_block(input, width, output, firstIn, firstOut);
}

inline void untilize_init_short(uint32_t) { __engine::prepare({__engine::Operation::Untilize}); }

inline void untilize_init(uint32_t input, uint32_t output) {
  __engine::startUp(input, input, output);
  untilize_init_short(input);
}

/// A full init for CB 16 in 2024, and a short one since 2025.
inline void untilize_init(uint32_t input) {
  UNPACK((__engine::crosslane_tt_configure_if_unset(__engine::Port::SrcA, input)));
  PACK((__engine::crosslane_tt_configure_if_unset(__engine::Port::Packer, 16)));
  untilize_init_short(input);
}

inline void untilize_uninit(uint32_t input) { tilize_uninit(input); }

template <int = 1> void untilize_block(uint32_t input, uint32_t width, uint32_t output) {
  for (uint32_t i = 0; i < width; ++i) {
    acquire_dst();
    __engine::operate({__engine::Operation::Untilize}, input, i, __engine::noBuffer, 0, 0);
    PACK((__engine::crosslane_tt_pack_next_rows(0, output, i, width)));
    release_dst();
  }
}

template <uint32_t blockWidth = 8, uint32_t width = blockWidth, bool isNarrow = false,
          uint32_t rowValues = TILE_C_DIM>
void pack_untilize_dest_init(uint32_t output, uint32_t faceRows = 16, uint32_t faces = 4) {
  static_assert(!isNarrow, "Crosslane does not support narrow rows");
  __engine::requireWholeTiles(faceRows, faces);
  __engine::configurePacker(output);
  PACK((__engine::crosslane_tt_set_pack_untilizing(true)));
}

template <uint32_t blockWidth = 8, uint32_t width = blockWidth, bool isDiagonal = false,
          bool isNarrow = false, uint32_t rowValues = TILE_C_DIM>
void pack_untilize_dst_init_short(uint32_t output, uint32_t faceRows = 16, uint32_t faces = 4) {
  pack_untilize_dest_init<blockWidth, width, isNarrow>(output, faceRows, faces);
}

template <uint32_t blockWidth = 8, uint32_t width = blockWidth>
void pack_untilize_init_short(uint32_t input, uint32_t output) {
  copy_tile_init(input);
  pack_untilize_dest_init<blockWidth, width>(output);
}

/// A full init until 2025, and a short one since.
template <uint32_t blockWidth = 8, uint32_t width = blockWidth>
void pack_untilize_init(uint32_t input, uint32_t output) {
  __engine::configureSrcA(input);
  pack_untilize_init_short<blockWidth, width>(input, output);
}

inline void pack_untilize_uninit(uint32_t = 16) {
  PACK((__engine::crosslane_tt_set_pack_untilizing(false)));
}

inline void __packRows(uint32_t firstDst, uint32_t output, uint32_t firstTile, uint32_t count,
                       uint32_t width) {
  for (uint32_t i = 0; i < count; ++i) {
    PACK((__engine::crosslane_tt_pack_rows_at(firstDst + i, output, firstTile + i, width)));
  }
}

template <uint32_t blockWidth = 8, uint32_t width = blockWidth, bool isDiagonal = false,
          bool isNarrow = false, uint32_t rowValues = TILE_C_DIM, uint32_t firstDst = 0>
void pack_untilize_dest(uint32_t output, uint32_t height = 1, uint32_t block = 0,
                        uint32_t faceRows = 16, uint32_t faces = 4, uint32_t dstOffset = 0) {
  static_assert(!isDiagonal && !isNarrow, "Crosslane does not support diagonals or narrow rows");
  __engine::requireWholeTiles(faceRows, faces);
  for (uint32_t row = 0; row < height; ++row)
    __packRows(firstDst + dstOffset + row * blockWidth, output, row * width + block * blockWidth,
               blockWidth, width);
}

template <uint32_t blockWidth = 8, uint32_t width = blockWidth, bool isDiagonal = false,
          bool isNarrow = false, uint32_t rowValues = TILE_C_DIM>
void pack_untilize_dst(uint32_t output, uint32_t height = 1, uint32_t block = 0,
                       uint32_t faceRows = 16, uint32_t faces = 4) {
  pack_untilize_dest<blockWidth, width, isDiagonal, isNarrow>(output, height, block, faceRows,
                                                              faces);
}

template <uint32_t blockWidth = 8, uint32_t width = blockWidth>
void pack_untilize_block(uint32_t input, uint32_t height, uint32_t output, uint32_t block = 0) {
  for (uint32_t row = 0; row < height; ++row) {
    acquire_dst();
    copy_block_matmul_partials(input, row * blockWidth, 0, blockWidth);
    __packRows(0, output, row * width + block * blockWidth, blockWidth, width);
    release_dst();
  }
}

} // namespace ckernel
__CROSSLANE_END
