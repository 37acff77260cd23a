// Conversions in every rounding mode give a GPU's results.
#include "recorded.h"

#define MODES(name, x) name##_rn(x), name##_rz(x), name##_ru(x), name##_rd(x)

struct Conversions {
  __device__ static void run(const Operands &in, Recorder &recorder) {
    const float f = in.single;
    const double d = in.twice;
    const uint32_t a = in.words[0];
    const uint64_t l = in.longs[0];
    RECORDED(0x67ebb76f, MODES(__float2int, f), MODES(__float2uint, f));
    RECORDED(0x868e426a, MODES(__float2ll, f), MODES(__float2ull, f));
    RECORDED(0xbbb22bf4, MODES(__double2int, d), MODES(__double2uint, d));
    RECORDED(0x7fcbda16, MODES(__double2ll, d), MODES(__double2ull, d));
    RECORDED(0xec5104cd, MODES(__int2float, a), MODES(__uint2float, a));
    RECORDED(0x6ff673c9, MODES(__ll2float, l), MODES(__ull2float, l));
    RECORDED(0x896b298f, MODES(__ll2double, l), MODES(__ull2double, l));
    RECORDED(0x264c1399, __int2double_rn(a), __uint2double_rn(a));
    RECORDED(0x8a22521f, MODES(__double2float, d));
    RECORDED(0x4df4e4c3, __float_as_int(f), __float_as_uint(f), __double_as_longlong(d));
    RECORDED(0x901bae74, __int_as_float(a), __uint_as_float(a), __longlong_as_double(l));
    RECORDED(0xb464b2fd, __double2hiint(d), __double2loint(d), __hiloint2double(a, in.words[1]));
  }
};

int main() {
  checkOnDevice<Conversions>();
  return verdict();
}
