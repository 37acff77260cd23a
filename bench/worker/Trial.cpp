#include "Trial.h"

#include <algorithm>
#include <ctime>
#include <stdexcept>

namespace crosslane::bench {

double secondsNow() {
  timespec time{};
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + time.tv_nsec * 1e-9;
}

Trial::~Trial() {
  for (const Buffer buffer : buffers)
    device.release(buffer);
}

size_t Trial::scaledSize(size_t usual, Scaling scaling) const {
  const double size = usual * std::pow(settings.scale, 1.0 / scaling.power);
  const size_t multiples = std::llround(size / scaling.multipleOf);
  return std::max(multiples, divideRoundingUp(scaling.least, scaling.multipleOf)) *
         scaling.multipleOf;
}

size_t Trial::bufferBytes() const {
  size_t bytes = 0;
  for (const Buffer buffer : buffers)
    bytes += buffer.bytes;
  return bytes;
}

uint32_t Trial::randomBelow(uint64_t limit) {
  randomState = randomState * 6364136223846793005 + 1442695040888963407;
  return (randomState >> 32) * limit >> 32;
}

Floats Trial::randomFloats(size_t count, float least, float most) {
  constexpr int steps = 1 << 24;
  Floats values(count);
  for (float &value : values)
    value = least + (most - least) / steps * randomBelow(steps);
  return values;
}

Buffer Trial::upload(const void *values, size_t bytes) {
  const Buffer buffer = buffers.emplace_back(device.allocate(bytes));
  device.write(buffer, values);
  return buffer;
}

void Trial::launch(const char *kernel, Extent items, Extent group,
                   std::vector<Argument> arguments) {
  launches.push_back({kernel, items, group, std::move(arguments)});
}

double Trial::timeOneRun(bool isChecked) {
  for (const auto &[buffer, values, decidesWork] : originals)
    if (isChecked || decidesWork)
      device.write(buffer, values);
  device.finish();
  const double start = secondsNow();
  for (const Launch &next : launches)
    device.enqueue(next);
  device.finish();
  return secondsNow() - start;
}

void Trial::run(Work workOfOneRun) {
  constexpr int leastRuns = 3;
  constexpr double leastSeconds = 0.15;
  work = workOfOneRun;
  if (settings.runsOnce) {
    bestSeconds = timeOneRun(/*isChecked=*/true);
    return;
  }
  timeOneRun(/*isChecked=*/false); // Platforms generate code at the first launch.
  double spent = 0;
  for (int runs = 0; runs < leastRuns || spent < leastSeconds; ++runs) {
    const double seconds = timeOneRun(/*isChecked=*/false);
    bestSeconds = std::fmin(bestSeconds, seconds);
    spent += seconds;
  }
  if (!originals.empty())
    timeOneRun(/*isChecked=*/true);
}

void expectNear(size_t index, double got, double want, double tolerance) {
  if (std::fabs(got - want) <= tolerance)
    return;
  throw std::runtime_error("wrong result: element " + std::to_string(index) + " is " +
                           std::to_string(got) + ", not " + std::to_string(want));
}

std::vector<size_t> sampleIndices(size_t count) {
  // A prime step, wrapping round, falls on every lane, row and column in time.
  constexpr size_t samples = 1000, step = 2654435761;
  std::vector<size_t> indices = {count - 1};
  for (size_t i = 0; i < samples; ++i)
    indices.push_back(i * step % count);
  return indices;
}

} // namespace crosslane::bench
