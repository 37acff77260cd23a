#include <cmath>
#include <crosslane/tt/host/bfloat16.h>
#include <random>

std::vector<float> crosslane::metalium::randomFloats(size_t count, float range, int seed,
                                                     float offset) {
  std::mt19937 engine(seed);
  std::uniform_real_distribution<float> distribution(0, range);
  std::vector<float> values(count);
  for (float &value : values)
    value = distribution(engine) + offset;
  return values;
}

bool is_close(float a, float b, float relative, float absolute) {
  return std::fabs(a - b) <= std::fmax(absolute, relative * std::fmax(std::fabs(a), std::fabs(b)));
}

bool equal_within_absolute_tolerance(float a, float b, float tolerance) {
  return std::fabs(a - b) < tolerance;
}

bool packed_uint32_t_vector_comparison(const std::vector<uint32_t> &a,
                                       const std::vector<uint32_t> &b,
                                       const std::function<bool(float, float)> &agree,
                                       int *failed_word) {
  if (a.size() != b.size()) {
    fmt::print("The vectors have {} and {} words\n", a.size(), b.size());
    return false;
  }
  for (size_t at = 0; at < a.size(); ++at) {
    const auto [aLow, aHigh] = unpack_two_bfloat16_from_uint32(a[at]);
    const auto [bLow, bHigh] = unpack_two_bfloat16_from_uint32(b[at]);
    if (agree(aLow, bLow) && agree(aHigh, bHigh))
      continue;
    fmt::print("Word {} differs: ({}, {}) against ({}, {})\n", at, aLow.to_float(),
               aHigh.to_float(), bLow.to_float(), bHigh.to_float());
    if (failed_word != nullptr)
      *failed_word = static_cast<int>(at);
    return false;
  }
  return true;
}
