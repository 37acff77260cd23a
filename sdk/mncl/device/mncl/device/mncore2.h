// MNCL, the kernel language of MN-Core 2. docs/mncore.md describes each builtin.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define NUM_PE 4096

#define MAB __attribute__((address_space(1)))
#define L1BM __attribute__((address_space(2)))
#define L2BM __attribute__((address_space(3)))
#define DRAM __attribute__((address_space(5)))

#ifdef __cplusplus
#define NO_MANGLING extern "C" __attribute__((section("crosslane.entry")))
#else
#define NO_MANGLING __attribute__((section("crosslane.entry")))
#endif

typedef int8_t i8;
typedef int16_t i16;
typedef int32_t i32;
typedef int64_t i64;
typedef uint8_t u8;
typedef uint16_t u16;
typedef uint32_t u32;
typedef uint64_t u64;
typedef _Float16 f16;
typedef float f32;
typedef double f64;

// Tx4 has an element for each of a step's four cycles, and Tx4xN fills their long words.
#define CROSSLANE_VECTOR(element, name, count)                                                     \
  typedef element element##name __attribute__((ext_vector_type(count)))
CROSSLANE_VECTOR(f32, x4, 4);
CROSSLANE_VECTOR(i32, x4, 4);
CROSSLANE_VECTOR(u32, x4, 4);
CROSSLANE_VECTOR(f64, x4, 4);
CROSSLANE_VECTOR(i64, x4, 4);
CROSSLANE_VECTOR(u64, x4, 4);
CROSSLANE_VECTOR(f32, x4x2, 8);
CROSSLANE_VECTOR(i32, x4x2, 8);
CROSSLANE_VECTOR(u32, x4x2, 8);
CROSSLANE_VECTOR(f16, x4x4, 16);
CROSSLANE_VECTOR(i16, x4x4, 16);
CROSSLANE_VECTOR(u16, x4x4, 16);
#undef CROSSLANE_VECTOR

typedef struct bf32x4 {
  f32x4 __inner;
} bf32x4;

typedef struct bf32x4x2 {
  f32x4x2 __inner;
} bf32x4x2;

typedef struct m32x8x8 {
  f32 __inner[8][8];
} m32x8x8;

// With no lines of their own, these are listed and reported at their callers'.
#define CROSSLANE_WRAPPER static inline __attribute__((nodebug))

#ifdef __cplusplus
/// What a malloc gives: as in C, it converts to any pointer into its memory.
#define CROSSLANE_MALLOC(space, name)                                                              \
  extern "C" space void *__crosslane##name(size_t) __asm__(#name);                                 \
  struct CrosslanePointerInto##space {                                                             \
    template <typename T> __attribute__((nodebug)) operator space T *() const {                    \
      return static_cast<space T *>(start);                                                        \
    }                                                                                              \
    space void *start;                                                                             \
  };                                                                                               \
  CROSSLANE_WRAPPER CrosslanePointerInto##space name(size_t longWords) {                           \
    return {__crosslane##name(longWords)};                                                         \
  }
#else
#define CROSSLANE_MALLOC(space, name) space void *name(size_t longWords);
#endif
CROSSLANE_MALLOC(L2BM, __builtin_l2bm_malloc)
CROSSLANE_MALLOC(L1BM, __builtin_l1bm_malloc)
#undef CROSSLANE_MALLOC

