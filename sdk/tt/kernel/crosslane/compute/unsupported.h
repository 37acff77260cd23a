// The functions that we lack, of the headers that we have. A call is an error that says so.
#pragma once

namespace ckernel {

#define __CROSSLANE_LACKS(name)                                                                    \
  template <auto..., class... Arguments>                                                           \
  __attribute__((unavailable("Crosslane does not support " #name))) int name(Arguments...);
// clang-format off
__CROSSLANE_LACKS(alt_complex_rotate90_tile)
__CROSSLANE_LACKS(cb_get_tile)
__CROSSLANE_LACKS(cb_release_tile)
__CROSSLANE_LACKS(clear_compute_special_value_flags)
__CROSSLANE_LACKS(dbg_halt)
__CROSSLANE_LACKS(dbg_read_dest_acc_row)
__CROSSLANE_LACKS(dbg_unhalt)
__CROSSLANE_LACKS(dropout_tile)
__CROSSLANE_LACKS(get_compute_special_value_flags)
__CROSSLANE_LACKS(i0_tile)
__CROSSLANE_LACKS(i1_tile)
__CROSSLANE_LACKS(matmul_tiles_math)
__CROSSLANE_LACKS(max_reduce_with_indices)
__CROSSLANE_LACKS(pack_rows)
__CROSSLANE_LACKS(reduce_tile_math)
__CROSSLANE_LACKS(sfpu_add_top_row)
__CROSSLANE_LACKS(sfpu_reduce)
__CROSSLANE_LACKS(stochastic_round_tile)
__CROSSLANE_LACKS(tiled_prod_tile)
__CROSSLANE_LACKS(tilizeA_B_dot_product_init)
__CROSSLANE_LACKS(tilizeA_B_reduce_init)
__CROSSLANE_LACKS(topk_local_sort)
__CROSSLANE_LACKS(topk_merge)
__CROSSLANE_LACKS(topk_rebuild)
__CROSSLANE_LACKS(topk_tile_init)
__CROSSLANE_LACKS(unpack_tilize_block)
__CROSSLANE_LACKS(unpack_tilizeA_B_block)
// clang-format on
#undef __CROSSLANE_LACKS

} // namespace ckernel
