// Prints the seconds that one launch takes, as launch.py does.
#include <algorithm>
#include <chrono>
#include <crosslane/crosslane.hpp>
#include <cstdio>

int main(int, char **argv) {
  constexpr int launches = 2000;
  const crosslane::Kernel add = crosslane::compileFile(argv[1])["add"];
  std::vector<float> x(32, 1), y(32, 2), z(32);
  std::chrono::duration<double> best(1e9);
  for (int round = 0; round < 20; ++round) {
    const auto start = std::chrono::steady_clock::now();
    for (int trip = 0; trip < launches; ++trip)
      add[{1, 32}](x, y, z);
    best = std::min<decltype(best)>(best, std::chrono::steady_clock::now() - start);
  }
  std::printf("%g\n", best.count() / launches);
  return z.back() == 3 ? 0 : 1;
}