#ifdef __cplusplus
extern "C" {
#endif

void __builtin_dram_punicast_l2bm_0(DRAM const void *from, L2BM void *to, size_t pieces);
void __builtin_dram_punicast_l2bm_1(DRAM const void *from, L2BM void *to, size_t pieces);
void __builtin_dram_punicast_upload_0(L2BM const void *from, DRAM void *to, size_t longWords);
void __builtin_dram_punicast_upload_1(L2BM const void *from, DRAM void *to, size_t longWords);
void __builtin_l2bm_distribute(L2BM const void *from, L1BM void *to);
void __builtin_l2bm_gather(L1BM const void *from, L2BM void *to);
void __builtin_l1bm_distribute(L1BM const void *from, void *to);
void __builtin_l1bm_gather(const void *from, L1BM void *to);
void __builtin_scatter(DRAM const void *from, size_t totalBytes, void *to, size_t bytesPerPe);
void __builtin_gather(const void *from, size_t bytesPerPe, DRAM void *to, size_t totalBytes);

CROSSLANE_WRAPPER f32x4x2 __builtin_fzerox8(void) { return 0.0f; }
f32x4x2 __builtin_frelu0x8(f32x4x2 x, f32x4x2 y);

#define CROSSLANE_MATRIX_ACCESS(first)                                                             \
  void __builtin_fmwrite##first(f32x4x2 rows, MAB m32x8x8 *to);                                    \
  f32x4x2 __builtin_fmread##first(MAB const m32x8x8 *from)
CROSSLANE_MATRIX_ACCESS(0);
CROSSLANE_MATRIX_ACCESS(1);
CROSSLANE_MATRIX_ACCESS(2);
CROSSLANE_MATRIX_ACCESS(3);
CROSSLANE_MATRIX_ACCESS(4);
CROSSLANE_MATRIX_ACCESS(5);
CROSSLANE_MATRIX_ACCESS(6);
CROSSLANE_MATRIX_ACCESS(7);
#undef CROSSLANE_MATRIX_ACCESS

f32x4x2 __builtin_fmfma_raw(MAB const m32x8x8 *matrix, f32x4 x, f32x4x2 y);
f32x4x2 __builtin_fmmul_raw(MAB const m32x8x8 *matrix, f32x4 x);
f32x4x2 __crosslane_block_floats(f32x4x2 x);

CROSSLANE_WRAPPER bf32x4x2 __builtin_fbfnx8(f32x4x2 x) {
  const bf32x4x2 blocks = {__crosslane_block_floats(x)};
  return blocks;
}

CROSSLANE_WRAPPER bf32x4 __builtin_fbfnx4(f32x4 x) {
  const bf32x4 blocks = {__crosslane_block_floats(x.s00112233).odd};
  return blocks;
}

CROSSLANE_WRAPPER f32x4x2 __builtin_fmfma(MAB const m32x8x8 *matrix, f32x4 x, f32x4x2 y) {
  return __builtin_fmfma_raw(matrix, __builtin_fbfnx4(x).__inner, y);
}

CROSSLANE_WRAPPER f32x4x2 __builtin_fmmul(MAB const m32x8x8 *matrix, f32x4 x) {
  return __builtin_fmmul_raw(matrix, __builtin_fbfnx4(x).__inner);
}

CROSSLANE_WRAPPER void __builtin_matrix_loadf32(const f32x4x2 *from, MAB m32x8x8 *to) {
  __builtin_fmwrite0(__crosslane_block_floats(from[0]), to);
  __builtin_fmwrite4(__crosslane_block_floats(from[1]), to);
}
#undef CROSSLANE_WRAPPER

// Crosslane's own.
int printf(const char *format, ...);
int crosslane_printf_pe(int pe, const char *format, ...);
int crosslane_printf_all(const char *format, ...);
int crosslane_pe_index(void);

// The vendor has these. Any other name is an error too, as an unknown builtin.
#define CROSSLANE_UNKNOWN(name)                                                                    \
  void *__builtin_##name(...) __attribute__((                                                      \
      unavailable("its signature is not public, so Crosslane does not support it")))
CROSSLANE_UNKNOWN(dram_malloc);
CROSSLANE_UNKNOWN(l2bm_unicast0);
CROSSLANE_UNKNOWN(l2bm_unicast1);
CROSSLANE_UNKNOWN(l2bm_unicast2);
CROSSLANE_UNKNOWN(l2bm_unicast3);
CROSSLANE_UNKNOWN(l2bm_unicast4);
CROSSLANE_UNKNOWN(l2bm_unicast5);
CROSSLANE_UNKNOWN(l2bm_unicast6);
CROSSLANE_UNKNOWN(l2bm_unicast7);
CROSSLANE_UNKNOWN(matrix_loadf32_with_bf);
CROSSLANE_UNKNOWN(matmulf32);
CROSSLANE_UNKNOWN(gmmul);
CROSSLANE_UNKNOWN(gmmul_bpf);
CROSSLANE_UNKNOWN(ffminx8);
CROSSLANE_UNKNOWN(ffmaxx8);
CROSSLANE_UNKNOWN(ffminx4);
CROSSLANE_UNKNOWN(ffmaxx4);
CROSSLANE_UNKNOWN(dfminx4);
CROSSLANE_UNKNOWN(lzerox4);
CROSSLANE_UNKNOWN(lincx4);
CROSSLANE_UNKNOWN(debug_store_current_mask);
#undef CROSSLANE_UNKNOWN

#ifdef __cplusplus
}
#endif
