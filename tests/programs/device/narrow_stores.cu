// Storing the low bits of a float's pattern stores those bits, and does not convert the number.
#include "../api/api.h"

struct Low {
  unsigned char ofFloat8, ofHalf8;
  unsigned short ofFloat16, ofDouble16;
  unsigned ofDouble32;
};

__global__ void keepLowBits(Low *low, float single, double twice, _Float16 small) {
  low->ofFloat8 = __float_as_uint(single + single);
  low->ofHalf8 = __builtin_bit_cast(unsigned short, _Float16(small + small));
  low->ofFloat16 = __float_as_uint(single * 4);
  low->ofDouble16 = __double_as_longlong(twice + twice);
  low->ofDouble32 = __double_as_longlong(twice * 4);
}

int main() {
  Low *out = allocate<Low>(1);
  keepLowBits<<<1, 1>>>(out, 1 + 0x1234p-23f, 1 + 0x12345678p-52, _Float16(1 + 0x56p-10));
  const Low low = download(out);
  EXPECT_EQ(low.ofFloat8, 0x34);
  EXPECT_EQ(low.ofHalf8, 0x56);
  EXPECT_EQ(low.ofFloat16, 0x1234);
  EXPECT_EQ(low.ofDouble16, 0x5678);
  EXPECT_EQ(low.ofDouble32, 0x12345678U);
  return verdict();
}
