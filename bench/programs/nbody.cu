// The acceleration of each body under the gravity of all the others.
#include "benchmark.h"

constexpr int count = 16384;
constexpr float softening = 0.01f;

#ifdef __CUDACC__

constexpr int blockSize = 256;

__global__ void gravity(const float4 *bodies, float4 *accelerations, int n) {
  __shared__ float4 tile[blockSize];
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const float4 self = bodies[i];
  float3 sum = {0, 0, 0};
  for (int start = 0; start < n; start += blockSize) {
    tile[threadIdx.x] = bodies[start + threadIdx.x];
    __syncthreads();
    for (int j = 0; j < blockSize; ++j) {
      const float4 other = tile[j];
      const float dx = other.x - self.x;
      const float dy = other.y - self.y;
      const float dz = other.z - self.z;
      const float inverse = rsqrtf(dx * dx + dy * dy + dz * dz + softening);
      const float pull = other.w * inverse * inverse * inverse;
      sum.x += dx * pull;
      sum.y += dy * pull;
      sum.z += dz * pull;
    }
    __syncthreads();
  }
  accelerations[i] = make_float4(sum.x, sum.y, sum.z, 0);
}

void accelerate(const float *bodies, float *accelerations, int n) {
  gravity<<<n / blockSize, blockSize>>>(reinterpret_cast<const float4 *>(bodies),
                                        reinterpret_cast<float4 *>(accelerations), n);
}

#else

// With an array for each coordinate, the inner loop has plain vector loads.
void accelerate(const float *bodies, float *accelerations, int n) {
  alignas(64) static float x[count], y[count], z[count], mass[count];
  for (int i = 0; i < n; ++i) {
    x[i] = bodies[4 * i];
    y[i] = bodies[4 * i + 1];
    z[i] = bodies[4 * i + 2];
    mass[i] = bodies[4 * i + 3];
  }
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    float sumX = 0, sumY = 0, sumZ = 0;
#pragma omp simd reduction(+ : sumX, sumY, sumZ)
    for (int j = 0; j < n; ++j) {
      const float dx = x[j] - x[i];
      const float dy = y[j] - y[i];
      const float dz = z[j] - z[i];
      const float inverse = 1 / sqrtf(dx * dx + dy * dy + dz * dz + softening);
      const float pull = mass[j] * inverse * inverse * inverse;
      sumX += dx * pull;
      sumY += dy * pull;
      sumZ += dz * pull;
    }
    accelerations[4 * i] = sumX;
    accelerations[4 * i + 1] = sumY;
    accelerations[4 * i + 2] = sumZ;
  }
}

#endif

double exactAcceleration(const std::vector<float> &bodies, int i, int axis) {
  double sum = 0;
  for (int j = 0; j < count; ++j) {
    double squared = softening;
    for (int k = 0; k < 3; ++k)
      squared += std::pow(double{bodies[4 * j + k]} - bodies[4 * i + k], 2);
    sum += bodies[4 * j + 3] * (bodies[4 * j + axis] - bodies[4 * i + axis]) /
           (squared * std::sqrt(squared));
  }
  return sum;
}

int main() {
  const std::vector<float> bodies = randomFloats(4 * count, 0, 10); // Each is x, y, z and mass.
  const float *in = upload(bodies);
  float *out = upload(std::vector<float>(4 * count));
  const double seconds = bestSeconds([&] { accelerate(in, out, count); });

  const std::vector<float> accelerations = download(out, 4 * count);
  bool correct = true;
  for (int i = 0; i < count; i += 61) // Accelerations are about 1000.
    correct &= isNear(accelerations[4 * i + i % 3], exactAcceleration(bodies, i, i % 3), 0.05);
  return report(seconds, correct);
}
