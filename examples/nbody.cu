// Two galaxies collide, in your terminal. Every star pulls on every other.
//
//   crosslane run examples/nbody.cu [-- STARS STEPS]

#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <string>
#include <thread>
#include <unistd.h>
#include <vector>

constexpr int tileSize = 256;
constexpr float timeStep = 0.01f;
constexpr float softening = 0.01f; // Added to squared distances, so near misses stay finite.

// A star is a float4: its place, and its mass in w. A block loads a tile of stars into shared
// memory together, and then each thread adds up that tile's pull on its own star.
__global__ void accelerate(const float4 *stars, float3 *velocities, int count) {
  __shared__ float4 tile[tileSize];
  const float4 nothing = {0, 0, 0, 0};
  const int i = blockIdx.x * tileSize + threadIdx.x;
  const float4 own = i < count ? stars[i] : nothing;
  float3 pull = {0, 0, 0};
  for (int start = 0; start < count; start += tileSize) {
    tile[threadIdx.x] = start + threadIdx.x < count ? stars[start + threadIdx.x] : nothing;
    __syncthreads(); // The tile is full.
    for (const float4 &other : tile) {
      const float x = other.x - own.x, y = other.y - own.y, z = other.z - own.z;
      const float nearness = rsqrtf(x * x + y * y + z * z + softening);
      const float strength = other.w * nearness * nearness * nearness;
      pull.x += strength * x;
      pull.y += strength * y;
      pull.z += strength * z;
    }
    __syncthreads(); // Everyone has finished with it.
  }
  if (i < count) {
    velocities[i].x += pull.x * timeStep;
    velocities[i].y += pull.y * timeStep;
    velocities[i].z += pull.z * timeStep;
  }
}

__global__ void advance(float4 *stars, const float3 *velocities, int count) {
  const int i = blockIdx.x * tileSize + threadIdx.x;
  if (i < count) {
    stars[i].x += velocities[i].x * timeStep;
    stars[i].y += velocities[i].y * timeStep;
    stars[i].z += velocities[i].z * timeStep;
  }
}

void check(cudaError_t error) {
  if (error != cudaSuccess) {
    fprintf(stderr, "%s\n", cudaGetErrorString(error));
    exit(1);
  }
}

// Each galaxy is a heavy core and a light disc that circles it.
void placeGalaxies(float4 *stars, float3 *velocities, int count) {
  std::mt19937 random(1);
  std::uniform_real_distribution<float> uniform;
  for (int i = 0; i < count; ++i) {
    const float side = i % 2 == 0 ? 1 : -1;
    const bool isCore = i < 2;
    const float radius = isCore ? 0 : 0.2f + 0.8f * uniform(random);
    const float angle = 2 * M_PI * uniform(random);
    const float speed = radius * std::pow(radius * radius + softening, -0.75f);
    stars[i] = {2.2f * side + radius * std::cos(angle), 0.7f * side + radius * std::sin(angle),
                0.05f * radius * (uniform(random) - 0.5f), isCore ? 1 : 0.2f / count};
    velocities[i] = {-0.28f * side - speed * std::sin(angle),
                     0.12f * side + speed * std::cos(angle), 0};
  }
}

// Gravity conserves this, so its drift shows whether the sums are right.
double angularMomentum(const float4 *stars, const float3 *velocities, int count) {
  double total = 0;
  for (int i = 0; i < count; ++i)
    total += stars[i].w * (stars[i].x * velocities[i].y - stars[i].y * velocities[i].x);
  return total;
}

constexpr int columns = 78, rows = 22;

void draw(const float4 *stars, int count) {
  std::vector<int> crowd(columns * rows);
  for (int i = 0; i < count; ++i) {
    const float column = columns / 2 + stars[i].x * 10, row = rows / 2 - stars[i].y * 5;
    if (column >= 0 && column < columns && row >= 0 && row < rows)
      ++crowd[int(row) * columns + int(column)];
  }
  const std::string shades = " .:+*#@";
  for (int cell = 0; cell < columns * rows; ++cell) {
    const size_t shade = std::ceil(std::log2(1 + crowd[cell] * 2048.0 / count));
    putchar(shades[std::min(shade, shades.size() - 1)]);
    if (cell % columns == columns - 1)
      putchar('\n');
  }
}

int main(int argc, char **argv) {
  const int count = argc > 1 ? atoi(argv[1]) : 2048;
  const int steps = argc > 2 ? atoi(argv[2]) : 750;
  if (count < 2 || steps < 1) {
    fprintf(stderr, "usage: nbody [STARS [STEPS]], with at least two stars and one step\n");
    return 2;
  }
  float4 *stars;
  float3 *velocities;
  check(cudaMallocManaged(&stars, count * sizeof(float4)));
  check(cudaMallocManaged(&velocities, count * sizeof(float3)));
  placeGalaxies(stars, velocities, count);
  const double momentumBefore = angularMomentum(stars, velocities, count);

  using Clock = std::chrono::steady_clock;
  const bool animate = isatty(STDOUT_FILENO);
  const int blocks = (count + tileSize - 1) / tileSize;
  std::chrono::duration<double> computing{};
  for (int step = 0; step < steps; ++step) {
    const auto start = Clock::now();
    accelerate<<<blocks, tileSize>>>(stars, velocities, count);
    advance<<<blocks, tileSize>>>(stars, velocities, count);
    check(cudaGetLastError());
    check(cudaDeviceSynchronize());
    computing += Clock::now() - start;
    if (animate && step % 4 == 0) {
      draw(stars, count);
      printf("\033[%dA", rows); // Back up, to draw over this frame.
      std::this_thread::sleep_until(start + std::chrono::milliseconds(30));
    }
  }
  draw(stars, count);

  const double drift = std::abs(angularMomentum(stars, velocities, count) / momentumBefore - 1);
  printf("%d stars, %d steps: %.2f billion pulls a second; angular momentum drifted by %.4f%%\n",
         count, steps, 1e-9 * count * count * steps / computing.count(), 100 * drift);
  check(cudaFree(stars));
  check(cudaFree(velocities));
  return drift < 1e-3 ? 0 : 1;
}
