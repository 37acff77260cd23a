#include "device/cpu/running/Printing.h"

#include "device/cpu/memory/Mapping.h"

#include <cstring>
#include <gtest/gtest.h>

namespace crosslane::cpu {
namespace {

std::pair<std::string, int> print(const char *format, auto... values) {
  std::byte packed[256];
  size_t offset = 0;
  const auto pack = [&](auto value) {
    offset = roundUp(offset, sizeof value);
    std::memcpy(packed + offset, static_cast<const void *>(&value), sizeof value);
    offset += sizeof value;
  };
  (pack(values), ...);
  std::string text;
  const int count = formatPacked(text, format, offset != 0 ? packed : nullptr);
  return {text, count};
}

void expectAsOnHost(const char *format, auto... values) {
  char expected[1024];
  std::snprintf(expected, sizeof expected, format, values...);
  EXPECT_EQ(print(format, values...), std::pair(std::string(expected), int{sizeof...(values)}));
}

TEST(Printf, AgreesWithTheHost) {
  expectAsOnHost("[%5d] [%-5i] [%+d] [% d] [%06d] [%.3d] [%.0d]", 1, -2, 3, 4, -5, 6, 0);
  expectAsOnHost("%u %#x %X %#o %c 100%%", -1, 255, 4001, 8, int{'A'});
  expectAsOnHost("%hhd %lld %hd %zu %d %lx", 200, -(1LL << 40), 70000, ~size_t{}, 1, 9UL << 33);
  expectAsOnHost("%d %f %8.3lf %e %G %a %.f", 1, 0.25, -1.5, 1e10, 1e-7, 0.5, 2.5);
  expectAsOnHost("<%s> <%8s> <%-6.2s> <%p>", "odd", "pad", "cut", static_cast<const void *>("x"));
  expectAsOnHost("<%*d> <%*d> <%.*f> <%.*f>", 7, 1, -7, 2, 2, 0.125, -1, 0.125);
  expectAsOnHost("%300d|%f|%64d", 1, 1e300, 2);
}

TEST(Printf, ReadsNoMoreOfAStringThanItsPrecision) {
  const Mapping page(pageBytes);
  auto *end = reinterpret_cast<char *>(page.data() + pageBytes);
  std::fill(end - 2, end, 'a');
  EXPECT_EQ(print("%.2s", end - 2).first, "aa");
}

TEST(Printf, SurvivesBadFormats) {
  int untouched = 7;
  EXPECT_EQ(print("%y %n%s %", &untouched, static_cast<char *>(nullptr)).first, "%y (null) %");
  EXPECT_EQ(untouched, 7);
  EXPECT_EQ(print("50%% of %d").first, "50% of %d");
}

TEST(PrintBuffer, HoldsTextBackUntilItIsFlushedOrFull) {
  PrintBuffer buffer;
  buffer.capacity = 8;
  testing::internal::CaptureStdout();
  buffer.append("second ");
  std::fputs("first ", stdout);
  buffer.append("third ");
  buffer.append("fifth");
  std::fputs("fourth ", stdout);
  buffer.flush();
  EXPECT_EQ(testing::internal::GetCapturedStdout(), "first second third fourth fifth");
}

} // namespace
} // namespace crosslane::cpu
