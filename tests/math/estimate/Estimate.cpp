// Stands in for the hardware's estimate, and is as bad as the operation's contract allows.

float estimateRsqrt(float x) __asm__("crosslane.estimate.rsqrt");

float estimateRsqrt(float x) {
  if (__builtin_fabsf(x) < __FLT_MIN__)
    return __builtin_copysignf(__builtin_inff(), x);
  const unsigned noise = __builtin_bit_cast(unsigned, x) * 0x9e3779b1U >> 16;
  const double error = (noise / 32768.0 - 1) * 0x1p-11;
  return static_cast<float>((1 + error) / __builtin_sqrt(x));
}
