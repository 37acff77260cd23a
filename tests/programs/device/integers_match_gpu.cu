// Integer, bit and packed intrinsics give a GPU's results.
#include "recorded.h"

struct Bits {
  __device__ static void run(const Operands &in, Recorder &recorder) {
    const auto [a, b, c] = in.words;
    const auto [l, m] = in.longs;
    RECORDED(0x809206a6, __popc(a), __popcll(l), __brev(a), __brevll(l));
    RECORDED(0x1732d3a7, __clz(a), __clzll(l), __ffs(a), __ffsll(l));
    RECORDED(0x6171c5c1, __fns(a, b % 32, int(c % 19) - 9));
    RECORDED(0x69de87a0, __nv_bswap16(a), __nv_bswap32(a), __nv_bswap64(l));
    RECORDED(0xb2a1ac46, __byte_perm(a, b, c), __byte_perm(a, b, 0x5140));
    RECORDED(0xa237a65f, __funnelshift_l(a, b, c), __funnelshift_r(a, b, c));
    RECORDED(0xbeb2fa72, __funnelshift_lc(a, b, c % 40), __funnelshift_rc(a, b, c % 40));
    RECORDED(0x74fa44d2, __mul24(a, b), __umul24(a, b));
    RECORDED(0x2fce07fc, __mulhi(a, b), __umulhi(a, b), __mul64hi(l, m), __umul64hi(l, m));
    RECORDED(0x7a7214b9, __sad(a, b, c), __usad(a, b, c));
    RECORDED(0x633293a8, __hadd(int(a), int(b)), __rhadd(a, b), __uhadd(a, b), __urhadd(a, b));
  }
};

#define SIZES(name, ...) name##2(__VA_ARGS__), name##4(__VA_ARGS__)
#define SIGNS(name) SIZES(name##s, a, b), SIZES(name##u, a, b)

struct Packed {
  __device__ static void run(const Operands &in, Recorder &recorder) {
    const auto [a, b, c] = in.words;
    RECORDED(0x7494196b, SIZES(__vabs, a), SIZES(__vabsss, a));
    RECORDED(0x0d3925c3, SIZES(__vneg, a), SIZES(__vnegss, a));
    RECORDED(0x6217be89, SIZES(__vadd, a, b), SIZES(__vaddss, a, b), SIZES(__vaddus, a, b));
    RECORDED(0x452b86ca, SIZES(__vsub, a, b), SIZES(__vsubss, a, b), SIZES(__vsubus, a, b));
    RECORDED(0xd88fba24, SIGNS(__vavg), SIZES(__vhaddu, a, b));
    RECORDED(0xeab3355a, SIGNS(__vmin), SIGNS(__vmax));
    RECORDED(0x38ceeff8, SIGNS(__vabsdiff), SIGNS(__vsad));
    RECORDED(0x3edf419f, SIZES(__vcmpeq, a, b), SIZES(__vcmpne, a, b));
    RECORDED(0x3fe8c83a, SIZES(__vseteq, a, b), SIZES(__vsetne, a, b));
    RECORDED(0xd2e5ecd8, SIGNS(__vcmplt), SIGNS(__vcmple), SIGNS(__vcmpgt), SIGNS(__vcmpge));
    RECORDED(0xe0b663c3, SIGNS(__vsetlt), SIGNS(__vsetle), SIGNS(__vsetgt), SIGNS(__vsetge));

    const int i = a, j = b, k = c;
    RECORDED(0xb99cc68a, __dp4a(a, b, c), __dp2a_lo(a, b, c), __dp2a_hi(a, b, c));
    RECORDED(0xdfe5d3a7, __dp4a(i, j, k), __dp2a_lo(i, j, k), __dp2a_hi(i, j, k));
    RECORDED(0xab01edc7, __dp4a(bitCast<char4>(a), bitCast<char4>(b), k),
             __dp2a_hi(bitCast<ushort2>(a), bitCast<uchar4>(b), c));
  }
};

#define EXTREMES(name, suffix, ...) name##min##suffix(__VA_ARGS__), name##max##suffix(__VA_ARGS__)
#define TYPES(name, three)                                                                         \
  EXTREMES(name, three##_s32, a, b, c), EXTREMES(name, three##_u32, a, b, c),                      \
      EXTREMES(name, three##_s16x2, a, b, c), EXTREMES(name, three##_u16x2, a, b, c)
#define RELU(name, three, ...)                                                                     \
  EXTREMES(name, three##_s32_relu, __VA_ARGS__), EXTREMES(name, three##_s16x2_relu, __VA_ARGS__)

struct DynamicProgramming {
  __device__ static void run(const Operands &in, Recorder &recorder) {
    const auto [a, b, c] = in.words;
    RECORDED(0xb6ccbfe2, TYPES(__vi, 3));
    RECORDED(0xf8f1148d, TYPES(__viadd, ));
    RECORDED(0xdd285916, RELU(__vi, , a, b), RELU(__vi, 3, a, b, c), RELU(__viadd, , a, b, c));

    bool first[6];
    RECORDED(0x0ccb3336, __vibmin_s32(a, b, first), __vibmax_u32(a, b, first + 1),
             __vibmax_s16x2(a, b, first + 2, first + 3),
             __vibmin_u16x2(a, b, first + 4, first + 5));
    RECORDED(0xe7991aaa, first[0], first[1], first[2], first[3], first[4], first[5]);
  }
};

int main() {
  checkOnDevice<Bits>();
  checkOnDevice<Packed>();
  checkOnDevice<DynamicProgramming>();
  return verdict();
}
