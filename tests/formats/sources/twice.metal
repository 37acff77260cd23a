kernel void twice(device int *value [[buffer(0)]]) { *value *= 2; }
