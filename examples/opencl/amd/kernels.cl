#pragma OPENCL EXTENSION cl_ext_atomic_counters_32 : enable

// Each instance of a kernel template gets the name by which the host asks for it.
template <class T> kernel void square(global T *values) {
  const size_t i = get_global_id(0);
  values[i] *= values[i];
}
template __attribute__((mangled_name(squareInt))) kernel void square(global int *);
template __attribute__((mangled_name(squareFloat4))) kernel void square(global float4 *);

// So does each overload.
__attribute__((mangled_name(numberInt))) kernel void number(global int *values) {
  values[get_global_id(0)] = get_global_id(0);
}
__attribute__((mangled_name(numberFloat4))) kernel void number(global float4 *values) {
  values[get_global_id(0)] = get_global_id(0) + (float4)(0.0f, 0.25f, 0.5f, 0.75f);
}

// The counter hands each value that is kept its own place.
kernel void keep(global const int *values, Range range, global int *kept, counter32_t count) {
  const int value = values[get_global_id(0)];
  if (range.contains(value))
    kept[atomic_inc(count)] = value;
}
