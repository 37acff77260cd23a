// Finds keys in a table with linear probing. A key that is absent gives 0.
#define EMPTY 0u

static inline uint scramble(uint x) {
  x = (x ^ (x >> 16)) * 0x85ebca6bu;
  x = (x ^ (x >> 13)) * 0xc2b2ae35u;
  return x ^ (x >> 16);
}

__kernel void lookUp(__global const uint *keys, __global const uint *values, uint slots,
                     __global const uint *queries, __global uint *answers, uint n) {
  uint i = get_global_id(0);
  if (i >= n)
    return;
  uint wanted = queries[i];
  uint slot = scramble(wanted) & (slots - 1);
  while (true) {
    uint key = keys[slot];
    if (key == wanted) {
      answers[i] = values[slot];
      return;
    }
    if (key == EMPTY) {
      answers[i] = 0;
      return;
    }
    slot = (slot + 1) & (slots - 1);
  }
}
