// The checks of a self-testing program. End main with `return verdict();`.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <string>

inline int expectationsChecked = 0;
inline int expectationsFailed = 0;

inline bool expectTrue(bool holds, const char *text, const char *file, int line) {
  ++expectationsChecked;
  if (!holds && ++expectationsFailed <= 20)
    std::cout << file << ':' << line << ": expected " << text << '\n';
  return holds;
}

template <typename Got, typename Want>
bool expectEqual(const Got &got, const Want &want, const char *text, const char *file, int line) {
  const bool holds = expectTrue(got == want, text, file, line);
  if (!holds && expectationsFailed <= 20)
    std::cout << "  got " << +got << ", want " << +want << '\n';
  return holds;
}

#define EXPECT(...) expectTrue((__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)
#define EXPECT_EQ(got, want) expectEqual((got), (want), #got " == " #want, __FILE__, __LINE__)

/// The suite names the device that it tests.
inline bool isOnGpu() {
  const char *device = std::getenv("CROSSLANE_DEVICE");
  return device && std::string(device).rfind("nvidia", 0) == 0;
}

inline int verdict() {
  const bool passed = expectationsChecked > 0 && expectationsFailed == 0;
  std::puts(passed ? "PASS" : "FAIL");
  return passed ? 0 : 1;
}
