// The Fourier transform of unevenly spaced samples, one frequency for each work-item.
__kernel void fourier(__global const float *times, __global const float *samples, int count,
                      __global const float *frequencies, __global float2 *spectrum) {
  size_t i = get_global_id(0);
  float omega = 6.2831853f * frequencies[i];
  float2 sum;
  sum.x = sum.y = 0.0f;
  for (int k = 0; k < count; k++) {
    float phase = omega * times[k];
    sum.x += samples[k] * cos(phase);
    sum.y -= samples[k] * sin(phase);
  }
  spectrum[i] = sum;
}
