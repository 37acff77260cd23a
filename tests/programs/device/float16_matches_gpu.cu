// half and bfloat16 give a GPU's results, in kernels and on the host.
#include "recorded.h"

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#define MODES(name, x) name##_rn(x), name##_rz(x), name##_ru(x), name##_rd(x)

struct HalfConversions {
  __host__ __device__ static void run(const Operands &in, Recorder &recorder) {
    const auto p = bitCast<half2>(in.halfPairs[0]), q = bitCast<half2>(in.halfPairs[1]);
    const float f = in.single;
    const uint32_t a = in.words[0];
    const uint64_t l = in.longs[0];
    RECORDED(0x79b86a4f, MODES(__float2half, f), __float2half(f), __double2half(in.twice));
    RECORDED(0xa8fb9944, __half2float(p.x), __low2float(p), __high2float(p), __half22float2(p));
    RECORDED(0xe9a99edc, MODES(__short2half, a), MODES(__ushort2half, a));
    RECORDED(0x28296476, MODES(__int2half, a), MODES(__uint2half, a));
    RECORDED(0xe4c95f7b, MODES(__ll2half, l), MODES(__ull2half, l));
    RECORDED(0x5bfc3b56, __half2char_rz(p.x), __half2uchar_rz(p.x));
    RECORDED(0x2ea371f2, MODES(__half2short, p.x), MODES(__half2ushort, p.x));
    RECORDED(0x094ec7f0, MODES(__half2int, p.x), MODES(__half2uint, p.x));
    RECORDED(0x5175327e, MODES(__half2ll, p.x), MODES(__half2ull, p.x));
    RECORDED(0xa1117928, __float2half2_rn(f), __floats2half2_rn(f, 1), __float22half2_rn({2, f}));
    RECORDED(0xd7ddcca8, __low2half(p), __high2half(p), __low2half2(p), __high2half2(p));
    RECORDED(0xf3e66a02, __lows2half2(p, q), __highs2half2(p, q), __lowhigh2highlow(p));
    RECORDED(0xa0690f53, __half2half2(p.x), __halves2half2(p.y, q.x), make_half2(q.y, p.x));
    RECORDED(0xcb29e628, __half_as_short(p.x), __short_as_half(a), half(nv_bfloat16(f)));
  }
};

struct BfloatConversions {
  __host__ __device__ static void run(const Operands &in, Recorder &recorder) {
    const auto p = bitCast<nv_bfloat162>(in.bfloatPairs[0]);
    const float f = in.single;
    const uint32_t a = in.words[0];
    const uint64_t l = in.longs[0];
    RECORDED(0x45377636, MODES(__float2bfloat16, f), __double2bfloat16(in.twice));
    RECORDED(0x42a73d8a, __bfloat162float(p.x), __bfloat1622float2(p));
    RECORDED(0x8be425ba, MODES(__short2bfloat16, a), MODES(__ushort2bfloat16, a));
    RECORDED(0x18109f47, MODES(__int2bfloat16, a), MODES(__uint2bfloat16, a));
    RECORDED(0x3364ae00, MODES(__ll2bfloat16, l), MODES(__ull2bfloat16, l));
    RECORDED(0x82a8bed0, __bfloat162char_rz(p.x), __bfloat162uchar_rz(p.x));
    RECORDED(0xce0f0e63, MODES(__bfloat162short, p.x), MODES(__bfloat162ushort, p.x));
    RECORDED(0xf3ae950d, MODES(__bfloat162int, p.x), MODES(__bfloat162uint, p.x));
    RECORDED(0x835ea37c, MODES(__bfloat162ll, p.x), MODES(__bfloat162ull, p.x));
    RECORDED(0x9963615b, __floats2bfloat162_rn(f, 1), __bfloat162bfloat162(p.y));
  }
};

template <typename Pair> constexpr bool isHalf = std::is_same_v<Pair, half2>;

template <typename Pair> __host__ __device__ Pair operand(const Operands &in, int index) {
  return bitCast<Pair>(isHalf<Pair> ? in.halfPairs[index] : in.bfloatPairs[index]);
}

