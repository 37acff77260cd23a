kernel void twice(global int *value) { *value *= 2; }
