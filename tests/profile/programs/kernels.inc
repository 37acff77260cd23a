// Kernels whose costs are known, for any language that defines the macros. Each has 65,536 threads.
// A line that deserves advice ends with its kind.

KERNEL(naive) {
  const int x = GROUP_X * 32 + LOCAL_X, y = GROUP_Y * 32 + LOCAL_Y;
  out[x * 256 + y] = in[y * 256 + x]; // coalescing
}

KERNEL(tiled) {
  SHARED float tile[32][32];
  tile[LOCAL_Y][LOCAL_X] = in[(GROUP_Y * 32 + LOCAL_Y) * 256 + GROUP_X * 32 + LOCAL_X];
  BARRIER;
  const float turned = tile[LOCAL_X][LOCAL_Y]; // bank-conflict
  out[(GROUP_X * 32 + LOCAL_Y) * 256 + GROUP_Y * 32 + LOCAL_X] = turned;
}

KERNEL(padded) {
  SHARED float tile[32][33];
  tile[LOCAL_Y][LOCAL_X] = in[(GROUP_Y * 32 + LOCAL_Y) * 256 + GROUP_X * 32 + LOCAL_X];
  BARRIER;
  const float turned = tile[LOCAL_X][LOCAL_Y];
  out[(GROUP_X * 32 + LOCAL_Y) * 256 + GROUP_Y * 32 + LOCAL_X] = turned;
}

#define INDEX (GROUP_X * 256 + LOCAL_X)

KERNEL(copyPlain) { out[INDEX] = in[INDEX]; }
KERNEL(copyShifted) { out[INDEX] = in[INDEX + 1]; }
KERNEL(copyEvery2) { out[INDEX] = in[INDEX * 2]; } // coalescing
KERNEL(copyEvery4) { out[INDEX] = in[INDEX * 4]; } // coalescing
KERNEL(copyEvery32) { out[INDEX] = in[INDEX * 32]; } // coalescing
KERNEL(copyWide) { ((GLOBAL float4 *)out)[INDEX] = ((const GLOBAL float4 *)in)[INDEX]; }

KERNEL(sumDivergent) {
  SHARED float sums[256];
  const unsigned t = LOCAL_X;
  sums[t] = in[INDEX];
  BARRIER;
  for (unsigned s = 1; s < 256; s *= 2) {
    if (t % (2 * s) == 0) // divergence
      sums[t] += sums[t + s];
    BARRIER;
  }
  if (t == 0)
    out[GROUP_X] = sums[0];
}

KERNEL(sumStrided) {
  SHARED float sums[256];
  const unsigned t = LOCAL_X;
  sums[t] = in[INDEX];
  BARRIER;
  for (unsigned s = 1; s < SIZE_X; s *= 2) {
    const unsigned at = 2 * s * t;
    if (at < SIZE_X)
      sums[at] += sums[at + s]; // bank-conflict
    BARRIER;
  }
  if (t == 0)
    out[GROUP_X] = sums[0];
}

KERNEL(sumSequential) {
  SHARED float sums[256];
  const unsigned t = LOCAL_X;
  sums[t] = in[INDEX];
  BARRIER;
  for (unsigned s = SIZE_X / 2; s > 0; s /= 2) {
    if (t < s)
      sums[t] += sums[t + s];
    BARRIER;
  }
  if (t == 0)
    out[GROUP_X] = sums[0];
}

KERNEL(wideBanks) {
  SHARED float4 slots[512];
  slots[2 * LOCAL_X] = ((const GLOBAL float4 *)in)[INDEX]; // bank-conflict
  BARRIER;
  ((GLOBAL float4 *)out)[INDEX] = slots[LOCAL_X / 32 * 2];
}