#define FOR_EACH(half, bfloat, ...) RECORDED(isHalf<Pair> ? half : bfloat, __VA_ARGS__)
#define BASIC(name) name(a, b), name##2(p, q), name##2_rn(p, q), name##2_sat(p, q)
#define COMPARE(name)                                                                              \
  __h##name(a, b), __h##name##2(p, q), __h##name##2_mask(p, q), __hb##name##2(p, q)

template <typename Pair> struct Arithmetic {
  __host__ __device__ static void run(const Operands &in, Recorder &recorder) {
    const Pair p = operand<Pair>(in, 0), q = operand<Pair>(in, 1), r = operand<Pair>(in, 2);
    const auto a = p.x, b = q.x, c = r.x;
    FOR_EACH(0x8353828e, 0xd0d77cc2, BASIC(__hadd));
    FOR_EACH(0x5d08f20c, 0x197368f3, BASIC(__hsub));
    FOR_EACH(0x36baaa8b, 0x59b25023, BASIC(__hmul));
    FOR_EACH(0x1a4fae6a, 0x09bba57d, __hdiv(a, b), __h2div(p, q));
    FOR_EACH(0xacf9dee4, 0x10099119, __hneg(a), __hneg2(p), __habs(a), __habs2(p));
    FOR_EACH(0x75b7297f, 0xcb28f25e, __hmin(a, b), __hmin2(p, q), __hmax(a, b), __hmax2(p, q));
    FOR_EACH(0xaf44e829, 0x11f04c21, __hmin_nan(a, b), __hmax2_nan(p, q));
    FOR_EACH(0x733786fe, 0xb9eb4847, __hfma(a, b, c), __hfma2(p, q, r), __hcmadd(p, q, r));
    FOR_EACH(0xf1a477c2, 0xc9b27fa4, __hfma_sat(a, b, c), __hfma2_relu(p, q, r));
    FOR_EACH(0xb9ad5451, 0xfb181c41, __hisnan(a), __hisnan2(p), __hisinf(a));
    FOR_EACH(0xa95a66a2, 0xb12ef5ae, COMPARE(eq), COMPARE(ne), COMPARE(equ), COMPARE(neu));
    FOR_EACH(0x6cbf8e38, 0x73dae7e0, COMPARE(lt), COMPARE(le), COMPARE(ltu), COMPARE(leu));
    FOR_EACH(0xe0b54e3a, 0x342ffde7, COMPARE(gt), COMPARE(ge), COMPARE(gtu), COMPARE(geu));
    FOR_EACH(0xfa46d0d4, 0x33087597, a + b, a - b, a * b, a / b, -a, p + q, p / q, -p);
    FOR_EACH(0xb6986e6c, 0x8fd98366, a == b, a != b, a<b, a >= b, p == q, p != q, p> q);

    using Scalar = decltype(Pair::x);
    FOR_EACH(0xe291ef43, 0x5b68f4ec, Scalar(in.single), Scalar(in.twice), Scalar(in.longs[0]),
             Scalar(int(in.words[0])), Scalar(short(in.words[0])));
    FOR_EACH(0x9b0ed217, 0x11178cef, float(a), bool(a), short(a), uint8_t(a), int(a), long(a));

    Scalar counter = a;
    Pair counters = p;
    const Scalar before = counter++;
    --counters;
    counters *= q;
    FOR_EACH(0xb90c2eb0, 0x5ec058f6, before, counter, counters);
  }
};

template <typename Pair> struct ExactMath {
  __device__ static void run(const Operands &in, Recorder &recorder) {
    const Pair p = operand<Pair>(in, 0);
    FOR_EACH(0x46529ab5, 0xe47274d8, h2ceil(p), h2floor(p), h2rint(p), h2trunc(p));
    FOR_EACH(0x76075d0c, 0x937c74c4, hsqrt(p.x), h2sqrt(p));
    FOR_EACH(0x06a2c024, 0xcda8a34a, hrcp(p.x), h2rcp(p));
  }
};

template <typename Cases> void checkOnBoth() {
  checkOnDevice<Cases>();
  checkOnHost<Cases>();
}

int main() {
  checkOnBoth<HalfConversions>();
  checkOnBoth<BfloatConversions>();
  checkOnBoth<Arithmetic<half2>>();
  checkOnBoth<Arithmetic<nv_bfloat162>>();
  checkOnDevice<ExactMath<half2>>();
  checkOnDevice<ExactMath<nv_bfloat162>>();
  return verdict();
}
